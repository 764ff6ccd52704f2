// Format 2 keeps a card's history as runs, which say what they read. A card of format 1 says only what it wrote.
import { mapValues, pick } from "es-toolkit";
import { type Change, changeKey, netChanges } from "../../engine";
import { textToHtml } from "../../games/common/text-to-html";
import { asRecord, type Plain, recordsIn } from "./plain";

const changesIn = (list: unknown): Change[] =>
  recordsIn(list).map(({ uuid, path, before, after }) => ({ uuid: String(uuid), path: String(path), before, after }));

/**
 * Each entry becomes a fixed run. The card's results are taken out of the entry that last changed them, and become a
 * run that can be played again, from what the card had kept.
 */
function runsOf({ entries: stored, effects, state, step, lines }: Plain): Plain[] {
  if (state === "undone") return [];
  const entries = recordsIn(stored).map(({ at, changes }) => ({ at, changes: changesIn(changes) }));
  // Whatever a waiting card has changed so far stays in its fixed runs, since an answer no longer takes it back.
  const results = state === "settled" ? changesIn(effects) : [];
  const keys = results.map(changeKey);
  const touching = entries.findLastIndex(({ changes }) => changes.some((change) => keys.includes(changeKey(change))));
  const last = touching < 0 ? entries.length - 1 : touching;
  const reversal = results.map((change) => ({ ...change, before: change.after, after: change.before }));
  // A step with nothing to overrule did not store its results.
  const canRun = !step || recordsIn(lines).some(({ type }) => !["note", "outcome", "offer"].includes(String(type)));
  return entries.flatMap(({ at, changes }, index) => {
    const fixed = { at, order: 0, fixed: true, reads: {}, changes, state };
    if (index !== last || !canRun) return fixed;
    return [
      { ...fixed, changes: netChanges([...changes, ...reversal]) },
      { at, order: 1, reads: {}, changes: results, state },
    ];
  });
}

/** A card stores each Area whole, and a replay uses it as it is, so it needs the lists that format 1 did not have. */
export function combatToFormat2({ map }: Plain): void {
  for (const area of recordsIn(asRecord(map).areas)) {
    area.effects ??= [];
    area.hazards ??= [];
  }
}

export function recordToFormat2(record: Plain): void {
  if ("runs" in record) return;
  // A correction plays a card by its own rulings, and in format 1 a sweep went on past a miss.
  asRecord(asRecord(record.rulings).cards).sweepStops = false;
  const inputs = asRecord(record.inputs);
  const old = mapValues(asRecord(inputs.kept), asRecord);
  const kept = mapValues(old, (each) => pick(each, ["value", "lines"]));
  const draws = Object.entries(old).filter(([, { value }]) => "drawnBy" in asRecord(value));
  const recorded = Object.fromEntries(draws.map(([key, each]) => [key, pick(each, ["value", "at"])]));
  const isFinished = record.state === "settled" || record.state === "undone";
  // The odds of a repull are now worked out as a card is drawn.
  for (const pull of recordsIn(record.lines).flatMap(({ pulls }) => recordsIn(pulls))) delete pull.betterOdds;
  record.runs = runsOf(record);
  record.start = { ...pick(inputs, ["answers", "releases"]), kept: record.state === "undone" ? {} : kept };
  // The GM's choices were stored among the answers.
  record.inputs = { ...inputs, choices: inputs.answers, recorded, kept: isFinished ? {} : kept };
  record.preferences = { autoApply: record.applies };
  delete record.effects;
}

/** In format 1 these were plain text, however much they looked like HTML. */
export function textsToFormat2(system: Plain): void {
  for (const key of ["look", "notes", "description"]) {
    if (typeof system[key] === "string") system[key] = textToHtml(system[key]);
  }
}
