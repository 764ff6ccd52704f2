import { orderBy } from "es-toolkit";
import { sumOf, text } from "../../engine";
import { translate } from "../../foundry";
import { checkRoll } from "../../games/pool/actions/group-check";
import { restObjections } from "../../games/pool/actions/healing";
import { roll } from "../../games/pool/actions/rolls";
import { resistingPool } from "../../games/pool/rolling";
import { successChance } from "../../games/pool/rules/odds";
import { afterRest } from "../../games/pool/rules/rest";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { woundLimit, woundsOf } from "../../games/pool/status";
import { defenseParts, skillsOf, toughnessParts, traitOf } from "../../games/pool/traits";
import type { PartyUI } from "../game-ui";
import { checkedArgs } from "../party/checked-args";
import { diceNow } from "./sheet";
import { startRoll } from "./start-roll";
import { statusLabels } from "./status-labels";

/** This is as many as a hero of Action Cards has columns. */
const BEST_SKILLS = 4;

export const poolParty: PartyUI<PoolCharacter> = {
  details(character, world) {
    const trained = skillsOf(character)
      .filter(({ rating }) => rating > 0)
      .map(({ key, name, rating }) => {
        const dice = diceNow(world, character, { trait: traitOf(world, character, { skill: key }) });
        return { name, rating, dice };
      });
    const max = woundLimit(character.system, world.rulings);
    return {
      tracks: [{ label: translate("PNP.Term.Wounds"), value: woundsOf(character, world), max }],
      states: statusLabels(character, world),
      defenses: [
        { label: text("PNP.Pool.Defense"), value: Math.max(0, sumOf(defenseParts(character))) },
        { label: text("PNP.Term.Toughness"), value: Math.max(0, sumOf(toughnessParts(character))) },
      ],
      best: orderBy(trained, ["dice", "rating"], ["desc"])
        .slice(0, BEST_SKILLS)
        .map(({ name, dice }) => ({ label: name, value: text("PNP.Pool.Dice", { dice }) })),
    };
  },

  restPreview(character, world, rest) {
    const wounds = woundsOf(character, world);
    const after = afterRest({ ...rest, wounds, rested: character.system.wounds.rested }, world.rulings.pool.restDays);
    if (restObjections(character, world).length) return text("PNP.Party.Rest.Cannot");
    if (!wounds) return text("PNP.Party.Rest.Rested");
    return after.wounds ? text("PNP.Pool.Rest.Left", { left: after.wounds }) : text("PNP.Pool.Rest.Whole");
  },

  checkOdds(character, world, asked) {
    const { args } = checkRoll(world, character, asked);
    const { dice } = resistingPool(world, character, traitOf(world, character, args));
    return successChance({ dice, difficulty: args.difficulty }, world.rulings.pool);
  },

  rollForCheck: (args, options) => startRoll(roll, checkedArgs(roll, args), options),
};
