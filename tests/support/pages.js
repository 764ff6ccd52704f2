// Starting a page's process is much of the cost of a seat, so the tests of one worker take over each other's pages.

/** Nobody looks at a test's pixels unless it keeps pictures, and fewer are quicker to paint. Layout is the same. */
const deviceScaleFactor = process.env.SCREENSHOTS ? 1 : 0.25;

const spare = [];
/** A script that has been added to a page cannot be taken out again. */
const scripted = new WeakSet();

export const isSpare = (context) => spare.some((page) => page.context() === context);

/** A blank page in a window of its own: a tab behind another draws once a second, and every click waits for that. */
export async function takePage(browser, viewport) {
  const used = spare.pop();
  await used?.setViewportSize(viewport);
  if (used) return used;
  const context = await browser.newContext({ viewport, deviceScaleFactor });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const addInitScript = page.addInitScript.bind(page);
  page.addInitScript = (...args) => scripted.add(page) && addInitScript(...args);
  return page;
}

/** Clears what a test has left in a page, and keeps it for the next. */
export async function giveBack(page) {
  const context = page.context();
  if (page.isClosed() || scripted.has(page) || context.pages().length > 1) return context.close();
  page.removeAllListeners();
  await Promise.all([page.unrouteAll(), page.emulateMedia({ reducedMotion: null }), page.mouse.move(0, 0)]);
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  spare.push(page);
}

/** For when their browser has closed. */
export const forgetPages = () => void spare.splice(0);
