import { text, type TextArg } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import { itemsOf, type WorldReader } from "../../engine/world-reader";
import { localizeForViewer } from "../../foundry/live/viewer";
import { UNARMED } from "../../games/common/weapons";
import type { RollName } from "../../games/pool/actions/deeds";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import type { RollArgs } from "../../games/pool/roll-action";
import { roundActionsOf, runningFightOf } from "../../games/pool/round-actions";
import { ATTRIBUTES } from "../../games/pool/rules/dice";
import { grapplerOf, isStunned } from "../../games/pool/status";
import { attributeName, CORE, coreName, skillsOf } from "../../games/pool/traits";
import { weaponName } from "../../games/pool/weapons";
import type { FormValues } from "../base/controls";
import { targetChoices } from "../targets";
import { patientsOf } from "./start-roll";

type Field = "weapon" | "target" | "skill" | "attribute" | "difficulty" | "unaware" | "resist" | "cause" | "plain";

/** What the dialog asks for each kind of roll, in the order in which it lists them. */
const FIELDS: Record<RollName, Field[]> = {
  attack: ["weapon", "target", "attribute", "difficulty", "unaware"],
  grapple: ["target", "attribute", "difficulty", "unaware"],
  maneuver: ["target", "skill", "attribute", "cause", "difficulty"],
  roll: ["skill", "attribute", "difficulty", "plain"],
  oppose: ["target", "skill", "attribute", "resist", "plain"],
  recover: ["attribute"],
  breakFree: ["attribute"],
  heal: ["target", "attribute"],
  seize: [],
};

export const takesTarget = (deed: RollName): boolean => FIELDS[deed].includes("target");

const isDeed = (name: string): name is RollName => Object.hasOwn(FIELDS, name);

export function deedIn(values: FormValues): RollName {
  const name = values.text("deed");
  return isDeed(name) ? name : "roll";
}

/** The intent that the form describes. What is not asked for this kind of roll is left out. */
export function argsIn(values: FormValues, character: PoolCharacter, world: WorldReader): RollArgs {
  const asked = new Set(FIELDS[deedIn(values)]);
  const words = (field: Field, name: string = field) => (asked.has(field) && values.text(name)) || undefined;
  const target = words("target");
  const skill = words("skill");
  const place = runningFightOf(world, character);
  return {
    actor: character.uuid,
    targets: target ? [target] : [],
    ...{ weapon: words("weapon"), resist: words("resist"), skill },
    attribute: words("attribute") ?? (asked.has("skill") && !skill ? ATTRIBUTES[0] : undefined),
    difficulty: asked.has("difficulty") ? values.number("difficulty") : undefined,
    unaware: asked.has("unaware") && values.flag("unaware"),
    cause: words("cause") === "mental" ? "mental" : undefined,
    free: asked.has("plain") && values.flag("free"),
    affected: ACTION_KINDS.find((kind) => kind === words("plain", "affected")),
    actions: place && roundActionsOf(place).used ? undefined : values.number("actions"),
    ...{ bonus: values.number("bonus"), complications: values.number("complications"), ticks: values.all("ticks") },
  };
}

/** What the form's fields are drawn from. */
export function formContext(values: FormValues, character: PoolCharacter, world: WorldReader): object {
  const deed = deedIn(values);
  const asks = Object.fromEntries(FIELDS[deed].map((field) => [field, true]));
  const place = runningFightOf(world, character);
  const patients = patientsOf(character, world);
  const open: Partial<Record<string, boolean>> = {
    recover: isStunned(character),
    breakFree: Boolean(grapplerOf(character, world)),
    heal: patients.length > 0,
    seize: Boolean(place && !roundActionsOf(place).used),
  };
  const select = (name: string, label: string, choices: (readonly [string, TextArg])[]) => {
    // What was picked for another kind of roll may not be on offer for this one, and the preview must follow the list.
    if (!choices.some(([value]) => value === values.text(name))) values.set(name, choices[0]?.[0] ?? "");
    const options = choices.map(([value, words]) => {
      return { value, label: localizeForViewer(words, world), selected: value === values.text(name) };
    });
    return { name, label, options };
  };
  const keyed = (group: string, ids: readonly string[]) =>
    ids.map((id) => [id, text(`PNP.Pool.${group}.${id}`)] as const);
  const chosen = [values.text("target")];
  const targets = deed === "heal" ? patients : targetChoices(world, character.uuid, "pool", chosen);
  const attributes = deed === "breakFree" ? (["might", "finesse"] as const) : ATTRIBUTES;
  const needsAttribute = asks.skill && !values.text("skill");
  const usual = text(deed === "recover" || deed === "breakFree" ? "PNP.Pool.Form.Best" : "PNP.Pool.Form.Usual");
  const deeds = Object.keys(FIELDS).filter((name) => name === deed || (open[name] ?? true));
  return {
    asks,
    counts: !(place && roundActionsOf(place).used) && !(asks.plain && values.flag("free")),
    deed: select("deed", "PNP.Pool.Form.Deed", keyed("Deed", deeds)),
    selects: [
      asks.weapon &&
        select("weapon", "PNP.Term.Weapon", [
          ...itemsOf(character, "weapon").map(({ id, name }) => [id, name] as const),
          [UNARMED, weaponName(undefined)],
        ]),
      asks.target &&
        select("target", "PNP.Pool.Attack.Target", [
          ...(deed === "heal" && targets.length ? [] : [["", text("PNP.Pool.Form.NoTarget")] as const]),
          ...targets.map(({ uuid, name }) => [uuid, name] as const),
        ]),
      asks.skill &&
        select("skill", "PNP.Pool.Form.Skill", [
          ...skillsOf(character).map(({ key, name }) => [key, name] as const),
          ["", text("PNP.Pool.Form.NoSkill")],
        ]),
      asks.attribute &&
        select("attribute", "PNP.Pool.Form.Attribute", [
          ...(needsAttribute ? [] : [["", usual] as const]),
          ...attributes.map((each) => [each, attributeName(each)] as const),
        ]),
      asks.cause && select("cause", "PNP.Pool.Form.Cause", keyed("Against", ["social", "mental"])),
      asks.plain &&
        select("affected", "PNP.Pool.Form.Affected", [
          ["", text("PNP.Pool.Form.Unaffected")],
          ...keyed("Kind", ACTION_KINDS),
        ]),
    ].filter(Boolean),
    resisters: [
      ...ATTRIBUTES.map((value) => ({ value, label: attributeName(value) })),
      ...CORE.map((value) => ({ value, label: coreName(value) })),
    ],
    typed: Object.fromEntries(
      ["difficulty", "resist", "bonus", "complications", "actions", "unaware", "free"].map((name) => [
        name,
        values.get(name),
      ]),
    ),
  };
}
