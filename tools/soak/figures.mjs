import { AMENDMENTS } from "./moves.mjs";
import { ACTION_KINDS } from "./options.mjs";

/** @import { Episode } from "./episode.mjs" */

const ROUTES = { send: "socket messages", api: "API calls", remove: "deletions", edit: "edits by hand" };
const WINDOWS = { open: "windows opened", close: "windows closed", reload: "reloads" };

/** What a run has been through, so that a pass can be told from a run that did nothing. */
export class Figures {
  /** @type {Map<string, number>} */
  #totals = new Map();
  #kinds = new Set();
  #controls = new Set();

  /** @type {(name: string, count?: number) => void} */
  #add(name, count = 1) {
    this.#totals.set(name, (this.#totals.get(name) ?? 0) + count);
  }

  /** @param {Episode} episode */
  add({ steps, outcomes, audit, undone, plan }) {
    this.#add("worlds");
    this.#add("worlds undone to the start", Number(plan.tidy));
    this.#add("undos that took", undone);
    for (const [kind, { counted, refused }] of Object.entries(audit?.tally ?? {})) {
      this.#add("intents counted", counted);
      this.#add("intents refused", refused);
      if (counted) this.#kinds.add(kind);
    }
    for (const { acts, mischief = {} } of steps) {
      for (const act of acts) {
        for (const [route, name] of Object.entries(ROUTES)) this.#add(name, Number(route in act));
        if ("window" in act) this.#add(WINDOWS[act.window]);
      }
      const troubles = Object.values(mischief);
      this.#add(
        "steps with delays",
        Number(troubles.some((each) => each.lag ?? each.delayMessages ?? each.delayWrites)),
      );
      this.#add("steps with repeated messages", Number(troubles.some((each) => each.duplicateMessages)));
    }
    outcomes.forEach(({ pressed, dropped, referee, seats }, at) => {
      const doubled = steps[at]?.acts.some((act) => "again" in act);
      this.#add("controls pressed", pressed.length);
      this.#add("double clicks", doubled ? pressed.length : 0);
      this.#add("drops between two writes", dropped.length);
      this.#add("changes of referee", Number(referee !== (outcomes[at - 1]?.referee ?? "gm")));
      this.#add("steps with no GM", Number(seats.every((seat) => seat.startsWith("player"))));
      this.#add("steps with a GM in two windows", Number(seats.includes("gm") && seats.includes("gmB")));
      for (const { control } of pressed) this.#controls.add(control);
    });
  }

  toString() {
    const kinds = [...ACTION_KINDS, "fight.play", ...AMENDMENTS];
    const missing = kinds.filter((kind) => !this.#kinds.has(kind));
    return [
      ...[...this.#totals].map(([name, total]) => `${String(total).padStart(7)}  ${name}`),
      `${String(this.#controls.size).padStart(7)}  kinds of control pressed`,
      `${String(kinds.length - missing.length).padStart(7)}  of ${kinds.length} kinds of intent counted`,
      ...(missing.length ? [`         never: ${missing.join(", ")}`] : []),
    ].join("\n");
  }
}
