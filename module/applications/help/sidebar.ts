/** Shows a tab of the sidebar, which starts out collapsed. */
export function showSidebar(tab: "chat" | "combat"): void {
  // The types leave these methods off the sidebar that a system may have replaced.
  const sidebar = ui.sidebar as unknown as { changeTab(tab: string, group: string): void; expand(): void } | undefined;
  sidebar?.changeTab(tab, "primary");
  sidebar?.expand();
}
