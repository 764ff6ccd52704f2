import { firstOption, Refusal, sumOf, text, wholeNumber, type WorldReader } from "../../engine";
import { currentUser, icon, queueOf, translate, writable } from "../../foundry";
import { itemStateOf, readActor } from "../../foundry/live/world";
import { UNARMED } from "../../games/common/weapons";
import { attack } from "../../games/pool/actions/attack";
import { roll } from "../../games/pool/actions/rolls";
import { type Attempt, diceOnEveryAction, poolFor } from "../../games/pool/dice-pool";
import { actionsSoFar, roundActionsOf, runningFightOf } from "../../games/pool/round-actions";
import { type Attribute, ATTRIBUTES, CORE_SKILLS, MAX_RATING } from "../../games/pool/rules/dice";
import { type PoolCharacter, STUN_CAUSES } from "../../games/pool/schema/actor";
import { coreNamed, findSkill, nameKey } from "../../games/pool/skill-names";
import { isOutOfFight, woundLimit } from "../../games/pool/status";
import {
  attributeName,
  attributeParts,
  coreSkillName,
  defenseParts,
  skillsOf,
  toughnessParts,
  traitOf,
} from "../../games/pool/traits";
import { damageDice, damageOf, isAreaWeapon, readyWeapons, weaponKind, weaponName } from "../../games/pool/weapons";
import { labelOf, valueOf } from "../base/controls";
import { addRow } from "../base/edit";
import { selectOptions } from "../base/field-view";
import type { GameSheet } from "../game-ui";
import { track } from "../sheets/track";
import { clickRoll } from "./start-roll";
import { statusLabels } from "./status-labels";

/** The dice that a shift-click would roll now. A pool past the limit shows a dash, so that the sheet still opens. */
export function diceNow(world: WorldReader, character: PoolCharacter, attempt: Attempt): number | string {
  const { used, declared } = actionsSoFar(world, character);
  // With no action left, show what the next round's first one would roll.
  const isSpent = used > 0 && used >= declared;
  try {
    return poolFor(world, character, attempt, isSpent ? 1 : undefined).dice;
  } catch (error) {
    if (error instanceof Refusal) return "–";
    throw error;
  }
}

function attacksOf(character: PoolCharacter, world: WorldReader): object[] {
  return readyWeapons(character).map((weapon) => {
    const id = weapon?.id ?? UNARMED;
    const facts = {
      kind: text(`PNP.Choice.kind.${weaponKind(weapon)}`),
      dice: damageDice(damageOf(character, weapon).parts),
    };
    return {
      id,
      item: weapon?.id,
      name: weaponName(weapon),
      img: weapon?.img ?? icon("fist"),
      summary: text(isAreaWeapon(weapon) ? "PNP.Pool.Sheet.AreaDamage" : "PNP.Pool.Sheet.Damage", facts),
      dice: diceNow(world, character, attack.attempt(world, character, { actor: character.uuid, weapon: id })),
    };
  });
}

/** The input holds the stored rating. If modifiers change what is rolled, that is shown beside it. */
function attributeView(character: PoolCharacter, id: Attribute): object {
  const parts = attributeParts(character, id);
  const [stored, value] = [character.system.attributes[id], sumOf(parts)];
  return {
    id,
    label: attributeName(id),
    value: stored,
    modified: value !== stored && { value, parts, isHigher: value > stored },
  };
}

function poolCharacter(actor: Actor): PoolCharacter {
  const { character } = readActor(actor);
  if (character?.game !== "pool") throw new Refusal("PNP.Refused.CharacterGone");
  return character;
}

/** Sets a core skill's rating. Each edit waits for the one before it, so that only the first creates the item. */
async function rateCoreSkill(actor: Actor, input: HTMLElement): Promise<void> {
  const core = coreNamed(input.dataset.key ?? "");
  if (!core) return;
  const rating = wholeNumber(labelOf(input), valueOf(input) ?? "", 0, MAX_RATING);
  await queueOf(actor).add(() => {
    const skill = skillsOf(poolCharacter(actor)).find((each) => each.core === core);
    const item = actor.items.get(skill?.item ?? "");
    if (item) return writable(item).update({ "system.rating": rating });
    const system = { rating, attribute: CORE_SKILLS[core], countsAs: core };
    const name = translate(coreSkillName(core).key);
    return writable(actor).createEmbeddedDocuments("Item", [{ type: "skill", name, system }]);
  });
}

/** Refuses a second copy of a skill. One of the character's own is only being put in order. */
function refuseKnownSkill(actor: Actor, item: Item): void {
  const [dropped] = itemStateOf(item);
  if (dropped?.type !== "skill" || item.parent === actor) return;
  const known = findSkill(poolCharacter(actor), dropped.name);
  if (!known) return;
  const key = nameKey(known.name) === nameKey(dropped.name) ? "PNP.Pool.Sheet.HasSkill" : "PNP.Pool.Sheet.HasSkillAs";
  throw new Refusal(key, { who: actor.name, name: known.name, dropped: dropped.name });
}

export const poolSheet: GameSheet<PoolCharacter> = {
  tabs: ["rolls", "talents", "gear", "notes"],

  details(character, world) {
    const { system } = character;
    const inFight = runningFightOf(world, character);
    const limit = woundLimit(system, world.rulings);
    const defenses = { "PNP.Pool.Defense": defenseParts(character), "PNP.Term.Toughness": toughnessParts(character) };
    return {
      ranks: selectOptions(["major", "minor"], system.rank, (value) => translate(`PNP.Pool.Rank.${value}`)),
      stuns: selectOptions(["none", ...STUN_CAUSES], system.stun.cause, (value) => translate(`PNP.Pool.Stun.${value}`)),
      wounds: track("system.wounds.value", translate("PNP.Term.Wounds"), system.wounds.value, limit),
      everyAction: diceOnEveryAction(character, world),
      defenses: Object.entries(defenses).map(([label, parts]) => ({ label, parts, value: Math.max(0, sumOf(parts)) })),
      states: statusLabels(character, world),
      roundActions: inFight && !isOutOfFight(character, world) && roundActionsOf(inFight),
      mayAttack: Boolean(firstOption(attack, world, character.uuid, currentUser().isGM)),
      attributes: ATTRIBUTES.map((id) => attributeView(character, id)),
      skills: skillsOf(character).map((skill) => {
        const trait = traitOf(world, character, { skill: skill.key });
        return { ...skill, attribute: attributeName(trait.attribute), dice: diceNow(world, character, { trait }) };
      }),
      attacks: attacksOf(character, world),
    };
  },

  actions(document) {
    const actor = document.uuid ?? "";
    return {
      rollAttribute: ({ dataset }, event) => clickRoll(roll, actor, event, { attribute: dataset.key }),
      rollSkill: ({ dataset }, event) => clickRoll(roll, actor, event, { skill: dataset.key }),
      attack: ({ dataset }, event) => clickRoll(attack, actor, event, { weapon: dataset.key }),
      train: (input) => rateCoreSkill(document, input),
      addComplication: () =>
        addRow(document, "system.complications", { name: "", melee: true, ranged: true, movement: true }),
    };
  },

  dropped: (actor, item, keep) =>
    queueOf(actor).add(() => {
      refuseKnownSkill(actor, item);
      return keep();
    }),
};
