// An example fight, round by round, in the viewer's language.
import { text, type TextArg } from "../../engine";
import { needsName, type StoryLine } from "../../sim/fight-log";

export interface Teller {
  say: (words: TextArg) => string;
  /** The picture and the side of a character. */
  lookOf: (uuid: string) => object | undefined;
}

function lineView(line: StoryLine, { say, lookOf }: Teller) {
  const { actor, isStep, title, subtitle, results } = line;
  return {
    ...lookOf(actor),
    isStep,
    title: say(needsName(line, say) ? text("PNP.Forecast.Story.Named", { who: { who: actor }, title }) : title),
    subtitle: subtitle && say(subtitle),
    results: results.map(({ text, detail, tone }) => ({ text: say(text), detail: detail && say(detail), tone })),
  };
}

/** `round` is the one that the fight was in, or 0 if it had not begun. */
export function storyView(story: StoryLine[], round: number, teller: Teller) {
  const rounds = [{ round, lines: [] as object[] }];
  for (const line of story) {
    if (line.round) rounds.push({ round: line.round, lines: [] });
    if (!line.round || line.results.length) rounds.at(-1)?.lines.push(lineView(line, teller));
  }
  return rounds.filter(({ lines }) => lines.length);
}
