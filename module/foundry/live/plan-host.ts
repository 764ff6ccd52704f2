import { playsFoesUnasked } from "../../data/settings";
import { GAMES } from "../../games";
import { foesMayFollow, turnStamp } from "../../games/common/fights";
import { loadTactics } from "../../games/on-demand";
import type { PlanHost } from "../../referee/plans";
import { currentUser } from "../documents";
import { hooks, PRE_EXCHANGE } from "../hooks";
import { notify } from "../localize";
import { localizeForViewer } from "./viewer";

/** What the referee's window gives a plan that plays the foes. */
export const livePlans: PlanHost = {
  loadNextChoice: async () => (await loadTactics()).nextChoice,
  turnStamp: (fight, world) => turnStamp(GAMES, fight, world),
  playsUnasked: (fight, kind) => (foesMayFollow(fight, kind) && playsFoesUnasked() && currentUser().id) || undefined,
  allows: (intent) => hooks.call(PRE_EXCHANGE, structuredClone(intent)),
  warn: (refusal) => notify("warn", localizeForViewer(refusal.text)),
};
