import { orderBy, sortBy } from "es-toolkit";
import { signed, sumOf, text } from "../../engine";
import { checkRoll } from "../../games/cards/actions/group-check";
import { staysOut } from "../../games/cards/actions/scene";
import { pull } from "../../games/cards/actions/tests";
import { armorOf } from "../../games/cards/attack/profile";
import { enteredBumps } from "../../games/cards/contests";
import { nextPull } from "../../games/cards/pulls";
import { pileCounts } from "../../games/cards/rules/known-deck";
import { passChance } from "../../games/cards/rules/odds";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { frameOf } from "../../games/cards/status";
import { startAction } from "../base/click";
import { percent } from "../base/helpers";
import type { PartyUI } from "../game-ui";
import { checkedArgs } from "../party/checked-args";
import { withKnownDeck } from "./decks/known";
import { openPull } from "./dialogs";
import { columns, tracks } from "./sheet";

export const cardParty: PartyUI<CardCharacter> = {
  details(stored, world) {
    const character = withKnownDeck(stored);
    const frame = frameOf(character, world) ?? "physical";
    const ranked = orderBy(columns(character, world), [({ odds }) => (odds ? odds.chance : 0), "bumps"], ["desc"]);
    return {
      tracks: sortBy(tracks(character, world), [({ path }) => Number(!path.includes(`.${frame}.`))]),
      states: [],
      defenses: [
        { label: text("PNP.Term.Armor"), value: Math.max(0, -sumOf(armorOf(character, frame))) },
        { label: text("PNP.Cards.Sheet.Left"), value: pileCounts(character.system.deck).left },
      ],
      // A table that hides the odds sees each column's bumps.
      best: ranked.map(({ label, odds, bumps }) => ({ label, value: odds ? percent(odds.chance) : signed(bumps) })),
    };
  },

  restPreview: (character, world) =>
    text(staysOut(character, world) ? "PNP.Party.Rest.StillOut" : "PNP.Party.Rest.Rested"),

  checkOdds(character, world, asked) {
    const { args } = checkRoll(world, character, asked);
    const next = nextPull(withKnownDeck(character), args, enteredBumps(args.bumps));
    return next.pile.length ? passChance(next) : 0;
  },

  rollForCheck(offered, options) {
    const args = checkedArgs(pull, offered);
    return startAction(pull, args, options, (rest) => openPull("test", { ...args, bumps: Number(args.bumps) }, rest));
  },
};
