import { Random } from "../random.mjs";
import { answerDialogs, lookAt, perform } from "./acts.mjs";
import { buildWorld } from "./build.mjs";
import { dissent, look } from "./look.mjs";
import { Room } from "./room.mjs";

/** @import { Outcome, Plan, Step } from "../types.js" */

/** On the windows' clock. Every time-out of the system's has run out long before. */
const LONGEST_STEP_MS = 300_000;
const CARDS_DRAWN = 2;
const MOST_DIALOGS = 6;
const CALM = { delayMessages: 0, duplicateMessages: false, delayWrites: 0, dropAfterWrites: 0 };

/** @type {Room} */
let room;
/** @type {Map<string, string>} */
let reported = new Map();

async function settle() {
  if (!(await room.clock.run(LONGEST_STEP_MS))) room.breaches.push(["answered", "the table never comes to rest"]);
}

/** @type {(notes: Pick<Outcome, "pressed" | "tampered">) => Outcome} */
function report({ pressed, tampered }) {
  const world = look(room.windows.get("player2")?.view);
  for (const [seat, open] of room.windows) {
    const details = dissent(seat, open, world);
    if (details) room.breaches.push(["all agree", details]);
  }
  const changed = [...new Set([...reported.keys(), ...world.keys()])]
    .filter((uuid) => reported.get(uuid) !== world.get(uuid))
    .map((uuid) => [uuid, world.get(uuid) ?? null]);
  reported = world;
  return {
    pressed,
    tampered,
    changed: Object.fromEntries(changed),
    seats: [...room.windows.keys()],
    sent: room.network.sent.splice(0),
    breaches: room.breaches.splice(0),
    dropped: room.dropped.splice(0),
    referee: room.network.referee,
  };
}

/** @param {Step["mischief"]} mischief */
function setMischief(mischief = {}) {
  for (const [seat, { view, link }] of room.windows) {
    const { lag = 0, ...rest } = mischief[seat] ?? {};
    Object.assign(view.practice.mischief, CALM, rest);
    if (link) link.lag = lag;
  }
}

/** What Node calls. */
const soak = {
  /** @type {(given: { plan: Plan, world: string, chunks: string[] }) => Promise<Outcome>} */
  async start({ plan, world, chunks }) {
    room = new Room(plan, world, chunks);
    const { clock } = room;
    clock.at(0, () => room.open("gm"));
    await settle();
    const fail = (/** @type {Error} */ error) => room.breaches.push(["no errors", `${error.stack}`]);
    clock.at(clock.now, () => void buildWorld(room.windows.get("gm")?.view, plan).catch(fail));
    await settle();
    for (const seat of /** @type {const} */ (["gm2", "player1", "player2"])) clock.at(clock.now, () => room.open(seat));
    await settle();
    return report({ pressed: [], tampered: false });
  },

  /** @type {(step: Step) => Promise<Outcome>} */
  async play({ n, acts, mischief }) {
    const { clock } = room;
    const notes = { pressed: [], tampered: false, unsettled: new Set() };
    room.begin(n);
    for (const act of acts) lookAt(room, act);
    await settle();
    setMischief(mischief);
    for (const act of acts) clock.at(clock.now + (act.after ?? 0), () => perform(room, act, notes));
    const [random, tried] = [new Random(room.plan.seed, n, 2), new Set()];
    let rounds = 0;
    do await settle();
    while (++rounds <= MOST_DIALOGS && answerDialogs(room, random, tried));
    for (const act of notes.unsettled) room.breaches.push(["answered", `${JSON.stringify(act)} never ends`]);
    // The windows take turns to draw what has changed.
    const { screen } = [...room.windows.values()][n % room.windows.size] ?? {};
    screen?.draw(["tracker", ...[...screen.stale.keys()].slice(-CARDS_DRAWN)]);
    await settle();
    return report(notes);
  },
};

Object.assign(globalThis, { soak });
