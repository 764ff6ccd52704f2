import { valueAt } from "../../engine";
import { currentUser } from "../documents";
import { SYSTEM_ID } from "../system";

/**
 * The referee is one window of one GM. Foundry has no locks and cannot tell a user's windows apart, so a window
 * claims the role by storing its own name in a world setting, and the last claim wins.
 */
let windowId: string | undefined;

export const ownClaim = (): string => `${currentUser().id}:${(windowId ??= foundry.utils.randomID())}`;
export const currentClaim = (): string => game.settings?.get(SYSTEM_ID, "referee") ?? "";
export const isReferee = (): boolean => currentUser().isGM && currentClaim() === ownClaim();

/** The options that sign a referee's write. Foundry passes them to every window's hooks. */
export const withClaim = (): { referee: string } => ({ referee: ownClaim() });

/** Whether a write was signed by a window that was no longer the referee when the write arrived. */
export function isStaleWrite(options: unknown): boolean {
  const claim = valueAt(options, "referee");
  return typeof claim === "string" && claim !== currentClaim();
}

/** The user behind a claim, if they are still online as a GM. Their window may be gone even so. */
export function claimant(claim: string): User | undefined {
  const user = game.users?.get(claim.split(":")[0] ?? "");
  return user?.active && user.isGM ? user : undefined;
}

export async function claimRole(): Promise<void> {
  await game.settings?.set(SYSTEM_ID, "referee", ownClaim());
}
