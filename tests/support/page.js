/** The smallest screen that the system is laid out for. */
export const LAPTOP = { width: 1366, height: 768 };

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export const popout = (page) => page.locator("#combat-popout");

/** A row of the popped-out tracker. */
export const row = (page, name) => popout(page).locator(".pnp-fighter", { has: page.locator(`b:text-is("${name}")`) });

/** Opens a row of the popped-out tracker that is folded. */
export const unfold = (page, name) => button(row(page, name), `Details of ${name}`).click();

/** The window that opened last, other than a pop-out of the sidebar. */
export const top = (page) => page.locator(".application:not(.sidebar-popout)").last();

/** A token in the table's stand-in for the canvas. */
export const token = (page, name) => page.locator("#roster .token", { has: button(page, `Target ${name}`) });

/** Takes what a window has asked of the canvas since the last time, for one kind of call. */
export function canvasCalls(page, kind) {
  return page.evaluate(
    (kind) =>
      globalThis.practice.canvasCalls
        .splice(0)
        .filter(({ call }) => call === kind)
        .map(({ token, text }) => [token, text].filter(Boolean).join(": ")),
    kind,
  );
}

/** Picks an entry from the menu that a right-click opens. */
export async function chooseFromMenu(target, entry) {
  await target.click({ button: "right", position: { x: 4, y: 4 } });
  await target.page().getByRole("menuitem", { name: entry }).click();
}

/** Whether a click in the middle of a control would reach it, with no scrolling and no change of tab. */
export function isInSight(control) {
  return control.evaluateAll((all) =>
    all.some((each) => {
      const { left, top, width, height } = each.getBoundingClientRect();
      return each.contains(each.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
    }),
  );
}

/**
 * Runs in the page: each window that covers the sidebar, the hotbar or the popped-out tracker, or leaves the screen.
 * A journal is Foundry's own window.
 */
export function covering() {
  const { document } = globalThis;
  const parts = [...document.querySelectorAll("#sidebar, #hotbar, #combat-popout")];
  return [...document.querySelectorAll("#windows > .application:not(.journal-entry)")].flatMap((window) => {
    const own = window.getBoundingClientRect();
    const covered = parts.filter((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      return part !== window && own.left < right && own.right > left && own.top < bottom && own.bottom > top;
    });
    const names = [...covered.map(({ id }) => id), ...(own.left < 0 || own.top < 0 ? ["the edge"] : [])];
    return names.map((name) => `${window.querySelector(".window-title").textContent} covers ${name}`);
  });
}
