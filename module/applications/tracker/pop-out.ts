import { popsOutTracker } from "../../data/settings";
import { listen } from "../../foundry";
import { coreUI, showSidebar } from "../sidebar";

/** The tracker pops out once for each fight, so it stays closed if the user closes it. */
const shownFor = new WeakSet<Combat>();
let openedByUs = false;

/** Chat and the tracker are tabs of one sidebar, and a fight needs both. */
function followFight(): void {
  const { viewed, popout } = coreUI().combat;
  if (viewed && !viewed.round) shownFor.delete(viewed);
  if (!viewed?.round || shownFor.has(viewed)) return;
  shownFor.add(viewed);
  if (!popsOutTracker()) return;
  showSidebar("chat");
  if (popout?.rendered) return;
  openedByUs = true;
  void coreUI().combat.renderPopout();
}

/** Pops the tracker out beside the chat when a fight that has begun comes into view, and closes it after the last. */
export function popOutForFights(): void {
  listen(["renderCombatTracker"], followFight);
  listen(["closeCombatTracker"], () => (openedByUs = false));
  listen(["deleteCombat"], (ended: Combat) => {
    const anotherRuns = game.combats?.some((combat) => combat !== ended && combat.round > 0 && shownFor.has(combat));
    if (openedByUs && !anotherRuns) void coreUI().combat.popout?.close();
  });
  followFight();
}
