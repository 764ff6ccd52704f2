/** @import { Clock } from "./clock.mjs" */
/** @import { Seat, Sent } from "../types.js" */

const [OPEN, CLOSED] = [1, 3];
const SILENCE_MS = 20_000;

/** A real connection to the practice table's server, whose messages are read one by one. */
class Line {
  /** @type {string[]} */
  #inbox = [];
  /** @type {((message: string) => void) | undefined} */
  #reader;

  /** @param {string} url */
  constructor(url) {
    this.socket = new WebSocket(url);
    this.socket.onmessage = ({ data }) => {
      const reader = this.#reader;
      this.#reader = undefined;
      if (reader) reader(data);
      else this.#inbox.push(data);
    };
  }

  /** @returns {Promise<string>} */
  async read() {
    return (
      this.#inbox.shift() ??
      new Promise((resolve, reject) => {
        const silent = new Error("The practice table's server did not send what was due.");
        const timer = setTimeout(reject, SILENCE_MS, silent);
        this.#reader = (message) => resolve((clearTimeout(timer), message));
      })
    );
  }
}

/** What a window takes for its WebSocket. Each message crosses the real one when the clock gets to it. */
class Link extends EventTarget {
  readyState = OPEN;
  lag = 0;
  #last = { out: 0, in: 0 };

  /**
   * @param {Network} network
   * @param {Seat} seat
   * @param {string} url
   */
  constructor(network, seat, url) {
    super();
    this.network = network;
    this.seat = seat;
    this.user = new URL(url).searchParams.get("seat");
    this.line = new Line(url);
  }

  /** @type {(way: "out" | "in", run: () => unknown) => void} */
  #queue(way, run) {
    const { clock } = this.network;
    this.#last[way] = Math.max(this.#last[way], clock.now + this.lag);
    clock.at(this.#last[way], run);
  }

  /** @param {string} message */
  send(message) {
    this.#queue("out", () => this.network.carry(this, message));
  }

  /** @param {string} data */
  receive(data) {
    this.#queue("in", () => this.readyState === OPEN && this.dispatchEvent(new MessageEvent("message", { data })));
  }

  close() {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    this.#queue("out", () => this.network.leave(this));
    this.dispatchEvent(new Event("close"));
  }
}

/** Carries one message at a time, and takes notes. It knows who hears of each, so it never has to poll. */
export class Network {
  /** @type {Sent[]} */
  sent = [];
  /** @type {Seat | undefined} The window that last claimed to be the referee. */
  referee;
  /** @type {Link[]} */
  #links = [];

  /** @param {Clock} clock */
  constructor(clock) {
    this.clock = clock;
  }

  /** @type {(seat: Seat, url: string) => Link} */
  connect(seat, url) {
    const link = new Link(this, seat, url);
    void link.line.read().then(async (data) => {
      await this.#announce(link);
      this.#links.push(link);
      link.dispatchEvent(new MessageEvent("message", { data }));
    });
    return link;
  }

  /** @param {Link} link */
  async leave(link) {
    this.#links = this.#links.filter((each) => each !== link);
    link.line.socket.close();
    await this.#announce(link);
  }

  /** @type {(link: Link, message: string) => Promise<void>} */
  async carry(link, message) {
    const { kind, payload, operation } = JSON.parse(message);
    const others = this.#links.filter((each) => each !== link);
    link.line.socket.send(message);
    if (kind === "emit") {
      // Nobody should take the word of a window that is no longer the referee.
      if (payload?.type !== "reply" || link.seat === this.referee) this.sent.push({ seat: link.seat, packet: payload });
      return this.#tell(others);
    }
    const answer = await link.line.read();
    link.receive(answer);
    if (!answer.startsWith('{"kind":"commit"')) return;
    if (operation.type === "Setting" && /practiceGM\d+:/.test(message)) this.referee = link.seat;
    await this.#tell(others);
  }

  /**
   * The server tells of a user's first window and their last.
   * @param {Link} link
   */
  async #announce(link) {
    if (this.#links.every(({ user }) => user !== link.user)) await this.#tell(this.#links);
  }

  /** @param {Link[]} links */
  async #tell(links) {
    for (const link of links) link.receive(await link.line.read());
  }
}
