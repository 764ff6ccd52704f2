// All secrecy rests on this file. Every client has every exchange in full, so templates get only what `view` returns.
import type { Figure, Line, Part, Pull, Question, Text } from "../engine";
import { GM_ONLY, mentions, pullsIn, subjectsOf, text } from "../engine";
import { type Exchange, exchangesIn } from "./exchange";

/** The user behind an intent. */
export interface Sender {
  id: string;
  isGM: boolean;
  owns(character: string): boolean;
  /** They are in the present audience of this exchange's message. */
  mayRead(exchange: Exchange): boolean;
}

/** The user for whom a card is drawn. */
export interface Viewer extends Sender {
  /** They may see this character's ratings and deck. */
  knows(character: string): boolean;
  /** Whether the character is hidden now, or undefined if they are gone. */
  isHidden(character: string): boolean | undefined;
}

export interface ExchangeView {
  state: Exchange["state"];
  /** Null when the exchange is private, and the viewer is outside it. */
  title: Text | null;
  subtitle?: Text;
  whichFight?: Text;
  actor?: string;
  /** By uuid. Someone who is hidden from this viewer has no name or picture. */
  cast: Map<string, { name: string | null; img: string | null; gone: boolean }>;
  lines: Line[];
  /** Those that the viewer cannot answer have no options. */
  questions: Question[];
}

type QuestionView = Pick<ExchangeView, "cast" | "questions">;

/** Stands for all the parts of a sum that the viewer may not know. */
export const WITHHELD: Part = { label: { key: "PNP.Card.Withheld" }, value: 0 };

/** Away from its portrait, a title such as "Attack: Rapier" must say whose it is. */
export function withActor(title: Text, actor: string | undefined): Text {
  return !actor || mentions(title).includes(actor) ? title : text("PNP.Card.Listed", { title, who: { who: actor } });
}

/** How a GM's list names a card. */
export function listedAs(exchange: Exchange, viewer: Sender): Text {
  if (!viewer.mayRead(exchange)) return text("PNP.Card.Private");
  return withActor(exchange.title, subjectsOf(exchange.intent).actor);
}

export function mayAnswer(who: string | null, viewer: Viewer): boolean {
  return viewer.isGM || (who !== null && viewer.owns(who));
}

/** Whoever was hidden when the card was resolved stays hidden, so that deleting a token or fight reveals nobody. */
function castFor(exchange: Exchange, viewer: Viewer): ExchangeView["cast"] {
  return new Map(
    exchange.cast.map(({ uuid, name, img, hidden }) => {
      const now = viewer.isHidden(uuid);
      const isMasked = (hidden || now) && !mayAnswer(uuid, viewer);
      return [uuid, { name: isMasked ? null : name, img: isMasked ? null : img, gone: now === undefined }];
    }),
  );
}

/** A private card, seen from outside. Its state would reveal a waiting result, so only a GM gets the real one. */
function privateView({ state }: Exchange, viewer: Viewer): ExchangeView {
  const shown = state === "undone" || viewer.isGM ? state : "settled";
  return { state: shown, title: null, cast: new Map(), lines: [], questions: [] };
}

/** Removes from one exchange's lines and questions whatever one viewer may not know or do. */
class Redactor {
  readonly cast: ExchangeView["cast"];
  readonly #actor: string | undefined;
  /** A hidden attacker or target is shown as "someone". Any other hidden character is not mentioned at all. */
  readonly #unmentionable: Set<string>;
  readonly #isUndone: boolean;

