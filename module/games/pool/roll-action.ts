import * as v from "valibot";
import type { Action, ActionContext, Definition, Part, Text, WorldReader } from "../../engine";
import { anyNumber, characterAction, copyWith, mention, ref, shortText, text, wholeNumber } from "../../engine";
import type { OwnedModifier } from "../common/modifiers";
import type { EffectData } from "../common/effect-fields";
import { MAX_TARGETS } from "../common/several";
import { fledObjections, hasFled } from "../common/withdrawal";
import { ACTION_KINDS } from "./areas/rules/map";
import { type Attempt, choiceArgs, type Choices, rollObjections } from "./dice-pool";
import { type Difficulty, fixedDifficulty } from "./rolling";
import { type Attribute, MAX_DICE } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { takeAction, willBeHeld } from "./take-action";
import { traitArgs } from "./traits";

/** One dialog submits every kind of roll, so they all take the same arguments, and each reads those that it needs. */
const rollArgs = v.object({
  actor: ref,
  targets: v.optional(v.pipe(v.array(ref), v.maxLength(MAX_TARGETS))),
  ...traitArgs,
  /** P1: a skill that the character does not have is rolled at 0, and not refused as a misspelling. */
  untrained: v.optional(v.boolean()),
  ...choiceArgs,
  /** The id or name of a weapon. */
  weapon: v.optional(shortText),
  /** A typed difficulty, which stands in for whatever the target or the map would give. */
  difficulty: v.optional(anyNumber),
  unaware: v.optional(v.boolean()),
  /** P24: the id of the Area that an area attack is aimed at. It counts only when there are no targets. */
  area: v.optional(ref),
  /** P26 */
  subdue: v.optional(v.boolean()),
  /** A plain roll that is not an action. */
  free: v.optional(v.boolean()),
  /** P6: the complications that affect a plain or opposed roll. */
  affected: v.optional(v.picklist(ACTION_KINDS)),
  /** The skill or attribute that resists an opposed roll. */
  resist: v.optional(shortText),
  /** P15: the kind of Stun that a maneuver causes. */
  cause: v.optional(v.picklist(["social", "mental"])),
  /** G2: the effect that a maneuver leaves. `checkedEffect` refuses a bad one by name. */
  effect: v.optional(v.custom<Partial<EffectData>>(() => true)),
});

export type RollArgs = v.InferOutput<typeof rollArgs>;

/** What a roll is up against, as the dialog previews it. */
export interface Opposition {
  difficulty?: Difficulty;
  /** The dice that roll against it. */
  opposed?: { dice: number; secret: string };
  damage?: { parts: Part[]; optional: OwnedModifier[]; targets: PoolCharacter[] };
  notes?: Text[];
  /** What would stop it if it landed now, such as a target out of reach. */
  objections?: Text[];
  /** What refuses it even if it is to be held in a clash. */
  targetObjections?: Text[];
}

type RollVariant = Omit<RollArgs, "actor">;

/** An input of the roll dialog that only some kinds of roll have. It is named after the argument that it sets. */
export type RollField = "target" | Exclude<keyof RollVariant, "targets" | "untrained" | keyof Choices>;

type Basics = Pick<
  Definition<PoolCharacter, RollArgs, RollArgs, "actor">,
  "kind" | "card" | "button" | "objections" | "targetKeys"
>;

interface RollDefinition extends Basics {
  /** Its name in the dialog's list. */
  label: string;
  fields: readonly RollField[];
  /** The attributes on offer, if it is rolled on the best of some. */
  attributes?: readonly Attribute[];
  needsTarget?: boolean;
  /** Narrows the targets to those whom it can help, who may include the character. */
  canHelp?(world: WorldReader, target: PoolCharacter, character: PoolCharacter): boolean;
  /** The key of the refusal for when there is nobody whom it can help. */
  nobodyToHelp?: string;
  /** P24: the sets of several targets that it could have with these arguments. */
  groups?(world: WorldReader, character: PoolCharacter, args: RollArgs, byGM: boolean): Iterable<string[]>;
  /** The arguments that its button starts with. */
  defaults?(character: PoolCharacter): RollVariant;
  /** Each weapon or trait that it could be rolled with. Left out, there are only its `defaults`. */
  variants?(character: PoolCharacter): RollVariant[];
  attempt(world: WorldReader, character: PoolCharacter, args: RollArgs): Attempt;
  opposition(world: WorldReader, character: PoolCharacter, args: RollArgs): Opposition;
  run(context: ActionContext, character: PoolCharacter, attempt: Attempt, args: RollArgs): void;
}

