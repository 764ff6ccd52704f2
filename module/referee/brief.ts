import { uniq } from "es-toolkit";
import { text, type Text, type TextArg, type Tone } from "../engine";
import { type ExchangeView, withActor } from "./view";

interface Brief {
  what: TextArg;
  results: Text[];
  tone: Tone;
  /** It is an attack or a hazard that has hit or missed someone. */
  isBlow: boolean;
}

const UNSETTLED: Partial<Record<ExchangeView["state"], string>> = {
  undone: "PNP.Card.Undone",
  held: "PNP.Card.HeldBrief",
  waiting: "PNP.Card.Asked",
};

/** The tones, the one that matters most first. */
const WEIGHTIEST: Tone[] = ["grave", "bad", "good"];

/** What a card comes to, in one line: "Rat 3 → Pip", and "1 wound, Stunned". It is made from a view alone. */
export function briefOf({ title, actor, lines, state }: ExchangeView): Brief {
  if (!title) return { what: text("PNP.Card.Private"), results: [], tone: "plain", isBlow: false };
  const outcomes = lines.filter((line) => line.type === "outcome");
  const targets = uniq(outcomes.flatMap(({ strike }) => strike?.targets ?? [])).map((who) => ({ who }));
  const isBlow = targets.length > 0;
  const who = actor ? { who: actor } : title;
  // An outcome with blanks, such as "Reaches the Quay", needs no title to explain it.
  const isPlain = outcomes.length > 0 && outcomes.every((line) => line.text.args);
  const what = isBlow ? text("PNP.Card.Blow", { who, targets }) : isPlain ? who : withActor(title, actor);
  const unsettled = UNSETTLED[state];
  if (unsettled) return { what, results: [text(unsettled)], tone: "plain", isBlow };
  const tone = WEIGHTIEST.find((each) => outcomes.some((line) => line.tone === each)) ?? "plain";
  return { what, results: outcomes.map((line) => line.brief ?? line.text), tone, isBlow };
}
