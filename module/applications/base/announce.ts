let region: HTMLElement | undefined;

/** A screen reader only notices changes to a live region that already exists, so it is made at start-up. */
export function startAnnouncing(): void {
  region = globalThis.document.createElement("div");
  region.className = "pnp-announcer";
  region.setAttribute("role", "status");
  globalThis.document.body.append(region);
}

/** Has screen readers say something, without showing it. */
export function announce(message: string): void {
  if (region && message) region.textContent = message;
}
