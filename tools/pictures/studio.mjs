import path from "node:path";
import { ROOT } from "../files.mjs";
import { openHost, settlePages } from "../host.mjs";

/** @import { Locator, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof stageFor>>} Stage */
/** @typedef {(stage: Stage) => Promise<Locator[]>} Scene Arranges one window, and gives what to frame. */

const MARGIN = 16;
const VIEWPORT = { width: 1500, height: 1040 };

/** What changes from one taking to the next. */
const FLEETING =
  "time, .message-timestamp, #notifications, #tooltip { visibility: hidden } * { outline: 0 !important }";

/** @param {{ gm: Page, player: Page }} seats */
function stageFor({ gm, player }) {
  const settle = () => settlePages([gm, player]);

  return {
    gm,
    player,
    settle,
    /** @type {(within: Page | Locator, name: string | RegExp, options?: { shift?: boolean }) => Promise<void>} */
    async press(within, name, { shift } = {}) {
      const button = within.getByRole("button", { name, exact: typeof name === "string" }).first();
      await button.page().bringToFront();
      await button.click({ modifiers: shift ? ["Shift"] : [] });
      await settle();
    },
    /**
     * Fixes the referee's next random numbers. A picture that needs more of them fails, since it could not be repeated.
     * @param {number[]} numbers
     */
    async load(numbers) {
      await gm.evaluate(`{
        const left = ${JSON.stringify(numbers)};
        CONFIG.Dice.randomUniform = () => {
          if (!left.length) throw new Error("The loaded dice have run out.");
          return left.shift();
        };
      }`);
    },
    /** @type {(window: Locator, box: Partial<Record<"left" | "top" | "width" | "height", number>>) => Promise<void>} */
    async place(window, box) {
      const rules = Object.entries(box).map(([side, pixels]) => `${side}: ${pixels}px !important;`);
      await player.addStyleTag({
        content: `[id="${await window.getAttribute("id")}"] { max-height: none !important; ${rules.join(" ")} }`,
      });
    },
  };
}

/** @param {Locator[]} subjects */
async function frameAround(subjects) {
  const boxes = (await Promise.all(subjects.map((each) => each.boundingBox()))).flatMap((box) => box ?? []);
  const x = Math.max(0, Math.min(...boxes.map((box) => box.x)) - MARGIN);
  const y = Math.max(0, Math.min(...boxes.map((box) => box.y)) - MARGIN);
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN;
  return { x, y, width: right - x, height: bottom - y };
}

/** A practice table on loopback, and a browser to photograph it with. */
export async function openStudio() {
  const { browser, url, close } = await openHost();

  /** @type {(name: string, scene: Scene) => Promise<string>} */
  async function take(name, scene) {
    const context = await browser.newContext({ viewport: VIEWPORT, reducedMotion: "reduce" });
    /** @param {string} seat */
    async function sit(seat) {
      const page = await context.newPage();
      await page.goto(`${url}table/?${new URLSearchParams({ seat, world: name, sample: "0", theme: "dark" })}`);
      await page.evaluate("practice.ready");
      return page;
    }
    const stage = stageFor({ gm: await sit("gm"), player: await sit("player1") });
    await stage.load([]);
    const subjects = await scene(stage);
    const { gm, player } = stage;
    const shown = subjects[0]?.page() ?? player;
    await shown.bringToFront();
    await shown.mouse.move(0, 0);
    await stage.settle();
    await shown.waitForLoadState("networkidle");
    const faults = (await Promise.all([gm, player].map((page) => page.evaluate("practice.faults")))).flat();
    if (faults.length) throw new Error(`The practice table found faults in “${name}”:\n${faults.join("\n")}`);

    const file = `docs/pictures/${name}.png`;
    await shown.screenshot({ path: path.join(ROOT, file), clip: await frameAround(subjects), style: FLEETING });
    await context.close();
    return file;
  }

  return { take, close };
}
