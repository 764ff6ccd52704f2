import { sumOf } from "../../engine/lines";
import { Refusal, wholeNumber } from "../../engine/refusal";
import { text } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import { itemsOf, type WorldReader } from "../../engine/world-reader";
import { currentUser, writable } from "../../foundry/documents";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry/notices";
import { icon } from "../../foundry/system";
import { UNARMED } from "../../games/common/weapons";
import { attack } from "../../games/pool/actions/attack";
import { type Attempt, poolFor } from "../../games/pool/dice-pool";
import { roundActionsOf, runningFightOf } from "../../games/pool/round-actions";
import { ATTRIBUTES, CORE_SKILLS, MAX_RATING } from "../../games/pool/rules/dice";
import { woundLimit } from "../../games/pool/rules/mortal";
import { STUN_CAUSES } from "../../games/pool/schema/actor";
import { isOut, isStunned } from "../../games/pool/status";
import {
  attributeName,
  CORE,
  coreName,
  defaultManeuverTrait,
  defenseParts,
  skillsOf,
  toughnessParts,
  traitOf,
} from "../../games/pool/traits";
import { damageOf, weaponKind, weaponName } from "../../games/pool/weapons";
import { labelOf, valueOf } from "../base/controls";
import { addRow } from "../base/edit";
import type { GameSheet } from "../game-ui";
import { track } from "../sheets/track";
import { promptMove } from "./areas";
import { clickHeal, clickRoll } from "./start-roll";
import { followUrge, statesOf, urgesContext } from "./urges";

/** The dice that a shift-click would roll now. A pool past the limit is refused when it is rolled, not drawn. */
function diceNow(world: WorldReader, character: PoolCharacter, attempt: Attempt): number | string {
  const place = runningFightOf(world, character);
  const tally = place && roundActionsOf(place);
  // With no action left, show what the next round's first one would roll.
  const spent = tally && tally.used > 0 && tally.used >= tally.declared;
  try {
    return poolFor(world, character, { ...attempt, free: spent }).dice;
  } catch (error) {
    if (error instanceof Refusal) return "–";
    throw error;
  }
}

function attacksOf(character: PoolCharacter, world: WorldReader): object[] {
  const weapons = itemsOf(character, "weapon").filter(({ system }) => system.equipped);
  return [...weapons, undefined].map((weapon) => {
    const id = weapon?.id ?? UNARMED;
    return {
      ...{ id, item: weapon?.id, name: weaponName(weapon), img: weapon?.img ?? icon("fist") },
      kind: translate(`PNP.Choice.kind.${weaponKind(weapon)}`),
      dice: diceNow(world, character, attack.attempt(world, character, { actor: character.uuid, weapon: id })),
      damage: Math.max(0, sumOf(damageOf(character, weapon).parts)),
    };
  });
}

/** Giving a rating to a skill of the rules that they lack adds it to the sheet. */
async function train(actor: Actor, input: HTMLElement): Promise<void> {
  const core = CORE.find((each) => each === input.dataset.key);
  if (!core) return;
  const rating = wholeNumber(labelOf(input), valueOf(input), 0, MAX_RATING);
  const system = { rating, attribute: CORE_SKILLS[core], countsAs: core };
  await writable(actor).createEmbeddedDocuments("Item", [
    { type: "skill", name: translate(coreName(core).key), system },
  ]);
}

export const poolSheet: GameSheet<PoolCharacter> = {
  tabs: ["rolls", "talents", "gear", "notes"],

  details(character, world) {
    const { system } = character;
    const place = runningFightOf(world, character);
    const tally = place && !isOut(character, world) ? roundActionsOf(place) : undefined;
    const choices = (group: string, values: readonly string[], chosen: string) =>
      values.map((value) => ({ value, label: text(`PNP.Pool.${group}.${value}`), selected: value === chosen }));
    const fixed = { "PNP.Pool.Defense": defenseParts(character), "PNP.Term.Toughness": toughnessParts(character) };
    return {
      ranks: choices("Rank", ["major", "minor"], system.rank),
      stuns: choices("Stun", ["none", ...STUN_CAUSES], system.stun.cause),
      wounds: track(
        "system.wounds.value",
        translate("PNP.Term.Wounds"),
        system.wounds.value,
        woundLimit(system.rank, world.rulings.pool),
      ),
      penalty: system.wounds.value + Number(isStunned(character)),
      fixed: Object.entries(fixed).map(([label, parts]) => ({ label, parts, value: Math.max(0, sumOf(parts)) })),
      states: statesOf(character, world),
      urges: urgesContext(character, world, { isGM: currentUser().isGM, acts: true }),
      tally,
      maySeize: tally && !tally.used,
      mayMove: Boolean(world.fightOf(character)?.fight.system.map.areas.length),
      mayRest: system.wounds.value > 0 && !place,
      attributes: ATTRIBUTES.map((id) => ({ id, label: attributeName(id), value: system.attributes[id] })),
      skills: skillsOf(character).map((skill) => {
        const trait = traitOf(world, character, { skill: skill.key });
        return { ...skill, attribute: attributeName(trait.attribute), dice: diceNow(world, character, { trait }) };
      }),
      attacks: attacksOf(character, world),
    };
  },

  actions(document) {
    const actor = document.uuid ?? "";
    const now = () => {
      const world = liveWorld();
      return [world.character(actor, "pool"), world] as const;
    };
    return {
      rollAttribute: ({ dataset }, event) => clickRoll("roll", { actor, attribute: dataset.key }, event),
      rollSkill: ({ dataset }, event) => clickRoll("roll", { actor, skill: dataset.key }, event),
      attack: ({ dataset }, event) => clickRoll("attack", { actor, weapon: dataset.key }, event),
      grapple: (_, event) => clickRoll("grapple", { actor }, event),
      maneuver: (_, event) => clickRoll("maneuver", { actor, ...defaultManeuverTrait(now()[0]) }, event),
      oppose: (_, event) => clickRoll("oppose", { actor, attribute: "might" }, event),
      seize: (_, event) => clickRoll("seize", { actor }, event),
      heal: (_, event) => clickHeal(...now(), event),
      move: () => promptMove(actor),
      rest: async () => (await import("./forms")).promptRest(actor),
      urge: (button, event) => followUrge(...now(), button, event),
      train: (input) => train(document, input),
      addComplication: () =>
        addRow(document, "system.complications", { name: "", melee: true, ranged: true, movement: true }),
    };
  },
};
