import { popsOutTracker } from "../../data/settings";
import { listen } from "../../foundry/hooks";
import { showSidebar } from "../help/sidebar";

interface Tracker {
  readonly viewed: Combat | null;
  readonly popout?: { rendered: boolean; close(): Promise<unknown> };
  renderPopout(): Promise<unknown>;
}

// The types leave the pop-out off the tracker that a system may have replaced.
export const tracker = () => ui.combat as unknown as Tracker;

/** The fights that it has popped out for. A user who closes it is not given it again. */
const shownFor = new WeakSet<Combat>();
let isOurs = false;

/** Chat and the tracker are tabs of one sidebar, and a fight needs both. */
function followFight(): void {
  const { viewed, popout } = tracker();
  if (viewed && !viewed.round) shownFor.delete(viewed);
  if (!viewed?.round || shownFor.has(viewed)) return;
  shownFor.add(viewed);
  if (!popsOutTracker()) return;
  showSidebar("chat");
  if (popout?.rendered) return;
  isOurs = true;
  void tracker().renderPopout();
}

/** Pops the tracker out beside the chat when a fight that has begun comes into view, and closes it after the last. */
export function popOutForFights(): void {
  listen(["renderCombatTracker"], followFight);
  listen(["closeCombatTracker"], () => (isOurs = false));
  listen(["deleteCombat"], (ended: Combat) => {
    const goesOn = game.combats?.some((combat) => combat !== ended && combat.round > 0 && shownFor.has(combat));
    if (isOurs && !goesOn) void tracker().popout?.close();
  });
  followFight();
}