export type RollAction = Action<RollArgs> & Omit<RollDefinition, "run">;

export const isRoll = (action: Action): action is RollAction => "attempt" in action;

/** G4: no roll can be aimed at someone who has fled. */
export const fledTargetObjections = (world: WorldReader, { targets = [] }: RollArgs): Text[] =>
  targets
    .map((uuid) => world.findCharacter(uuid))
    .filter((each) => each !== undefined)
    .filter(hasFled)
    .flatMap(fledObjections);

/** An action whose target was deleted must still land, or it would hold up its clash for good. */
function landWithoutTarget(context: ActionContext, character: PoolCharacter, attempt: Attempt): void {
  context.title = text("PNP.Pool.Roll.Title", { who: mention(character), trait: attempt.trait.label });
  if (!takeAction(context, character, attempt)) return;
  context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Pool.Lost.TargetGone"));
}

function* targetsFor(
  roll: RollDefinition,
  world: WorldReader,
  character: PoolCharacter,
  args: RollArgs,
  byGM: boolean,
) {
  if (!roll.needsTarget) yield [];
  if (!roll.fields.includes("target")) return;
  for (const target of [...world.targetsOf(character, "pool", byGM), ...(roll.canHelp ? [character] : [])]) {
    if (!hasFled(target) && (roll.canHelp?.(world, target, character) ?? true)) yield [target.uuid];
  }
  yield* roll.groups?.(world, character, args, byGM) ?? [];
}

/** Each variant against each target, except where the rules object. In a clash, reach is checked only on landing. */
function* rollOptions(roll: RollDefinition, world: WorldReader, character: PoolCharacter, byGM: boolean) {
  for (const variant of roll.variants?.(character) ?? [roll.defaults?.(character) ?? {}]) {
    const args = { ...variant, actor: character.uuid };
    const attempt = roll.attempt(world, character, args);
    if (rollObjections(world, character, attempt).length) continue;
    const isHeld = willBeHeld(world, character, attempt);
    for (const targets of targetsFor(roll, world, character, args, byGM)) {
      const isInReach = () => !roll.opposition(world, character, { ...args, targets }).objections?.length;
      if (!targets.length || isHeld || isInReach()) yield { args: { ...variant, targets } };
    }
  }
}

/** Defines an action that is rolled from the roll dialog. */
export function defineRoll(roll: RollDefinition): RollAction {
  const action = characterAction("pool", {
    ...roll,
    args: rollArgs,
    options: (world, character, byGM) => rollOptions(roll, world, character, byGM),
    run(context, character, args) {
      // This refuses a bad difficulty before any dice are rolled.
      typedDifficulty(args);
      // It is kept, so that a held action can land after its skill or weapon has been deleted.
      const attempt = context.once("attempt", () => roll.attempt(context, character, args));
      const { targets = [] } = args;
      const aimedAt = context.once("aimed at", () => targets.filter((uuid) => context.read(uuid)));
      if (roll.fields.includes("target")) context.check(fledTargetObjections(context, args));
      const left = targets.filter((uuid) => !aimedAt.includes(uuid) || context.read(uuid));
      const landing = left.length === args.targets?.length ? args : { ...args, targets: left };
      if (targets.length && !left.length) landWithoutTarget(context, character, attempt);
      else roll.run(context, character, copyWith(attempt, { choices: args }), landing);
    },
  });
  return { ...roll, ...action };
}

export function typedDifficulty({ difficulty }: Pick<RollArgs, "difficulty">): Difficulty | undefined {
  if (difficulty === undefined || difficulty === null) return undefined;
  const value = wholeNumber(text("PNP.Term.Difficulty"), difficulty, 0, MAX_DICE);
  return fixedDifficulty(text("PNP.Pool.Part.Typed"), value);
}
