import { isEqual } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, Pull, WorldReader } from "../../../engine";
import {
  actorArgs,
  characterAction,
  fightAction,
  GM_ONLY,
  impossibleUnless,
  mention,
  ref,
  text,
} from "../../../engine";
import { dramaObjections, spendDrama } from "../../common/drama";
import { withdrawalObjections } from "../../common/withdrawal";
import { giveNextTurn } from "../covers";
import { freshTurns, inOrder, turnsOf, withNextActive } from "../order";
import { fighterById, fightingObjections, requireFight, saveTurns } from "../turns";
import { pullCard, showPulls } from "../pulls";
import { countChange } from "../rules/initiative";

/** C8: those who have yet to pull for their count. One with no cards keeps the plain count. */
export function awaitingPull(fight: Fight, world: WorldReader): Fighter[] {
  if (world.rulings.cards.order !== "pull") return [];
  return inOrder(fight, world).filter(
    ({ actor, system }) => system.cards.pull === null && world.find(actor, "cards")?.system.deck.cards.length,
  );
}

/** Pulls for a count, in place of any earlier pull. The pull's label gives the new count. */
function pullFor(context: ActionContext, fighter: Fighter): Pull {
  const character = context.character(fighter.actor, "cards");
  const label = text("PNP.Cards.Order.Initiative");
  const pull = pullCard(context, character, { key: `initiative ${fighter.id}`, label, column: "physical", bare: true });
  const count = fighter.initiative ?? 0;
  const { gear, pull: before } = fighter.system.cards;
  const cards = { gear: gear ?? count, pull: pull.result.value };
  const initiative = count + countChange({ pull: before || null }, { pull: cards.pull });
  context.change(fighter, { initiative, system: { cards } });
  return { ...pull, label: text("PNP.Cards.Order.CountIs", { count: initiative }) };
}

export const pullInitiative = fightAction("cards", {
  kind: "cards.initiative",
  by: "gm",
  card: "action",
  args: v.object({ fight: ref }),
  objections: (world, fight) => impossibleUnless(awaitingPull(fight, world).length, "PNP.Cards.Refused.AllPulled"),
  run(context, fight) {
    context.title = text("PNP.Cards.Order.Initiative");
    const ids = context.once("pulling", () => awaitingPull(fight, context).map(({ id }) => id));

    const fighters = ids.flatMap((id) => fighterById(context, fight, id) ?? []);
    const pulls = fighters.map((fighter) => ({ hidden: fighter.hidden, pull: pullFor(context, fighter) }));
    for (const hidden of [false, true]) {
      const shown = pulls.filter((each) => each.hidden === hidden).map(({ pull }) => pull);
      if (shown.length) showPulls(context, shown, hidden ? GM_ONLY : undefined);
    }
    context.once("first", () => {
      const { turns } = fight.system.cards;
      if (fight.round && turns.round === fight.round && !turns.active) giveNextTurn(context, fight, turns);
      else saveTurns(context, fight, turnsOf(fight, context));
    });
  },
});

/** C8: a Drama point buys a new initiative pull, at any time in the fight. */
export const repullInitiative = characterAction("cards", {
  kind: "cards.repullInitiative",
  card: "action",
  args: actorArgs,
  button: { label: "PNP.Cards.Board.Repull", icon: "drama-masks", places: ["menu"] },
  objections(world, character) {
    const hasPulled =
      world.rulings.cards.order === "pull" && world.fightOf(character)?.fighter.system.cards.pull !== null;
    return [
      ...fightingObjections(world, character),
      ...impossibleUnless(hasPulled, "PNP.Cards.Refused.NoInitiativePull", { who: mention(character) }),
      ...withdrawalObjections(character),
      ...dramaObjections(character),
    ];
  },
  run(context, character) {
    const { fight, fighter } = requireFight(context, character);
    context.title = text("PNP.Cards.Order.Repulls", { who: mention(character) });
    const turns = turnsOf(fight, context);
    context.once("cost", () => spendDrama(context, character));
    const pull = pullFor(context, fighter);
    // Once anyone has acted, whoever is acting keeps the turn, wherever the new count lands.
    const hasBegun = fight.round !== 1 || !isEqual({ ...turns, active: "" }, freshTurns(1));
    saveTurns(context, fight, hasBegun ? turns : withNextActive(turns, fight, context));
    showPulls(context, [pull]);
    context.outcome("plain", pull.label);
  },
});
