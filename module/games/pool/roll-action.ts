import * as v from "valibot";
import { ACTION_KINDS } from "./areas/rules/map";
import { MAX_DICE } from "./rules/dice";
import { Refusal, wholeNumber } from "../../engine/refusal";
import { type Text, text } from "../../engine/text";
import { type Distance, distance } from "./areas/distance";
import { anyNumber, ref, shortText } from "../../engine/intent";
import type { Part, Strike } from "../../engine/lines";
import type { Play } from "../../engine/action-context";
import { procedure, type Procedure } from "../../engine/action";
import type { Stage } from "../../engine/world-reader";
import type { PoolCharacter } from "../../engine/world";
import type { OwnedModifier } from "../common/modifiers";
import { type Action, takeAction } from "./take-action";
import { difficultyFigure } from "./rolling";
import { type Attempt, choiceArgs } from "./dice-pool";
import { traitArgs } from "./traits";

/** One dialog states every kind of roll, so they all take the same arguments, and each reads those that it needs. */
const deedArgs = v.object({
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

export type DeedArgs = v.InferOutput<typeof deedArgs>;

/** A number to meet. With `secret`, it is that character's rating. */
export interface Mark {
  label: Text;
  parts: Part[];
  secret?: string;
}

/** What a roll is up against, as the dialog foresees it. */
export interface Aim {
  difficulty?: Mark;
  /** The dice that roll against it. */
  opposed?: { dice: number; secret: string };
  damage?: { parts: Part[]; optional: OwnedModifier[]; target?: PoolCharacter };
  notes?: Text[];
  /** What would refuse it if it landed now. */
  obstacles?: Text[];
}

/** Something that a character rolls for from the roll dialog. */
export interface Deed extends Procedure<DeedArgs> {
  attempt: (stage: Stage, character: PoolCharacter, args: DeedArgs) => Attempt;
  aim: (stage: Stage, character: PoolCharacter, args: DeedArgs) => Aim;
}

/** An action whose target was deleted must still land, or it would hold up its clash for good. */
function landOnNobody(play: Play, character: PoolCharacter, attempt: Attempt): void {
  play.title = text("PNP.Pool.Roll.Title", { who: { who: character.uuid }, trait: attempt.trait.label });
  if (!takeAction(play, character, attempt)) return;
  play.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Pool.Lost.TargetGone"));
}

export function deed(
  definition: Pick<Deed, "kind" | "card" | "attempt" | "aim"> & {
    run(play: Play, character: PoolCharacter, attempt: Attempt, args: DeedArgs): void;
  },
): Deed {
  const { kind, card, attempt, aim } = definition;
  const run = (play: Play, args: DeedArgs) => {
    const character = play.character(args.actor, "pool");
    typedDifficulty(args);
    // Kept, so that the card can still be worked out when its skill or weapon is gone.
    const kept = play.once("attempt", () => attempt(play, character, args));
    const { targets = [] } = args;
    const aimedAt = play.once("aimed at", () => targets.filter((uuid) => play.read(uuid)));
    if (aimedAt.some((uuid) => targets.includes(uuid) && !play.read(uuid))) landOnNobody(play, character, kept);
    else definition.run(play, character, { ...kept, choices: args }, args);
  };
  return { ...procedure({ kind, by: "owner", card, args: deedArgs, run }), attempt, aim };
}

export function targetOf(stage: Stage, { targets = [] }: DeedArgs): PoolCharacter | undefined {
  const [uuid, ...others] = new Set(targets);
  if (others.length) throw new Refusal("PNP.Pool.Refused.OneTarget", { count: others.length + 1 });
  return uuid === undefined ? undefined : stage.character(uuid, "pool");
}

export function strikeAt(target: PoolCharacter | undefined, hit: boolean, weapon?: string): Strike {
  return { targets: target ? [target.uuid] : [], hit, weapon };
}

export const flatMark = (label: Text, value: number): Mark => ({
  label: text("PNP.Term.Difficulty"),
  parts: [{ label, value }],
});

/** P3, P18, P23: what a roll needs when nothing says otherwise. */
export const BASIC = flatMark(text("PNP.Pool.Part.Basic"), 1);

export function typedDifficulty({ difficulty }: DeedArgs): Mark | undefined {
  if (difficulty === undefined || difficulty === null) return undefined;
  return flatMark(text("PNP.Pool.Part.Typed"), wholeNumber(text("PNP.Term.Difficulty"), difficulty, 0, MAX_DICE));
}

export const markFigure = (play: Play, { label, parts, secret }: Mark, key = "difficulty") =>
  difficultyFigure(play, key, label, parts, secret);

/** How far a target was when the action landed on them, wherever the two have gone since. */
export function distanceOnLanding(play: Play, from: PoolCharacter, to: PoolCharacter): Distance {
  return play.once(`distance ${to.uuid}`, () => distance(play, from, to));
}

/** Whether the action goes ahead. If it does so only because the GM says, the card still names what was in the way. */
export function isClear(play: Play, action: Action, obstacles: Text[]): boolean {
  if (!obstacles.every(({ key, args }) => action.allows(false, key, args))) return false;
  for (const obstacle of obstacles) play.note(obstacle, { warning: true });
  return true;
}
