import { type Action, firstOption, itemsOf, text, type TextArg, type WorldReader } from "../../engine";
import { currentUser } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { isRanged, UNARMED } from "../../games/common/weapons";
import { poolGameActions } from "../../games/pool/actions";
import { roll } from "../../games/pool/actions/rolls";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import { isRoll, type RollAction, type RollArgs, type RollField } from "../../games/pool/roll-action";
import { ATTRIBUTES } from "../../games/pool/rules/dice";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { CORE_SKILL_IDS } from "../../games/pool/skill-names";
import { attributeName, skillsOf } from "../../games/pool/traits";
import { isAreaWeapon, weaponKind, weaponName } from "../../games/pool/weapons";
import type { FormValues } from "../base/controls";
import { listedName, selectOptions } from "../base/field-view";
import { areaFields } from "./area-fields";
import { asksCount, inputValues, readChoices, rollTargets, targetsIn } from "./pool-fields";

/** The kinds of roll, by the name that the form gives them. */
const ROLLS = new Map(
  Object.entries<Action>(poolGameActions.actions).flatMap(([name, action]) => (isRoll(action) ? [[name, action]] : [])),
);

export const nameOfRoll = (action: RollAction): string | undefined =>
  [...ROLLS].find(([, each]) => each === action)?.[0];

export const rollIn = (values: FormValues): RollAction => ROLLS.get(values.text("kind")) ?? roll;

/** The fields of this kind of roll, less those that mean nothing for the weapon that is picked. */
function fieldsIn(values: FormValues, character: PoolCharacter): Set<RollField> {
  const weapon = itemsOf(character, "weapon").find(({ id }) => id === values.text("weapon"));
  const { fields } = rollIn(values);
  const isArea = fields.includes("area") && isAreaWeapon(weapon);
  const isUsed: Partial<Record<RollField, boolean>> = {
    area: isArea,
    unaware: !isArea,
    subdue: !isRanged(weaponKind(weapon)),
  };
  return new Set(fields.filter((field) => isUsed[field] ?? true));
}

/** The arguments that the form describes. The fields that this kind of roll does not have are left out. */
export function argsIn(values: FormValues, character: PoolCharacter, world: WorldReader): RollArgs {
  const asked = fieldsIn(values, character);
  const chosen = (field: RollField) => (asked.has(field) && values.text(field)) || undefined;
  const skill = chosen("skill");
  const targets = asked.has("target") ? targetsIn(values) : [];
  return {
    actor: character.uuid,
    targets,
    area: targets.length ? undefined : chosen("area"),
    weapon: chosen("weapon"),
    resist: chosen("resist"),
    skill,
    untrained: skill === values.text("untrained") || undefined,
    attribute: chosen("attribute") ?? (asked.has("skill") && !skill ? ATTRIBUTES[0] : undefined),
    difficulty: asked.has("difficulty") ? values.number("difficulty") : undefined,
    unaware: asked.has("unaware") && values.flag("unaware"),
    subdue: (asked.has("subdue") && values.flag("subdue")) || undefined,
    cause: chosen("cause") === "mental" ? "mental" : undefined,
    free: asked.has("free") && values.flag("free"),
    affected: ACTION_KINDS.find((kind) => kind === chosen("affected")),
    ...readChoices(values, world, character),
  };
}

interface Form {
  action: RollAction;
  character: PoolCharacter;
  world: WorldReader;
  values: FormValues;
}

type Choice = [value: string, label: TextArg];

interface Select {
  label: string;
  choices(form: Form): Choice[];
}

/** Whether a kind of roll is on offer. As on the sheet, one that `stays` is offered even if a rule objects. */
function isOffered(action: RollAction, { character, world }: Form): boolean {
  if (!action.button?.stays) return Boolean(firstOption(action, world, character.uuid, currentUser().isGM));
  const hasTargets = !action.canHelp || rollTargets(action, character, world).length > 0;
  return hasTargets && !action.impossibilities(world, character.uuid).length;
}

