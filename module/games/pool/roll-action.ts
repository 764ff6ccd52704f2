import * as v from "valibot";
import { type Action, defineAction } from "../../engine/action";
import type { ActionContext } from "../../engine/action-context";
import { anyNumber, ref, shortText } from "../../engine/intent";
import type { Part, Strike } from "../../engine/lines";
import { Refusal, wholeNumber } from "../../engine/refusal";
import { type Text, text } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import type { OwnedModifier } from "../common/modifiers";
import { type Distance, distance } from "./areas/distance";
import { ACTION_KINDS } from "./areas/rules/map";
import { type Attempt, choiceArgs } from "./dice-pool";
import { difficultyFigure } from "./rolling";
import { MAX_DICE } from "./rules/dice";
import { type RolledAction, takeAction } from "./take-action";
import { traitArgs } from "./traits";

/** One dialog states every kind of roll, so they all take the same arguments, and each reads those that it needs. */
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

/** A number to meet. With `secret`, it is that character's rating. */
export interface Difficulty {
  label: Text;
  parts: Part[];
  secret?: string;
}

/** What a roll is up against, as the dialog foresees it. */
export interface Opposition {
  difficulty?: Difficulty;
  /** The dice that roll against it. */
  opposed?: { dice: number; secret: string };
  damage?: { parts: Part[]; optional: OwnedModifier[]; target?: PoolCharacter };
  notes?: Text[];
  /** What would refuse it if it landed now. */
  obstacles?: Text[];
}

/** Something that a character rolls for from the roll dialog. */
export interface RollAction extends Action<RollArgs> {
  attempt: (world: WorldReader, character: PoolCharacter, args: RollArgs) => Attempt;
  aim: (world: WorldReader, character: PoolCharacter, args: RollArgs) => Opposition;
}

/** An action whose target was deleted must still land, or it would hold up its clash for good. */
function landOnNobody(context: ActionContext, character: PoolCharacter, attempt: Attempt): void {
  context.title = text("PNP.Pool.Roll.Title", { who: { who: character.uuid }, trait: attempt.trait.label });
  if (!takeAction(context, character, attempt)) return;
  context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Pool.Lost.TargetGone"));
}

export function defineRoll(
  definition: Pick<RollAction, "kind" | "card" | "attempt" | "aim"> & {
    run(context: ActionContext, character: PoolCharacter, attempt: Attempt, args: RollArgs): void;
  },
): RollAction {
  const { kind, card, attempt, aim } = definition;
  const run = (context: ActionContext, args: RollArgs) => {
    const character = context.character(args.actor, "pool");
    typedDifficulty(args);
    // Kept, so that the card can still be worked out when its skill or weapon is gone.
    const kept = context.once("attempt", () => attempt(context, character, args));
    const { targets = [] } = args;
    const aimedAt = context.once("aimed at", () => targets.filter((uuid) => context.read(uuid)));
    if (aimedAt.some((uuid) => targets.includes(uuid) && !context.read(uuid))) landOnNobody(context, character, kept);
    else definition.run(context, character, { ...kept, choices: args }, args);
  };
  return { ...defineAction({ kind, by: "owner", card, args: rollArgs, run }), attempt, aim };
}

export function targetOf(world: WorldReader, { targets = [] }: RollArgs): PoolCharacter | undefined {
  const [uuid, ...others] = new Set(targets);
  if (others.length) throw new Refusal("PNP.Pool.Refused.OneTarget", { count: others.length + 1 });
  return uuid === undefined ? undefined : world.character(uuid, "pool");
}

export function strikeAt(target: PoolCharacter | undefined, hit: boolean, weapon?: string): Strike {
  return { targets: target ? [target.uuid] : [], hit, weapon };
}

export const fixedDifficulty = (label: Text, value: number): Difficulty => ({
  label: text("PNP.Term.Difficulty"),
  parts: [{ label, value }],
});

/** P3, P18, P23: what a roll needs when nothing says otherwise. */
export const BASIC_DIFFICULTY = fixedDifficulty(text("PNP.Pool.Part.Basic"), 1);

export function typedDifficulty({ difficulty }: RollArgs): Difficulty | undefined {
  if (difficulty === undefined || difficulty === null) return undefined;
  return fixedDifficulty(
    text("PNP.Pool.Part.Typed"),
    wholeNumber(text("PNP.Term.Difficulty"), difficulty, 0, MAX_DICE),
  );
}

export const figureOf = (context: ActionContext, { label, parts, secret }: Difficulty, key = "difficulty") =>
  difficultyFigure(context, key, label, parts, secret);

/** How far a target was when the action landed on them, wherever the two have gone since. */
export function distanceOnLanding(context: ActionContext, from: PoolCharacter, to: PoolCharacter): Distance {
  return context.once(`distance ${to.uuid}`, () => distance(context, from, to));
}

/** Whether the action goes ahead. If it does so only because the GM says, the card still names what was in the way. */
export function isClear(context: ActionContext, action: RolledAction, obstacles: Text[]): boolean {
  if (!obstacles.every(({ key, args }) => action.allows(false, key, args))) return false;
  for (const obstacle of obstacles) context.note(obstacle, { warning: true });
  return true;
}
