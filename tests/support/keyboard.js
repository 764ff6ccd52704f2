const MAX_TABS = 200;

/** Runs in the page: whether `control` has the focus, or else the key that moves towards it. */
function wayTo(control) {
  const focused = globalThis.document.activeElement;
  if (focused === control) return globalThis.getComputedStyle(control).outlineStyle === "none" ? "unseen" : "there";
  return control.compareDocumentPosition(focused) & globalThis.Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
}

/** Tabs to a control and presses a key on it. Throws if Tab never gets there, or if nothing shows that it has. */
export async function pressByKeyboard(locator, key = "Enter") {
  const page = locator.page();
  await page.bringToFront();
  const control = await locator.elementHandle();
  for (let tabs = 0; tabs < MAX_TABS; tabs++) {
    const way = await control.evaluate(wayTo);
    if (way === "there") return page.keyboard.press(key);
    if (way === "unseen") throw new Error(`${locator} does not show that it has the focus.`);
    await page.keyboard.press(way);
  }
  throw new Error(`Tab does not reach ${locator}.`);
}
