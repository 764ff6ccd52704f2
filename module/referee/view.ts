import { subjectsOf } from "../engine/intent";
import { type Figure, GM_ONLY, type Line, type Part, type Question } from "../engine/lines";
import { type Text, text } from "../engine/text";
import type { Exchange } from "./exchange";
import { mentions } from "./resolve-action";

/** What one user may know and do. */
export interface Viewer {
  id: string;
  isGM: boolean;
  owns(character: string): boolean;
  /** They are in the present audience of this exchange's message. */
  mayRead(exchange: Exchange): boolean;
  /** They may see this character's ratings and deck. */
  knows(character: string): boolean;
  /** Whether the character is hidden now, or undefined if they are gone. */
  isHidden(character: string): boolean | undefined;
}

export interface Appearance {
  /** Null for someone who is hidden from this viewer. */
  name: string | null;
  img: string | null;
  gone: boolean;
}

export interface ExchangeView {
  state: Exchange["state"];
  /** Null when the exchange is private, and the viewer is outside it. */
  title: Exchange["title"] | null;
  subtitle: Exchange["subtitle"];
  whichFight?: Exchange["whichFight"];
  actor: string | undefined;
  cast: Map<string, Appearance>;
  lines: Line[];
  /** Those that the viewer cannot answer have no options. */
  questions: Question[];
}

/** Stands for all the parts of a sum that the viewer may not know. */
export const WITHHELD: Part = { label: { key: "PNP.Card.Withheld" }, value: 0 };

/** Away from its portrait, a title such as "Attack: Rapier" must say whose it is. */
export function withActor(title: Text, actor: string | undefined): Text {
  return !actor || mentions(title).includes(actor) ? title : text("PNP.Card.Listed", { title, who: { who: actor } });
}

/** How a GM's list names a card. */
export function listedAs(exchange: Exchange, viewer: Pick<Viewer, "mayRead">): Text {
  if (!viewer.mayRead(exchange)) return text("PNP.Card.Private");
  return withActor(exchange.title, subjectsOf(exchange.intent).actor);
}

export function mayAnswer(who: string | null, viewer: Viewer): boolean {
  return viewer.isGM || (who !== null && viewer.owns(who));
}

/**
 * Whoever was hidden when the card was worked out stays so. Deleting their token or their encounter takes the hidden
 * mark with it, and must not unmask them.
 */
function castFor(exchange: Exchange, viewer: Viewer): ExchangeView["cast"] {
  return new Map(
    exchange.cast.map(({ uuid, name, img, hidden }) => {
      const now = viewer.isHidden(uuid);
      const unseen = (hidden || now) && !mayAnswer(uuid, viewer);
      return [uuid, { name: unseen ? null : name, img: unseen ? null : img, gone: now === undefined }];
    }),
  );
}

/** That a result waits would say that there is one, so only the GM who must apply it is told. */
function veiled({ state }: Exchange, viewer: Viewer): ExchangeView {
  const told = state === "undone" || viewer.isGM ? state : "settled";
  return { state: told, title: null, subtitle: undefined, actor: undefined, cast: new Map(), lines: [], questions: [] };
}

const hasPulls = (lines: Line[]): boolean => lines.some(({ type }) => type === "pulls");

