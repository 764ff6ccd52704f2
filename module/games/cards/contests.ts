import * as v from "valibot";
import type { ActionContext, Column, Figure, Part, Text, WorldReader } from "../../engine";
import { anyNumber, mention, part, ref, Refusal, text } from "../../engine";
import { fledObjections, hasFled } from "../common/withdrawal";
import { pullCard, type PullRequest, showPulls } from "./pulls";
import { checkedBumps, contest } from "./rules/ladder";
import type { CardCharacter } from "./schema/actor";

export const pullArgs = v.object({
  actor: ref,
  /** C3, C11: bumps for circumstance or description. */
  bumps: v.optional(anyNumber, 0),
  ticks: v.optional(v.pipe(v.array(ref), v.maxLength(200))),
});

export const enteredBumps = (bumps: unknown): Part[] => part("PNP.Cards.Bump.Stated", checkedBumps(bumps));

/** The pull of the character who acts. Call it before any interruption, so that bad bumps are refused at once. */
export function ownPull({ bumps, ticks }: v.InferOutput<typeof pullArgs>, column: Column, label = "PNP.Cards.Pull") {
  return { key: "pull", label: text(label), column, ticks, parts: enteredBumps(bumps), isAction: true };
}

/** C4: pulls, shows the card, and says whether the test is passed. */
export function passesTest(context: ActionContext, character: CardCharacter, request: PullRequest): boolean {
  const pull = pullCard(context, character, request);
  showPulls(context, [pull]);
  return contest(pull.result.value).won;
}

/** C4: a margin as a number that the GM can overrule. It is 0 for a loss. */
export function marginFigure(context: ActionContext, key: string, margin: number): Figure {
  const parts = [{ label: text("PNP.Cards.Steps"), value: margin }];
  return context.figure(`margin ${key}`, text("PNP.Cards.Margin"), parts, { max: 20 });
}

/** C4: plays a contest against the best pull of the `opponents`. Gives the margin that the character wins by, or 0. */
export function playContest(
  context: ActionContext,
  character: CardCharacter,
  request: PullRequest,
  opponents: { uuid: string; key: string; label?: Text; column?: Column }[],
): number {
  const pull = pullCard(context, character, request);
  const others = opponents.map(({ uuid, key, label = text("PNP.Cards.Opposes"), column = request.column }) =>
    pullCard(context, context.character(uuid, "cards"), { key, label, column }),
  );
  showPulls(context, [pull, ...others]);
  const best = others.length ? Math.max(...others.map(({ result }) => result.value)) : null;
  const figure = marginFigure(context, pull.key, contest(pull.result.value, best).margin);
  if (figure.value || figure.computed) context.show({ type: "figure", figure });
  return figure.value;
}

export function showPassed(context: ActionContext, passed: boolean, detail?: Text): void {
  context.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Passed" : "PNP.Cards.Failed"), detail);
}

/** G4: someone who has fled is not offered as a target. */
export const isPresent = (character: CardCharacter): boolean => !hasFled(character);

/** Those whom a character could contest, aid or cover. */
export const othersPresent = (world: WorldReader, character: CardCharacter, byGM: boolean): CardCharacter[] =>
  world.targetsOf(character, "cards", byGM).filter(isPresent);

/** The one whom a contest, aid or cover names. Whether they have fled is checked only as the action begins. */
export function requirePresent(context: ActionContext, actor: CardCharacter, uuid: string): CardCharacter {
  const other = requireOther(context, actor, uuid);
  context.once("present", () => context.check(fledObjections(other)));
  return other;
}

export function requireOther(context: ActionContext, actor: CardCharacter, uuid: string): CardCharacter {
  if (uuid === actor.uuid) throw new Refusal("PNP.Cards.Refused.Self", { who: mention(actor) });
  return context.character(uuid, "cards");
}
