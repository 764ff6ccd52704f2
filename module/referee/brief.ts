import { partition, uniq } from "es-toolkit";
import { text, type Text, type TextArg, type Tone } from "../engine";
import { type ExchangeView, withActor } from "./view";

interface Brief {
  /** Who acted, or else what happened. */
  what: TextArg;
  /** The uuids of those whom an attack or a hazard has hit, or of those whom it missed if it hit nobody. */
  targets: string[];
  hasHit: boolean;
  results: Text[];
  tone: Tone;
}

const UNSETTLED: Partial<Record<ExchangeView["state"], string>> = {
  undone: "PNP.Card.Undone",
  held: "PNP.Card.HeldBrief",
  waiting: "PNP.Card.Asked",
};

/** The tones, the one that matters most first. */
const WEIGHTIEST: Tone[] = ["grave", "bad", "good"];

/** What a card comes to, in one line: "Rat 3", Pip, and "1 wound, Stunned". It is made from a view alone. */
export function briefOf({ title, actor, lines, state }: ExchangeView): Brief {
  if (!title) return { what: text("PNP.Card.Private"), targets: [], hasHit: false, results: [], tone: "plain" };
  const all = lines.filter((line) => line.type === "outcome");
  const [misses, others] = partition(all, ({ strike }) => strike?.hit === false);
  const outcomes = [...others, ...misses];
  const hasHit = others.some(({ strike }) => strike);
  const targets = uniq((hasHit ? others : misses).flatMap(({ strike }) => strike?.targets ?? []));
  // An outcome with blanks, such as "Reaches the Quay", needs no title to explain it.
  const isPlain = targets.length > 0 || (outcomes.length > 0 && outcomes.every((line) => line.text.args));
  const what = isPlain ? (actor ? { who: actor } : title) : withActor(title, actor);
  const unsettled = UNSETTLED[state];
  if (unsettled) return { what, targets, hasHit, results: [text(unsettled)], tone: "plain" };
  const tone = WEIGHTIEST.find((each) => outcomes.some((line) => line.tone === each)) ?? "plain";
  return { what, targets, hasHit, results: outcomes.map((line) => line.brief ?? line.text), tone };
}
