/** Neither game rolls for initiative, so Foundry's controls for that would do nothing, or lose a count. */
export function removeRollButtons(tracker: HTMLElement): void {
  for (const button of tracker.querySelectorAll("[data-action=rollAll], [data-action=rollNPC]")) button.remove();
}

/** Generation 13 holds an entry's translation key in `name`. Generation 14 has other keys, in `label`. */
export interface MenuEntry {
  name?: string;
  label?: string;
}

export function withoutInitiative(entries: MenuEntry[]): MenuEntry[] {
  return entries.filter(({ name, label }) => !/^COMBAT.*(Clear|Reroll|InitiativeReset)$/.test(label ?? name ?? ""));
}