/** All that a template may see of an exchange. What the viewer may not know is left out, not marked. */
export function view(exchange: Exchange, viewer: Viewer): ExchangeView {
  const { state, title, subtitle, whichFight } = exchange;
  if (!viewer.mayRead(exchange)) return veiled(exchange, viewer);
  const cast = castFor(exchange, viewer);
  const { actor, targets = [] } = subjectsOf(exchange.intent);
  const knows = (secret: string | string[] = []) =>
    viewer.isGM || [secret].flat().every((each) => each !== GM_ONLY && viewer.knows(each));
  // A hidden attacker or target is "someone". Of any other hidden character, not even that is said.
  const isKnownOf = (uuid: string) => uuid === actor || targets.includes(uuid) || cast.get(uuid)?.name !== null;
  const isSeen = (value: unknown) => mentions(value).every(isKnownOf);
  const live = state !== "undone";

  const redact = (figure: Figure): Figure => {
    const parts = figure.parts.filter(({ secret, label }) => knows(secret) && isSeen(label));
    return { ...figure, parts: parts.length < figure.parts.length ? [WITHHELD, ...parts] : parts };
  };

  const redactLine = (line: Line): Line[] => {
    if (!knows(line.secret)) return [];
    if (line.type === "dice") {
      const against = line.against && knows(line.against.secret) ? redact(line.against) : undefined;
      return [{ ...line, pool: redact(line.pool), successes: redact(line.successes), against }];
    }
    if (line.type === "pulls") {
      // A pull against the one who acts explains the outcome. One in a list, as for initiative, only tells who is there.
      const shown = line.pulls.filter(({ who }) => actor !== undefined || isKnownOf(who));
      const pulls = shown.map((pull) => {
        const betterOdds = mayAnswer(pull.who, viewer) ? pull.betterOdds : undefined;
        return { ...pull, bumps: redact(pull.bumps), betterOdds };
      });
      return pulls.length ? [{ ...line, pulls }] : [];
    }
    if (line.type === "figure") return knows(line.figure.secret) ? [{ ...line, figure: redact(line.figure) }] : [];
    if (line.type === "offer" && !(live && mayAnswer(line.who, viewer))) return [];
    if (line.type === "choice" && !(live && viewer.isGM)) {
      return [{ ...line, options: line.options.filter(({ value }) => value === line.value) }].filter(isSeen);
    }
    return line.type === "outcome" || isSeen(line) ? [line] : [];
  };

  // Rolls that were held stay unseen even if the card is undone before they land.
  const lines = state === "held" || exchange.heldRolls.length ? [] : exchange.lines.flatMap(redactLine);
  if (hasPulls(exchange.lines) && !hasPulls(lines)) return veiled(exchange, viewer);
  const questions = (live ? exchange.questions : []).flatMap((question) => {
    if (mayAnswer(question.who, viewer)) return [question];
    return isSeen(question) ? [{ ...question, options: [] }] : [];
  });
  const known = new Map([...cast].filter(([uuid]) => isKnownOf(uuid)));
  // A fight's scene would say where a hidden character is.
  return {
    state,
    title,
    subtitle,
    whichFight: cast.get(actor ?? "")?.name ? whichFight : undefined,
    actor,
    cast: known,
    lines,
    questions,
  };
}

/** One question of a private exchange, for those who may answer it. Its odds would hint at the rest, so they go. */
export function viewQuestion(
  exchange: Exchange,
  key: string,
  viewer: Viewer,
): Pick<ExchangeView, "cast" | "questions"> {
  const open = exchange.state === "undone" ? [] : exchange.questions;
  const questions = open
    .filter((question) => question.key === key && mayAnswer(question.who, viewer))
    .map((question) => ({ ...question, options: question.options.map(({ value, label }) => ({ value, label })) }));
  const named = new Set(mentions(questions));
  return { cast: new Map([...castFor(exchange, viewer)].filter(([uuid]) => named.has(uuid))), questions };
}

/** Where a viewer finds an exchange's questions: in `seen`, their view of it, or one by one if it is private. */
export function questionViews(
  exchange: Exchange,
  seen: ExchangeView,
  viewer: Viewer,
): Pick<ExchangeView, "cast" | "questions">[] {
  return seen.title ? [seen] : exchange.questions.map(({ key }) => viewQuestion(exchange, key, viewer));
}

/** How it came out, in a few phrases, for someone who cannot see the card itself. */
export function outcomes({ lines }: ExchangeView): Text[] {
  return lines.flatMap((line) => (line.type === "outcome" ? [line.text, line.detail ?? []].flat() : []));
}
