import { compact } from "es-toolkit";
import { subjectsOf, text } from "../../engine";
import type { Exchange } from "../../referee/exchange";
import { type ExchangeView, outcomes, questionViews, view, type Viewer, withActor } from "../../referee/view";
import { gameOfExchange, isAbandoned, standingOffers } from "./contexts";
import { Presenter } from "./present";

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

function headerOf(exchange: Exchange, { title, subtitle, actor, cast }: ExchangeView) {
  const titles = compact([title && withActor(title, actor), subtitle]).map((each) =>
    new Presenter(cast).localize(each),
  );
  return { exchange: exchange.intent.id, game: gameOfExchange(exchange), title: titles.join(" · ") };
}

export function waitsOf(exchange: Exchange, viewer: Viewer): Wait[] {
  if (isAbandoned(exchange)) return [];
  const seen = view(exchange, viewer);
  const actor = seen.title || viewer.isGM ? subjectsOf(exchange.intent).actor : undefined;
  const waitFor = (answerer: string | null, presenter: Presenter) => {
    const heading = text("PNP.Waiting.For", { who: answerer ? { who: answerer } : text("PNP.Waiting.GM") });
    return { ...headerOf(exchange, seen), actor, answerer, heading: presenter.localize(heading) };
  };
  if (seen.state === "proposed") return [{ ...waitFor(null, new Presenter(seen.cast)), mayAnswer: viewer.isGM }];
  return questionViews(exchange, seen, viewer).flatMap(({ cast, questions }) => {
    const presenter = new Presenter(cast);
    return questions.map((question) => ({
      ...waitFor(question.who, presenter),
      key: question.key,
      mayAnswer: question.options.length > 0,
      question: presenter.question(question),
    }));
  });
}

/** What a card offers a viewer to do next, such as a survival roll. `who` is like a Wait's `answerer`. */
export function offersOf(exchange: Exchange, viewer: Viewer) {
  const seen = view(exchange, viewer);
  const presenter = new Presenter(seen.cast);
  const standing = seen.state === "settled" ? standingOffers(exchange) : [];
  const lines = seen.lines.flatMap((line) => (line.type === "offer" && standing.includes(line) ? line : []));
  return {
    ...headerOf(exchange, seen),
    outcomes: outcomes(seen).map((words) => presenter.localize(words)),
    offers: lines
      .filter(({ optional }) => !optional)
      .map((line) => ({
        who: line.who,
        about: subjectsOf(line).actor,
        index: exchange.lines.indexOf(line),
        label: presenter.localize(line.label),
      })),
  };
}
