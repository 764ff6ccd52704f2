import { skipDirectories } from "../../skip-directories.mjs";
import { Random } from "../random.mjs";
import { idOf, SEATS } from "../state.mjs";
import { Clock } from "./clock.mjs";
import { Network } from "./network.mjs";
import { Screen } from "./screen.mjs";

/** @import { Loose, Plan, Seat } from "../types.js" */

/** @typedef {{ frame: HTMLIFrameElement, view: Loose, link?: ReturnType<Network["connect"]>, screen?: Screen }} Open */

/** No two machines agree on the time. */
const CLOCK_ERROR = { gm: 0, gmB: 0, gm2: -90_000, player1: 45_000, player2: -7000 };
const EPOCH = Date.UTC(2030, 0);

/** @type {Map<string, Promise<{ ok: boolean, status: number, body: string }>>} */
const files = new Map();

/** The windows of one world, as frames of one page. Each gets its time, its chance and its socket from here. */
export class Room {
  clock = new Clock();
  network = new Network(this.clock);
  /** @type {Map<Seat, Open>} */
  windows = new Map();
  /** @type {[string, string][]} */
  breaches = [];
  /** @type {Seat[]} */
  dropped = [];
  step = 0;
  /** @type {Map<Seat, { dice: Random, bytes: Random, ids: number }>} */
  #chance = new Map();

  /**
   * @param {Plan} plan
   * @param {string} world
   * @param {string[]} chunks The code that the system loads on demand.
   */
  constructor(plan, world, chunks) {
    this.chunks = chunks;
    this.plan = plan;
    this.world = world;
  }

  /** @param {number} step */
  begin(step) {
    this.step = step;
    this.#chance.clear();
  }

  /** @param {Seat} seat */
  #chanceOf(seat) {
    const seeds = [this.plan.seed, this.step, SEATS.indexOf(seat)];
    const known = this.#chance.get(seat) ?? { dice: new Random(...seeds), bytes: new Random(...seeds, 1), ids: 0 };
    this.#chance.set(seat, known);
    return known;
  }

  /** @param {Seat} seat */
  async open(seat) {
    if (this.windows.has(seat)) return;
    const { world, plan } = this;
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, name: seat });
    frame.src = `?seat=${seat === "gmB" ? "gm" : seat}&world=${world}&generation=${plan.generation}&sample=0`;
    document.body.append(frame);
    /** @type {Loose} */
    const view = frame.contentWindow;
    /** @type {Open} */
    const open = { frame, view };
    this.windows.set(seat, open);
    // A frame's first page keeps the window that the frame began with, and so all that is set on it here.
    this.#equip(seat, open);
    const faults = this.breaches.length;
    while (!view.game?.ready) {
      if (this.breaches.length > faults) throw new Error(`${seat} did not load: ${this.breaches.at(-1)?.[1]}`);
      await new Promise((resolve) => setTimeout(resolve, 4));
    }
    if (!open.link) throw new Error("This browser does not let the soak stand between a frame and its socket.");
    // Loading takes real time, in which the clock would run on.
    await view.eval(`Promise.all(${JSON.stringify(this.chunks)}.map((url) => import(new URL(url, location))))`);
    open.screen = new Screen(view);
    view.CONFIG.Dice.randomUniform = () => this.#chanceOf(seat).dice.next();
    // Those below 10 are left for the intents that the soak sends itself.
    view.foundry.utils.randomID = () => idOf(seat, this.step, 10 + this.#chanceOf(seat).ids++);
  }

  /** @param {Seat} seat */
  close(seat) {
    const open = this.windows.get(seat);
    if (!open) return;
    this.windows.delete(seat);
    open.link?.close();
    this.clock.cancel(({ owner }) => owner === open);
    open.frame.remove();
  }

  /** @type {(seat: Seat, open: Open) => void} */
  #equip(seat, open) {
    const { clock } = this;
    const { view } = open;
    const complain = (/** @type {Loose} */ cause) => {
      if (this.windows.get(seat) === open) this.breaches.push(["no errors", `${seat}: ${cause?.stack ?? cause}`]);
    };
    view.console.error = complain;
    skipDirectories(view);
    view.Date.now = () => EPOCH + clock.now + CLOCK_ERROR[seat];
    view.crypto.getRandomValues = (/** @type {Uint32Array} */ numbers) => {
      numbers.set(numbers.map(() => this.#chanceOf(seat).bytes.next() * 2 ** 32));
      return numbers;
    };

    /** @type {(run: (...args: unknown[]) => void, ms?: number, ...args: unknown[]) => unknown} */
    view.setTimeout = (run, ms = 0, ...args) => {
      const guarded = () => (async () => void run(...args))().catch(complain);
      return view.game?.ready ? clock.at(clock.now + ms, guarded, open) : void setTimeout(guarded, ms);
    };
    view.clearTimeout = (/** @type {number} */ timer) => clock.cancel(({ id }) => id === timer);

    const connect = (/** @type {string} */ url) => {
      open.link = this.network.connect(seat, url);
      open.link.addEventListener("close", () => {
        if (this.windows.get(seat) !== open) return;
        this.dropped.push(seat);
        clock.at(clock.now, () => this.close(seat), open);
      });
      return open.link;
    };
    view.WebSocket = new Proxy(WebSocket, { construct: (_, [url]) => connect(url) });

    view.fetch = async (/** @type {string} */ path) => {
      const file = files.get(path) ?? fetch(path).then(async (got) => ({ ...pick(got), body: await got.text() }));
      files.set(path, file);
      clock.waits.add(file);
      const { body, ...rest } = await file.finally(() => clock.waits.delete(file));
      return { ...rest, text: async () => body, json: async () => view.JSON.parse(body) };
    };
  }
}

/** @type {(response: Response) => { ok: boolean, status: number }} */
const pick = ({ ok, status }) => ({ ok, status });
