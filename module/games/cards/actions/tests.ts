import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { anyNumber, ref } from "../../../engine/intent";
import type { Part, Pull } from "../../../engine/lines";
import { Refusal } from "../../../engine/refusal";
import { mention, text, type Text } from "../../../engine/text";
import type { CardCharacter } from "../../../engine/world";
import { addRepullOdds, columnName, part, pullCard, type PullRequest, showPulls } from "../pulls";
import { COLUMNS } from "../rules/deck";
import { checkedBumps, contest as settle } from "../rules/ladder";
import { MAX_AID } from "../schema/actor";
import { setConditions } from "../status";
import { beginAction, finishAction } from "../take-turn";

export const pullArgs = {
  actor: ref,
  /** C3, C11: bumps for circumstance or description. */
  bumps: v.optional(anyNumber, 0),
  ticks: v.optional(v.pipe(v.array(ref), v.maxLength(200))),
};

const column = v.picklist(COLUMNS);
const oneTarget = v.strictTuple([ref]);

export const statedBumps = (bumps: unknown): Part[] => part("PNP.Cards.Bump.Stated", checkedBumps(bumps));

/** C4: pulls, shows the card, and says whether the test is passed. */
export function passesTest(context: ActionContext, character: CardCharacter, request: PullRequest): boolean {
  const pull = pullCard(context, character, request);
  showPulls(context, [pull]);
  return pull.result.value > 0;
}

/** C4: the margin of `pull` over the result that opposes it. It is 0 for a loss, and the GM can overrule it. */
export function marginOver(context: ActionContext, key: string, result: number, against: number | null) {
  const parts = [{ label: text("PNP.Cards.Steps"), value: settle(result, against).margin }];
  return context.figure(`margin ${key}`, text("PNP.Cards.Margin"), parts, { max: 20 });
}

/** C4: shows a contest against the best of `others`, and gives the margin that `pull` wins by, or 0. */
export function contestMargin(context: ActionContext, pull: Pull, others: Pull[]): number {
  showPulls(context, [pull, ...others]);
  const best = others.length ? Math.max(...others.map(({ result }) => result.value)) : null;
  const figure = marginOver(context, pull.key, pull.result.value, best);
  if (figure.value || figure.computed) context.show({ type: "figure", figure });
  return figure.value;
}

export function showPassed(context: ActionContext, passed: boolean, detail?: Text): void {
  context.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Passed" : "PNP.Cards.Failed"), detail);
}

export function otherThan(context: ActionContext, actor: CardCharacter, uuid: string): CardCharacter {
  if (uuid === actor.uuid) throw new Refusal("PNP.Cards.Refused.Self", { who: mention(actor) });
  return context.character(uuid, "cards");
}

/** C4: a test. It takes no turn, and needs no GM. */
export const pull = defineAction({
  kind: "cards.pull",
  by: "owner",
  card: "plain",
  args: v.object({ ...pullArgs, column }),
  run(context, { actor, column, bumps, ticks }) {
    const character = context.character(actor, "cards");
    context.title = text("PNP.Cards.Test", { column: columnName(column) });
    const request = { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts: statedBumps(bumps) };
    showPassed(context, passesTest(context, character, request));
    addRepullOdds(context);
  },
});

/** C4. The other side pulls in the same column, unless `against` names another. */
export const contest = defineAction({
  kind: "cards.contest",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, column, against: v.optional(column), targets: oneTarget }),
  run(context, { actor, column, against = column, bumps, ticks, targets }) {
    const character = context.character(actor, "cards");
    const other = otherThan(context, character, targets[0]);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Contest", { column: columnName(column) });
    context.subtitle = text("PNP.Cards.Against", { who: mention(other) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const won = contestMargin(
      context,
      pullCard(context, character, { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts }),
      [pullCard(context, other, { key: "other", label: text("PNP.Cards.Opposes"), column: against })],
    );
    const detail = text(won ? "PNP.Cards.Prevails" : "PNP.Cards.HoldsOut", { who: mention(won ? character : other) });
    context.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Won" : "PNP.Cards.Lost"), detail);
    addRepullOdds(context);
    finishAction(context, character, turn);
  },
});

/** C11 */
export const aid = defineAction({
  kind: "cards.aid",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, column, targets: oneTarget }),
  run(context, { actor, column, bumps, ticks, targets }) {
    const character = context.character(actor, "cards");
    const ally = otherThan(context, character, targets[0]);
    const request = { key: "pull", label: text("PNP.Cards.Aid.Name"), column, ticks, parts: statedBumps(bumps) };
    context.title = text("PNP.Cards.Aid.Title", { who: mention(ally) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const passed = passesTest(context, character, request);
    if (passed) setConditions(context, ally, { aided: Math.min(MAX_AID, ally.system.conditions.aided + 1) });
    showPassed(context, passed, passed ? text("PNP.Cards.Aid.Gains", { who: mention(ally) }) : undefined);
    addRepullOdds(context);
    finishAction(context, character, turn);
  },
});
