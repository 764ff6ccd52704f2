import { preferences } from "../../data/settings";
import { subjectsOf, text } from "../../engine";
import type { Exchange } from "../../referee/exchange";
import { type ExchangeView, outcomes, questionViews, view, type Viewer, withActor } from "../../referee/view";
import { gameOfExchange, isAbandoned } from "./contexts";
import { NO_PERMISSIONS, Presenter } from "./present";

/** One thing that an exchange waits for, as one viewer may know it. The `pnp-wait` partial draws it. */
export interface Wait {
  exchange: string;
  game: string;
  /** The key of the question. With none, the exchange waits for the GM's Apply. */
  key?: string;
  /** Who acted, if the viewer may know, and whose owners must answer. Null stands for the GM alone. */
  actor: string | undefined;
  answerer: string | null;
  mayAnswer: boolean;
  title: string;
  heading: string;
  question?: object;
}

function titleOf({ title, subtitle, actor }: ExchangeView, presenter: Presenter): string {
  return [title && withActor(title, actor), subtitle]
    .flatMap((words) => (words ? presenter.localize(words) : []))
    .join(" · ");
}

export function waitsOf(exchange: Exchange, viewer: Viewer): Wait[] {
  if (isAbandoned(exchange)) return [];
  const seen = view(exchange, viewer);
  const abilities = { ...NO_PERMISSIONS, showOdds: preferences().showOdds };
  const waitFor = (answerer: string | null, presenter: Presenter) => ({
    exchange: exchange.intent.id,
    game: gameOfExchange(exchange),
    actor: seen.title || viewer.isGM ? subjectsOf(exchange.intent).actor : undefined,
    answerer,
    title: titleOf(seen, presenter),
    heading: presenter.localize(
      text("PNP.Waiting.For", { who: answerer ? { who: answerer } : text("PNP.Waiting.GM") }),
    ),
  });
  if (seen.state === "proposed") return [{ ...waitFor(null, new Presenter(seen.cast)), mayAnswer: viewer.isGM }];
  return questionViews(exchange, seen, viewer).flatMap(({ cast, questions }) => {
    const presenter = new Presenter(cast, abilities);
    return questions.map((question) => ({
      ...waitFor(question.who, presenter),
      key: question.key,
      mayAnswer: question.options.length > 0,
      question: presenter.question(question),
    }));
  });
}

/** What a card offers a viewer to do next, such as a survival roll. `who` is as a Wait's `answerer`. */
export function offersOf(exchange: Exchange, viewer: Viewer) {
  const seen = view(exchange, viewer);
  const presenter = new Presenter(seen.cast);
  const lines = seen.state === "settled" ? seen.lines.filter((line) => line.type === "offer") : [];
  return {
    exchange: exchange.intent.id,
    game: gameOfExchange(exchange),
    title: titleOf(seen, presenter),
    outcomes: outcomes(seen).map((words) => presenter.localize(words)),
    offers: lines.map((line) => ({
      who: line.who,
      about: subjectsOf(line).actor,
      index: exchange.lines.indexOf(line),
      label: presenter.localize(line.label),
    })),
  };
}
