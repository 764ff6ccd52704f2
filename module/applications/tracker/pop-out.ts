import { popsOutTracker } from "../../data/settings";
import { focusNear, listen } from "../../foundry";
import { coreUI, showSidebar } from "../sidebar";

/** The tracker pops out once for each fight, so it stays closed if the user closes it. */
const shownFor = new WeakSet<Combat>();
let openedByUs = false;

/** If the focus was in the sidebar's tab, as after Begin the fight, it moves to the pop-out. */
async function popOut(): Promise<void> {
  const tracker = coreUI().combat;
  const hadFocus = tracker.element?.matches(":focus-within");
  showSidebar("chat");
  if (!tracker.popout?.rendered) {
    openedByUs = true;
    await tracker.renderPopout();
  }
  const board = tracker.popout?.element.querySelector<HTMLElement>(".pnp-board");
  if (hadFocus && board) focusNear([board]);
}

/** Chat and the tracker are tabs of one sidebar, and a fight needs both. */
function followFight(): void {
  const { viewed } = coreUI().combat;
  if (viewed && !viewed.round) shownFor.delete(viewed);
  if (!viewed?.round || shownFor.has(viewed)) return;
  shownFor.add(viewed);
  if (popsOutTracker()) void popOut();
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
