import * as v from "valibot";
import { MAX_AID } from "../schema/actor";
import { COLUMNS } from "../rules/deck";
import { checkedBumps, contest as settle } from "../rules/ladder";
import { Refusal } from "../../../engine/refusal";
import { named, type Text, text } from "../../../engine/text";
import { anyNumber, ref } from "../../../engine/intent";
import type { Part, Pull } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { CardCharacter } from "../../../engine/world";
import { beginAction, finishAction } from "../take-turn";
import { columnName, part, priceRepulls, pullCard, type PullRequest, showPulls } from "../pulls";
import { setConditions } from "../status";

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
export function passesTest(play: Play, character: CardCharacter, request: PullRequest): boolean {
  const pull = pullCard(play, character, request);
  showPulls(play, [pull]);
  return pull.result.value > 0;
}

/** C4: the margin of `pull` over the result that opposes it. It is 0 for a loss, and the GM can overrule it. */
export function marginOver(play: Play, key: string, result: number, against: number | null) {
  const parts = [{ label: text("PNP.Cards.Steps"), value: settle(result, against).margin }];
  return play.figure(`margin ${key}`, text("PNP.Cards.Margin"), parts, { max: 20 });
}

/** C4: shows a contest against the best of `others`, and gives the margin that `pull` wins by, or 0. */
export function contestMargin(play: Play, pull: Pull, others: Pull[]): number {
  showPulls(play, [pull, ...others]);
  const best = others.length ? Math.max(...others.map(({ result }) => result.value)) : null;
  const figure = marginOver(play, pull.key, pull.result.value, best);
  if (figure.value || figure.computed) play.show({ type: "figure", figure });
  return figure.value;
}

export function showPassed(play: Play, passed: boolean, detail?: Text): void {
  play.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Passed" : "PNP.Cards.Failed"), detail);
}

export function otherThan(play: Play, actor: CardCharacter, uuid: string): CardCharacter {
  if (uuid === actor.uuid) throw new Refusal("PNP.Cards.Refused.Self", { who: named(actor) });
  return play.character(uuid, "cards");
}

/** C4: a test. It takes no turn, and needs no GM. */
export const pull = procedure({
  kind: "cards.pull",
  by: "owner",
  card: "plain",
  args: v.object({ ...pullArgs, column }),
  run(play, { actor, column, bumps, ticks }) {
    const character = play.character(actor, "cards");
    play.title = text("PNP.Cards.Test", { column: columnName(column) });
    const request = { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts: statedBumps(bumps) };
    showPassed(play, passesTest(play, character, request));
    priceRepulls(play);
  },
});

/** C4. The other side pulls in the same column, unless `against` names another. */
export const contest = procedure({
  kind: "cards.contest",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, column, against: v.optional(column), targets: oneTarget }),
  run(play, { actor, column, against = column, bumps, ticks, targets }) {
    const character = play.character(actor, "cards");
    const other = otherThan(play, character, targets[0]);
    const parts = statedBumps(bumps);
    play.title = text("PNP.Cards.Contest", { column: columnName(column) });
    play.subtitle = text("PNP.Cards.Against", { who: named(other) });
    const moment = beginAction(play, character, { targets });
    if (!moment) return;
    const won = contestMargin(
      play,
      pullCard(play, character, { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts }),
      [pullCard(play, other, { key: "other", label: text("PNP.Cards.Opposes"), column: against })],
    );
    const detail = text(won ? "PNP.Cards.Prevails" : "PNP.Cards.HoldsOut", { who: named(won ? character : other) });
    play.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Won" : "PNP.Cards.Lost"), detail);
    priceRepulls(play);
    finishAction(play, character, moment);
  },
});

/** C11 */
export const aid = procedure({
  kind: "cards.aid",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, column, targets: oneTarget }),
  run(play, { actor, column, bumps, ticks, targets }) {
    const character = play.character(actor, "cards");
    const ally = otherThan(play, character, targets[0]);
    const request = { key: "pull", label: text("PNP.Cards.Aid.Name"), column, ticks, parts: statedBumps(bumps) };
    play.title = text("PNP.Cards.Aid.Title", { who: named(ally) });
    const moment = beginAction(play, character, { targets });
    if (!moment) return;
    const passed = passesTest(play, character, request);
    if (passed) setConditions(play, ally, { aided: Math.min(MAX_AID, ally.system.conditions.aided + 1) });
    showPassed(play, passed, passed ? text("PNP.Cards.Aid.Gains", { who: named(ally) }) : undefined);
    priceRepulls(play);
    finishAction(play, character, moment);
  },
});
