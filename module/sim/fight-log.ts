import { compact } from "es-toolkit";
import { pullsIn, subjectsOf, type Text, text, type TextArg, type Tone, type World } from "../engine";
import { inEnglish } from "./english";
import type { PlayedAction } from "./fast-host";

/** One action of a fight, in no language yet. */
export interface StoryLine {
  /** The uuid of whoever took it. Blank for the GM's own. */
  actor: string;
  /** It is only bookkeeping, such as the start of a round. */
  isStep: boolean;
  /** The number of the round that it begins, or else 0. */
  round: number;
  title: Text;
  subtitle: Text | undefined;
  /** Who repulled, and what came of it. */
  results: { text: Text; detail?: Text | undefined; tone: Tone }[];
}

function storyLineOf(played: PlayedAction): StoryLine | never[] {
  const { action, record, title, subtitle } = played;
  if (!title || title.key === "PNP.Card.Untitled") return [];
  const repulls = pullsIn(record.lines).flatMap(({ replaced, who }) =>
    replaced ? { text: text("PNP.Sim.Log.Repull", { who: { who } }), tone: "plain" as const } : [],
  );
  const outcomes = record.lines.flatMap((line) =>
    line.type === "outcome" ? { text: line.text, detail: line.detail, tone: line.tone } : [],
  );
  const [actor, round] = [subjectsOf(played).actor ?? "", Number(title.args?.round ?? 0)];
  return { actor, isStep: action.card === "step", round, title, subtitle, results: [...repulls, ...outcomes] };
}

/** Whether a line's title leaves it unsaid who acts. `say` puts words into the reader's language. */
export function needsName({ actor, isStep, title }: StoryLine, say: (words: TextArg) => string): boolean {
  return actor !== "" && !isStep && !say(title).startsWith(say({ who: actor }));
}

function englishLine(line: StoryLine, world: World): string {
  const say = (words: TextArg | undefined) => (words ? inEnglish(words, world) : "");
  const what = compact([say(line.title), say(line.subtitle)]).join(", ");
  const heading = needsName(line, say) ? `${say({ who: line.actor })}: ${what}` : what;
  const sentences = compact([heading, ...line.results.flatMap((result) => [say(result.text), say(result.detail)])]);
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
  story(lastRound: number): StoryLine[] {
    const inOrder = [...this.#actions].sort(([a], [b]) => parseInt(a) - parseInt(b));
    return inOrder.flatMap(([, played]) => storyLineOf(played)).filter(({ round }) => round <= lastRound);
  }

  /** The story in English. */
  lines(world: World, lastRound: number): string[] {
    return this.story(lastRound).map((line) => englishLine(line, world));
  }
}
