import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { ref } from "../../../engine/intent";
import { GM_ONLY, type Pull } from "../../../engine/lines";
import { Refusal } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import type { Fight, Fighter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { spendDrama } from "../../common/drama";
import { inOrder, turnsOf } from "../order";
import { addRepullOdds, pullCard, showPulls } from "../pulls";

/** C8: those who have yet to pull for their count. One with no cards keeps the plain count. */
export function needPulls(fight: Fight, world: WorldReader): Fighter[] {
  if (world.rulings.cards.order !== "pull") return [];
  return inOrder(fight, world).filter(
    ({ actor, system }) => system.cards.pull === null && world.find(actor, "cards")?.system.deck.cards.length,
  );
}

/** Pulls for a count. The result takes the place of any earlier one. */
function pullFor(context: ActionContext, fighter: Fighter): Pull {
  const character = context.character(fighter.actor, "cards");
  const label = text("PNP.Cards.Order.Initiative");
  const pull = pullCard(context, character, { key: `initiative ${fighter.id}`, label, column: "physical", bare: true });
  const count = fighter.initiative ?? 0;
  const { gear, pull: before } = fighter.system.cards;
  const cards = { gear: gear ?? count, pull: pull.result.value };
  context.change(fighter, { initiative: count - (before ?? 0) + pull.result.value, system: { cards } });
  return { ...pull, label: text("PNP.Cards.Order.CountIs", { count: fighter.initiative ?? 0 }) };
}

export const pullInitiative = defineAction({
  kind: "cards.initiative",
  by: "gm",
  card: "action",
  args: v.object({ fight: ref }),
  run(context, args) {
    const fight = context.fight(args.fight);
    context.title = text("PNP.Cards.Order.Initiative");
    const ids = context.once("pulling", () => needPulls(fight, context).map(({ id }) => id));
    if (!ids.length) throw new Refusal("PNP.Cards.Refused.AllPulled");
    const fighters = ids.flatMap((id) => context.fighters(fight).find((each) => each.id === id) ?? []);
    const pulls = fighters.map((fighter) => ({ hidden: fighter.hidden, pull: pullFor(context, fighter) }));
    for (const hidden of [false, true]) {
      const some = pulls.filter((each) => each.hidden === hidden).map(({ pull }) => pull);
      if (some.length) showPulls(context, some, hidden ? GM_ONLY : undefined);
    }
    addRepullOdds(context);
    context.once("first", () => context.change(fight, { system: { cards: { turns: turnsOf(fight, context) } } }));
  },
});

/** C8: a Drama point buys a new initiative pull, at any time in the fight. */
export const repullInitiative = defineAction({
  kind: "cards.repullInitiative",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const character = context.character(actor, "cards");
    const inFight = context.fightOf(character);
    if (!inFight) throw new Refusal("PNP.Cards.Refused.NotFighting", { who: mention(character) });
    const { fight, fighter } = inFight;
    context.title = text("PNP.Cards.Order.Repulls", { who: mention(character) });
    context.once("cost", () => {
      const pulled = context.rulings.cards.order === "pull" && fighter.system.cards.pull !== null;
      if (!pulled) throw new Refusal("PNP.Cards.Refused.NoInitiativePull", { who: mention(character) });
      spendDrama(context, character);
      // Whoever is acting keeps the turn, wherever the new count lands.
      context.change(fight, { system: { cards: { turns: turnsOf(fight, context) } } });
    });
    showPulls(context, [pullFor(context, fighter)]);
    addRepullOdds(context);
    context.outcome("plain", text("PNP.Cards.Order.CountIs", { count: fighter.initiative ?? 0 }));
  },
});