  constructor(
    exchange: Exchange,
    private readonly viewer: Viewer,
  ) {
    const { actor, targets = [] } = subjectsOf(exchange.intent);
    const cast = [...castFor(exchange, viewer)];
    const hidden = cast.filter(([uuid, { name }]) => name === null && uuid !== actor && !targets.includes(uuid));
    this.#unmentionable = new Set(hidden.map(([uuid]) => uuid));
    this.cast = new Map(cast.filter(([uuid]) => !this.#unmentionable.has(uuid)));
    this.#actor = actor;
    this.#isUndone = exchange.state === "undone";
  }

  /** Returns the line as the viewer may see it, or nothing. */
  line(line: Line): Line | undefined {
    if (!this.#mayKnow(line.secret)) return undefined;
    switch (line.type) {
      case "dice": {
        const against = line.against && this.#secretFigure(line.against);
        return { ...line, pool: this.#figure(line.pool), successes: this.#figure(line.successes), against };
      }
      case "pulls": {
        const pulls = line.pulls.flatMap((pull) => this.#pull(pull));
        return pulls.length ? { ...line, pulls } : undefined;
      }
      case "figure": {
        const figure = this.#secretFigure(line.figure);
        return figure && { ...line, figure };
      }
      case "offer":
        return !this.#isUndone && mayAnswer(line.who, this.viewer) ? this.#ifMentionable(line) : undefined;
      case "choice": {
        const mayChange = !this.#isUndone && this.viewer.isGM;
        const options = line.options.filter(({ value }) => mayChange || value === line.value);
        return this.#ifMentionable({ ...line, options });
      }
      case "note":
      case "odds":
        return this.#ifMentionable(line);
      case "outcome":
        return line;
    }
  }

  /** A question that is put to someone else loses its options. */
  question(question: Question): Question | undefined {
    if (this.#isUndone) return undefined;
    if (mayAnswer(question.who, this.viewer)) return question;
    return this.#ifMentionable(question) && { ...question, options: [] };
  }

  /** `secret` names the characters whose ratings something would reveal, or is `GM_ONLY`. */
  #mayKnow(secret: string | string[] = []): boolean {
    return this.viewer.isGM || [secret].flat().every((each) => each !== GM_ONLY && this.viewer.knows(each));
  }

  #ifMentionable<T>(value: T): T | undefined {
    return mentions(value).some((uuid) => this.#unmentionable.has(uuid)) ? undefined : value;
  }

  /** The total stays, and the parts that the viewer may not know become one `WITHHELD`. */
  #figure(figure: Figure): Figure {
    const parts = figure.parts.filter((part) => this.#mayKnow(part.secret) && this.#ifMentionable(part));
    return { ...figure, parts: parts.length < figure.parts.length ? [WITHHELD, ...parts] : parts };
  }

  /** For a number whose total can be a secret too. */
  #secretFigure(figure: Figure): Figure | undefined {
    return this.#mayKnow(figure.secret) ? this.#figure(figure) : undefined;
  }

  #pull(pull: Pull): Pull[] {
    // A hidden character's pull stays if it explains an actor's outcome. In a list, as for initiative, it is dropped.
    if (this.#actor === undefined && this.#unmentionable.has(pull.who)) return [];
    return [{ ...pull, bumps: this.#figure(pull.bumps) }];
  }
}

/** All that a template may see of an exchange. What the viewer may not know is left out, not marked. */
export function view(exchange: Exchange, viewer: Viewer): ExchangeView {
  if (!viewer.mayRead(exchange)) return privateView(exchange, viewer);
  const { state, title, subtitle } = exchange;
  const redactor = new Redactor(exchange, viewer);

  // Rolls that were held stay unseen even if the card is undone before they land.
  const isHeld = state === "held" || exchange.heldRolls.length > 0;
  const lines = isHeld ? [] : exchange.lines.flatMap((line) => redactor.line(line) ?? []);
  // A card whose pulls were all made by hidden characters would show that they are there.
  if (pullsIn(exchange.lines).length && !pullsIn(lines).length) return privateView(exchange, viewer);

  const { cast } = redactor;
  const { actor } = subjectsOf(exchange.intent);
  // A fight's scene would say where a hidden character is.
  const whichFight = cast.get(actor ?? "")?.name ? exchange.whichFight : undefined;
  const questions = exchange.questions.flatMap((question) => redactor.question(question) ?? []);
  return { state, title, subtitle, whichFight, actor, cast, lines, questions };
}

/** The exchanges of a message that a viewer is shown. G5: bookkeeping on a group's card is for the GM, as it is alone. */
export function linesFor(record: Exchange, { isGM }: Pick<Viewer, "isGM">): Exchange[] {
  return exchangesIn(record).filter(({ step, announced }) => !record.group || isGM || !step || announced);
}

/** One question of a private exchange, for those who may answer it. Odds would hint at the rest, so it has none. */
export function viewQuestion(exchange: Exchange, key: string, viewer: Viewer): QuestionView {
  const open = exchange.state === "undone" ? [] : exchange.questions;
  const questions = open
    .filter((question) => question.key === key && mayAnswer(question.who, viewer))
    .map((question) => ({ ...question, options: question.options.map(({ value, label }) => ({ value, label })) }));
  const named = new Set(mentions(questions));
  return { cast: new Map([...castFor(exchange, viewer)].filter(([uuid]) => named.has(uuid))), questions };
}

/** A viewer finds the questions in `seen`, their view of the card. If that is private, each has its own view. */
export function questionViews(exchange: Exchange, seen: ExchangeView, viewer: Viewer): QuestionView[] {
  return seen.title ? [seen] : exchange.questions.map(({ key }) => viewQuestion(exchange, key, viewer));
}

/** The outcome in a few phrases, for someone who cannot see the card itself. */
export function outcomes({ lines }: ExchangeView): Text[] {
  return lines.flatMap((line) => (line.type === "outcome" ? [line.text, line.detail ?? []].flat() : []));
}
