import * as v from "valibot";
import type { Action, ActionContext, Definition, Part, Strike, Text, WorldReader } from "../../engine";
import { anyNumber, characterAction, ref, Refusal, shortText, text, wholeNumber } from "../../engine";
import type { OwnedModifier } from "../common/modifiers";
import { ACTION_KINDS } from "./areas/rules/map";
import { type Attempt, choiceArgs, rollObjections } from "./dice-pool";
import { type Difficulty, fixedDifficulty } from "./rolling";
import { type Attribute, MAX_DICE } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { type RolledAction, takeAction, willBeHeld } from "./take-action";
import { traitArgs } from "./traits";

/** One dialog submits every kind of roll, so they all take the same arguments, and each reads those that it needs. */
const rollArgs = v.object({
  actor: ref,
  targets: v.optional(v.pipe(v.array(ref), v.maxLength(100))),
  ...traitArgs,
  ...choiceArgs,
  /** The id or name of a weapon. */
  weapon: v.optional(shortText),
  /** A typed difficulty, which stands in for whatever the target or the map would give. */
  difficulty: v.optional(anyNumber),
  unaware: v.optional(v.boolean()),
  /** A plain roll that is not an action. */
  free: v.optional(v.boolean()),
  /** P6: the complications that affect a plain or opposed roll. */
  affected: v.optional(v.picklist(ACTION_KINDS)),
  /** The skill or attribute that resists an opposed roll. */
  resist: v.optional(shortText),
  /** P15: the kind of Stun that a maneuver causes. */
  cause: v.optional(v.picklist(["social", "mental"])),
});

export type RollArgs = v.InferOutput<typeof rollArgs>;

/** What a roll is up against, as the dialog previews it. */
export interface Opposition {
  difficulty?: Difficulty;
  /** The dice that roll against it. */
  opposed?: { dice: number; secret: string };
  damage?: { parts: Part[]; optional: OwnedModifier[]; target?: PoolCharacter };
  notes?: Text[];
  /** What would refuse it if it landed now. */
  obstacles?: Text[];
}

/** The inputs of the roll dialog, besides those that every roll has. `plain` is "not an action" and its complications. */
export type RollField =
  "weapon" | "target" | "skill" | "attribute" | "difficulty" | "unaware" | "resist" | "cause" | "plain";

/** What the roll dialog needs to know of an action. */
interface RollDescription {
  /** Its name in the dialog's list. */
  label: string;
  fields: readonly RollField[];
  /** The attributes on offer, if it is rolled on the best of some. */
  attributes?: readonly Attribute[];
  /** Narrows the targets to those whom it can help. The character themselves is then among them. */
  helps?(world: WorldReader, target: PoolCharacter): boolean;
  attempt(world: WorldReader, character: PoolCharacter, args: RollArgs): Attempt;
  aim(world: WorldReader, character: PoolCharacter, args: RollArgs): Opposition;
  /** The arguments that its button starts with. */
  defaults?(character: PoolCharacter): RollChoice;
}

export type RollAction = Action<RollArgs> & RollDescription;

type RollChoice = Omit<RollArgs, "actor">;

interface RollDefinition
  extends
    RollDescription,
    Pick<Definition<PoolCharacter, RollArgs, RollArgs, "actor">, "kind" | "card" | "button" | "objections"> {
  /** Each weapon or trait that it could be rolled with. Left out, there are only its `defaults`. */
  choices?(character: PoolCharacter): RollChoice[];
  /** It makes no sense without a target. */
  needsTarget?: boolean;
  run(context: ActionContext, character: PoolCharacter, attempt: Attempt, args: RollArgs): void;
}

export const isRoll = (action: Action): action is RollAction => "attempt" in action;

/** An action whose target was deleted must still land, or it would hold up its clash for good. */
function landOnNobody(context: ActionContext, character: PoolCharacter, attempt: Attempt): void {
  context.title = text("PNP.Pool.Roll.Title", { who: { who: character.uuid }, trait: attempt.trait.label });
  if (!takeAction(context, character, attempt)) return;
  context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Pool.Lost.TargetGone"));
}

function* targetsFor(roll: RollDefinition, world: WorldReader, character: PoolCharacter, byGM: boolean) {
  if (!roll.needsTarget) yield [];
  if (!roll.fields.includes("target")) return;
  for (const target of [...world.targetsOf(character, "pool", byGM), ...(roll.helps ? [character] : [])]) {
    if (roll.helps?.(world, target) ?? true) yield [target.uuid];
  }
}

/** Each choice against each target, except where the rules object. In a clash, reach is checked only on landing. */
function* rollOptions(roll: RollDefinition, world: WorldReader, character: PoolCharacter, byGM: boolean) {
  for (const choice of roll.choices?.(character) ?? [roll.defaults?.(character) ?? {}]) {
    const args = { ...choice, actor: character.uuid };
    const attempt = roll.attempt(world, character, args);
    if (rollObjections(world, character, attempt).length) continue;
    const isHeld = willBeHeld(world, character, attempt);
    for (const targets of targetsFor(roll, world, character, byGM)) {
      const isInReach = () => !roll.aim(world, character, { ...args, targets }).obstacles?.length;
      if (!targets.length || isHeld || isInReach()) yield { args: { ...choice, targets } };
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
      typedDifficulty(args);
      // It is stored, so that the action can run again after its skill or weapon has been deleted.
      const attempt = context.once("attempt", () => roll.attempt(context, character, args));
      const { targets = [] } = args;
      const aimedAt = context.once("aimed at", () => targets.filter((uuid) => context.read(uuid)));
      if (aimedAt.some((uuid) => targets.includes(uuid) && !context.read(uuid)))
        landOnNobody(context, character, attempt);
      else roll.run(context, character, { ...attempt, choices: args }, args);
    },
  });
  return { ...roll, ...action };
}

export function targetOf(world: WorldReader, { targets = [] }: RollArgs): PoolCharacter | undefined {
  const [uuid, ...others] = new Set(targets);
  if (others.length) throw new Refusal("PNP.Pool.Refused.OneTarget", { count: others.length + 1 });
  return uuid === undefined ? undefined : world.character(uuid, "pool");
}

export function strikeAt(target: PoolCharacter | undefined, hit: boolean, weapon?: string): Strike {
  return { targets: target ? [target.uuid] : [], hit, weapon };
}

export function typedDifficulty({ difficulty }: RollArgs): Difficulty | undefined {
  if (difficulty === undefined || difficulty === null) return undefined;
  return fixedDifficulty(
    text("PNP.Pool.Part.Typed"),
    wholeNumber(text("PNP.Term.Difficulty"), difficulty, 0, MAX_DICE),
  );
}

/** Whether the action goes ahead. If it does so only because the GM says, the card still names what was in the way. */
export function isClear(context: ActionContext, action: RolledAction, obstacles: Text[]): boolean {
  if (!obstacles.every(({ key, args }) => action.allows(false, key, args))) return false;
  for (const obstacle of obstacles) context.note(obstacle, { warning: true });
  return true;
}
