import { Refusal, text } from "../../engine";
import { listen, localize, translate } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { Skipped } from "./assertions";
import { CHAT_CHECKS } from "./chat-checks";
import { DATA_CHECKS } from "./data-checks";
import { EFFECT_CHECKS } from "./effect-checks";
import { FIGHT_CHECKS } from "./fight-checks";
import { type Check, Scratch } from "./scratch";
import { TOKEN_CHECKS } from "./token-checks";
import { WINDOW_CHECKS } from "./window-checks";

export const CHECKS: Record<string, Check> = {
  ...DATA_CHECKS,
  ...TOKEN_CHECKS,
  ...EFFECT_CHECKS,
  ...CHAT_CHECKS,
  ...WINDOW_CHECKS,
  ...FIGHT_CHECKS,
};

export interface Result {
  id: string;
  verdict: "passed" | "failed" | "skipped";
  /** Why, unless it passed. */
  details: string[];
}

/** Longer than an intent's retries, so that an unanswered one fails with its own message. */
const TIMEOUT_MS = 45_000;
const STACK_LINES = 4;

/** A stack is kept short, and without the server's address, since the report is for pasting in public. */
function describeError(error: unknown): string {
  if (error instanceof Refusal) return localizeForViewer(error.text);
  if (!(error instanceof Error)) return String(error);
  const frames = (error.stack ?? "").split("\n").filter((line) => /:\d+:\d+\)?$/.test(line));
  const lines = [error.message, ...frames.slice(0, STACK_LINES).map((line) => `  ${line.trim()}`)];
  return lines.join("\n").replaceAll(globalThis.location.origin, "");
}

/** Runs one check and cleans up after it. An error that Foundry only logs meanwhile fails it too. */
export async function runCheck(id: string, check: Check): Promise<Result> {
  const errors: unknown[] = [];
  const record = (error: unknown) => void errors.push(error);
  const scratch = new Scratch();
  const stopListening = listen(["error"], (_where: string, error: unknown) => record(error));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(translate("PNP.SelfCheck.TimedOut"))), TIMEOUT_MS);
  });
  await Promise.race([(async () => check(scratch))(), timeout]).catch(record);
  clearTimeout(timer);
  await scratch.close().catch(record);
  stopListening();
  const [first] = errors;
  if (first instanceof Skipped && errors.length === 1) return { id, verdict: "skipped", details: [first.message] };
  return { id, verdict: errors.length ? "failed" : "passed", details: errors.map(describeError) };
}

export function summaryOf(results: readonly Result[]): string {
  const count = (wanted: Result["verdict"]) => results.filter(({ verdict }) => verdict === wanted).length;
  const counts = { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
  return localize(text("PNP.SelfCheck.Summary", counts));
}

const BY_EYE = ["sight", "popout", "question", "outcome", "markers", "hud", "row", "move", "keys", "modules"];

/** What a user must check by eye. */
export const thingsToLookAt = (): string[] => BY_EYE.map((id) => translate(`PNP.ByEye.${id}`));

/** The report names no user, world or address. */
export function reportOf(results: readonly Result[]): string {
  const modules = [...(game.modules?.values() ?? [])].filter(({ active }) => active);
  const host = text("PNP.SelfCheck.Host", {
    system: game.system?.version ?? "",
    foundry: game.version ?? "",
    browser: navigator.userAgent,
    modules: modules.length ? modules.map(({ id, version }) => `${id} ${version}`) : text("PNP.SelfCheck.NoModules"),
  });
  const lines = results.flatMap(({ id, verdict, details }) => [
    `[${translate(`PNP.Verdict.${verdict}`)}] ${id}: ${translate(`PNP.Check.${id}`)}`,
    ...details.map((detail) => detail.replace(/^/gm, "    ")),
  ]);
  const byEye = [translate("PNP.SelfCheck.ByEye"), ...thingsToLookAt().map((each) => `[ ] ${each}`)];
  return [localize(host), summaryOf(results), "", ...lines, "", ...byEye].join("\n");
}
