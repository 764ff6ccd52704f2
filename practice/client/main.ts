import "./styles/base.css";
import "./styles/windows.css";
import "./styles/shell.css";
import "./styles/roster.css";
import "./styles/chat.css";
import { counters, quiet } from "./activity";
import { addressProblem, seat } from "./address";
import { boot } from "./boot";
import { canvasCalls } from "./canvas/calls";
import { controlled, type Token } from "./canvas/token";
import { ask, disconnect, mischief } from "./connection";
import { fault, faults } from "./faults";
import { clipboard } from "./globals";
import { h } from "./shell/dom";
import { showLanding } from "./shell/landing";
import { notices } from "./shell/notifications";
import { startTheme } from "./shell/theme";
import { canvas, game, mirror } from "./state";

function tokenOf(id: string): Token {
  const token = canvas.scene?.tokens.get(id)?.object;
  if (!token) throw new Error(`There is no token ${id} in this scene.`);
  return token;
}

async function start(): Promise<void> {
  startTheme();
  const problem = addressProblem();
  if (problem ?? !seat) return showLanding(problem);
  document.body.append(h("main.landing", {}, h("p.lead", { role: "status" }, "Setting the table…")));
  try {
    if (seat) await boot(seat);
  } catch (error) {
    showLanding(`The table could not start: ${fault(error).message}`);
    throw error;
  }
}

/** What tests use, as `window.practice`. */
const practice = {
  ready: start(),
  faults,
  notices,
  clipboard,
  canvasCalls,
  counters,
  mischief,
  disconnect,

  /** The world as the server has it, before any cleaning or migration. */
  saved: () => mirror.world,

  select(...ids: string[]): void {
    for (const token of controlled) token.release();
    for (const id of ids) tokenOf(id).control({ releaseOthers: false });
  },

  target(...ids: string[]): void {
    for (const token of game.user.targets) token.setTarget(false, { releaseOthers: false });
    for (const id of ids) tokenOf(id).setTarget(true, { releaseOthers: false });
  },

  /** Waits until this window has nothing under way and has seen all that the server has sent it. */
  async idle(): Promise<number> {
    await quiet();
    if (game.ready) await ask("ping");
    return quiet();
  },
};

export type Practice = typeof practice;
Object.assign(globalThis, { practice });
// Mischief that must be in place before the game is ready.
Object.assign(mischief, Reflect.get(globalThis, "practiceMischief"));
addEventListener("error", (event) => event.error instanceof Error && fault(event.error));
addEventListener("unhandledrejection", (event) => fault(event.reason));