const KIND: Select = {
  label: "PNP.Pool.Form.Deed",
  choices: (form) =>
    [...ROLLS]
      .filter(([, each]) => each === form.action || isOffered(each, form))
      .map(([name, { label }]) => [name, text(label)]),
};

const blank = (key: string): Choice => ["", text(key)];

/** The fields that are drawn as lists, in order. */
const SELECTS = {
  weapon: {
    label: "PNP.Term.Weapon",
    choices: ({ character }) => [
      ...itemsOf(character, "weapon").map((weapon, _, all): Choice => [weapon.id, listedName(weapon, all)]),
      [UNARMED, weaponName(undefined)],
    ],
  },
  target: {
    label: "PNP.Pool.Attack.Target",
    choices({ action, character, world, values }) {
      const chosen = targetsIn(values);
      const choices = rollTargets(action, character, world, chosen).map(({ uuid, name }): Choice => [uuid, name]);
      // Several targets stay as one entry, which is refused, so that the user picks among them and the form does not.
      values.set("target", chosen.join(" "));
      if (chosen.length > 1)
        choices.unshift([chosen.join(" "), text("PNP.Pool.Form.ChooseOne", { count: chosen.length })]);
      return action.canHelp && choices.length ? choices : [blank("PNP.Pool.Form.NoTarget"), ...choices];
    },
  },
  skill: {
    label: "PNP.Pool.Form.Skill",
    choices: ({ character, values }) => [
      ...skillsOf(character).map(({ key, name }): Choice => [key, name]),
      ...values.all("untrained").map((name): Choice => [name, text("PNP.Pool.Form.Untrained", { name })]),
      blank("PNP.Pool.Form.NoSkill"),
    ],
  },
  attribute: {
    label: "PNP.Pool.Form.Attribute",
    choices({ action: { attributes, fields }, values }) {
      const choices = (attributes ?? ATTRIBUTES).map((each): Choice => [each, attributeName(each)]);
      const isRequired = fields.includes("skill") && !values.text("skill");
      return isRequired ? choices : [blank(attributes ? "PNP.Pool.Form.Best" : "PNP.Pool.Form.Usual"), ...choices];
    },
  },
  cause: {
    label: "PNP.Pool.Form.Cause",
    choices: () => ["social", "mental"].map((cause) => [cause, text(`PNP.Pool.Against.${cause}`)]),
  },
  affected: {
    label: "PNP.Pool.Form.Affected",
    choices: () => [
      blank("PNP.Pool.Form.Unaffected"),
      ...ACTION_KINDS.map((kind): Choice => [kind, text(`PNP.Pool.Kind.${kind}`)]),
    ],
  },
} satisfies Partial<Record<RollField, Select>>;

/** What was picked for another kind of roll may not be on offer for this one. The first choice then takes its place. */
function selectView(name: string, select: Select, form: Form) {
  const { values, world } = form;
  const choices = new Map(select.choices(form));
  const keys = [...choices.keys()];
  if (!choices.has(values.text(name))) values.set(name, keys[0] ?? "");
  const options = selectOptions(keys, values.text(name), (key) => localizeForViewer(choices.get(key) ?? "", world));
  return { name, label: select.label, options };
}

/** The template's context for the form's fields. */
export function formContext(values: FormValues, character: PoolCharacter, world: WorldReader): object {
  const action = rollIn(values);
  const form = { action, character, world, values };
  // The other fields depend on the weapon, so one that has been deleted is replaced first.
  selectView("weapon", SELECTS.weapon, form);
  const asks = Object.fromEntries([...fieldsIn(values, character)].map((field) => [field, true]));
  return {
    asks,
    asksCount: asksCount(world, character) && !(asks.free && values.flag("free")),
    kind: selectView("kind", KIND, form),
    selects: Object.entries<Select>(SELECTS).flatMap(([field, select]) =>
      asks[field] && !(asks.area && field === "target") ? selectView(field, select, form) : [],
    ),
    area: asks.area && areaFields(values, character, world),
    resisters: [...ATTRIBUTES, ...CORE_SKILL_IDS],
    typed: inputValues(values, "difficulty", "resist", "unaware", "subdue", "free"),
  };
}
