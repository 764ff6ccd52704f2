interface ChatLog {
  element?: HTMLElement | null;
  popout?: ChatLog;
  isAtBottom: boolean;
  scrollBottom(): unknown;
  updateMessage(message: ChatMessage): Promise<void>;
}

interface CoreUI {
  sidebar?: { changeTab(tab: string, group: string): void; expand(): void };
  chat?: ChatLog;
  combat: {
    viewed: Combat | null;
    element?: HTMLElement | null;
    popout?: { rendered: boolean; element: HTMLElement; close(): unknown };
    render(): unknown;
    renderPopout(): unknown;
  };
}

// The types leave these members off, since a system may have replaced the applications.
export const coreUI = () => ui as unknown as CoreUI;

/** Shows a tab of the sidebar, which starts out collapsed. */
export function showSidebar(tab: "chat" | "combat" | "actors"): void {
  coreUI().sidebar?.changeTab(tab, "primary");
  coreUI().sidebar?.expand();
}
