let region: HTMLElement | undefined;

/** A screen reader only notices changes to a region that was there before them, so it is made at start-up. */
export function startAnnouncing(): void {
  region = globalThis.document.createElement("div");
  region.className = "pnp-announcer";
  region.setAttribute("role", "status");
  globalThis.document.body.append(region);
}

/** Has screen readers say something, without showing it. */
export function announce(words: string): void {
  if (region && words) region.textContent = words;
}
