import { compact } from "es-toolkit";
import { pullsIn, subjectsOf, text, type TextArg, type World } from "../engine";
import { inEnglish } from "./english";
import type { PlayedAction } from "./fast-host";

/** An action as one line: who did what, who repulled, and what came of it. */
function lineOf(played: PlayedAction, world: World): string {
  const { action, record, title, subtitle } = played;
  if (!title || title.key === "PNP.Card.Untitled") return "";
  const say = (words: TextArg | undefined) => (words ? inEnglish(words, world) : "");
  const { actor } = subjectsOf(played);
  const [who, what] = [say(actor && { who: actor }), compact([say(title), say(subtitle)]).join(", ")];
  const heading = who && action.card !== "step" && !what.startsWith(who) ? `${who}: ${what}` : what;
  const repulls = pullsIn(record.lines).flatMap((pull) =>
    pull.replaced ? text("PNP.Sim.Log.Repull", { who: { who: pull.who } }) : [],
  );
  const outcomes = record.lines.flatMap((line) => (line.type === "outcome" ? [line.text, line.detail] : []));
  const sentences = compact([heading, ...[...repulls, ...outcomes].map(say)]);
  return sentences.map((each) => (/[.!?]$/.test(each) ? each : `${each}.`)).join(" ");
}

/** The story of a fight. A repull or a late clash rewrites the actions that it changes, as it does the cards in chat. */
export class FightLog {
  readonly #actions = new Map<string, PlayedAction>();

  /** Takes in what a host holds after an intent. `before` has the ids that it held until then. */
  update(before: readonly string[], actions: ReadonlyMap<string, PlayedAction>): void {
    for (const id of before) if (!actions.has(id)) this.#actions.delete(id);
    for (const [id, played] of actions) this.#actions.set(id, played);
  }

  /** An id begins with the number of the intent that led to it. The note of a round that was never played is left out. */
  lines(world: World, rounds: number): string[] {
    const inOrder = [...this.#actions].sort(([a], [b]) => parseInt(a) - parseInt(b)).map(([, played]) => played);
    const told = inOrder.filter(({ title }) => Number(title?.args?.round ?? 0) <= rounds);
    return compact(told.map((played) => lineOf(played, world)));
  }
}
