// Starting a page's process is much of the cost of a seat, so the tests of one file take over each other's pages.

/** Nobody looks at a test's pixels unless it keeps pictures, and fewer are quicker to paint. Layout is the same. */
const deviceScaleFactor = process.env.SCREENSHOTS ? 1 : 0.25;

const spare = [];

/** A blank page in a window of its own: a tab behind another draws once a second, and every click waits for that. */
export async function takePage(browser, viewport) {
  const used = spare.pop();
  await used?.setViewportSize(viewport);
  if (used) return used;
  const context = await browser.newContext({ viewport, deviceScaleFactor });
  context.setDefaultTimeout(15_000);
  return context.newPage();
}

/** Clears what a test has left in a page, and keeps it for the next. A script that was added to it stays. */
export async function giveBack(page) {
  const context = page.context();
  if (page.isClosed() || context.pages().length > 1) return context.close();
  page.removeAllListeners();
  await Promise.all([page.unrouteAll(), page.emulateMedia({ reducedMotion: null }), page.mouse.move(0, 0)]);
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  spare.push(page);
}

/** For when their browser has closed. */
export const forgetPages = () => void spare.splice(0);
