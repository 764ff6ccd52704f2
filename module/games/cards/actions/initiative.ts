import * as v from "valibot";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { spendDrama } from "../../common/drama";
import { ref } from "../../../engine/intent";
import { GM_ONLY, type Pull } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import type { Fight, Fighter } from "../../../engine/world";
import { inOrder, turnsOf } from "../order";
import { priceRepulls, pullCard, showPulls } from "../pulls";

/** C8: those who have yet to pull for their count. One with no cards keeps the plain count. */
export function needPulls(fight: Fight, stage: Stage): Fighter[] {
  if (stage.rulings.cards.order !== "pull") return [];
  return inOrder(fight, stage).filter(
    ({ actor, system }) => system.cards.pull === null && stage.find(actor, "cards")?.system.deck.cards.length,
  );
}

/** Pulls for a count. The result takes the place of any earlier one. */
function pullFor(play: Play, fighter: Fighter): Pull {
  const character = play.character(fighter.actor, "cards");
  const label = text("PNP.Cards.Order.Initiative");
  const pull = pullCard(play, character, { key: `initiative ${fighter.id}`, label, column: "physical", bare: true });
  const count = fighter.initiative ?? 0;
  const { gear, pull: before } = fighter.system.cards;
  const cards = { gear: gear ?? count, pull: pull.result.value };
  play.change(fighter, { initiative: count - (before ?? 0) + pull.result.value, system: { cards } });
  return { ...pull, label: text("PNP.Cards.Order.CountIs", { count: fighter.initiative ?? 0 }) };
}

export const pullInitiative = procedure({
  kind: "cards.initiative",
  by: "gm",
  card: "action",
  args: v.object({ fight: ref }),
  run(play, args) {
    const fight = play.fight(args.fight);
    play.title = text("PNP.Cards.Order.Initiative");
    const ids = play.once("pulling", () => needPulls(fight, play).map(({ id }) => id));
    if (!ids.length) throw new Refusal("PNP.Cards.Refused.AllPulled");
    const fighters = ids.flatMap((id) => play.fighters(fight).find((each) => each.id === id) ?? []);
    const pulls = fighters.map((fighter) => ({ hidden: fighter.hidden, pull: pullFor(play, fighter) }));
    for (const hidden of [false, true]) {
      const some = pulls.filter((each) => each.hidden === hidden).map(({ pull }) => pull);
      if (some.length) showPulls(play, some, hidden ? GM_ONLY : undefined);
    }
    priceRepulls(play);
    play.once("first", () => play.change(fight, { system: { cards: { turns: turnsOf(fight, play) } } }));
  },
});

/** C8: a Drama point buys a new initiative pull, at any time in the fight. */
export const repullInitiative = procedure({
  kind: "cards.repullInitiative",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const character = play.character(actor, "cards");
    const place = play.placeOf(character);
    if (!place) throw new Refusal("PNP.Cards.Refused.NotFighting", { who: named(character) });
    const { fight, fighter } = place;
    play.title = text("PNP.Cards.Order.Repulls", { who: named(character) });
    play.once("cost", () => {
      const pulled = play.rulings.cards.order === "pull" && fighter.system.cards.pull !== null;
      if (!pulled) throw new Refusal("PNP.Cards.Refused.NoInitiativePull", { who: named(character) });
      spendDrama(play, character);
      // Whoever is acting keeps the turn, wherever the new count lands.
      play.change(fight, { system: { cards: { turns: turnsOf(fight, play) } } });
    });
    showPulls(play, [pullFor(play, fighter)]);
    priceRepulls(play);
    play.outcome("plain", text("PNP.Cards.Order.CountIs", { count: fighter.initiative ?? 0 }));
  },
});
