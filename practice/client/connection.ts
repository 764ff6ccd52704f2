import { MAX_MESSAGE_BYTES, PREFIX, type Notice, type Operation, type Request } from "../shared/protocol";
import { counters, noteStep, pause, track } from "./activity";
import { fault, guarded, strict } from "./faults";

type Of<Kind> = Extract<Notice, { kind: Kind }>;
type Listener = (payload: unknown, user: string) => unknown;

export interface Receiver {
  commit(operation: Operation, user: string): unknown;
  presence(user: string, active: boolean): void;
  lost(): void;
}

/** Set by tests. Delays are in milliseconds; `dropAfterWrites` counts down. */
export const mischief = {
  delayMessages: 0,
  duplicateMessages: false,
  delayWrites: 0,
  dropAfterWrites: 0,
  breakCanvas: false,
  diceRollFor: 20,
};

const listeners = new Map<string, Listener[]>();
const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
let link: WebSocket;
let receiver: Receiver | undefined;
let held: Notice[] | undefined = [];
let lastId = 0;
/** The longest chain of answered writes in which each was sent after the answer to the one before. */
let answeredTrips = 0;
let outgoing = Promise.resolve();
let closed: Promise<unknown>;

const isOpen = () => link.readyState === WebSocket.OPEN;

function encode(request: Request): string {
  const message = JSON.stringify(request);
  if (new TextEncoder().encode(message).length > MAX_MESSAGE_BYTES)
    throw new Error("That is too large to send to the server.");
  return message;
}

/** `answer` never settles if the connection is lost, which is how a window that has dropped out behaves. */
function expect(id: number): { answer: Promise<unknown>; over: Promise<unknown> } {
  const answer = new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  // A race against `closed` would keep every answer for as long as the connection lasts.
  const over = new Promise((resolve) => {
    const lost = () => resolve(undefined);
    if (link.readyState === WebSocket.CLOSED) return lost();
    link.addEventListener("close", lost);
    void answer.then(resolve, lost).finally(() => link.removeEventListener("close", lost));
  });
  return { answer, over };
}

export function ask(kind: "ping" | "claimSample" | "sampleDone" | "reset"): Promise<unknown> {
  const { over } = expect(++lastId);
  if (isOpen()) link.send(encode({ kind, id: lastId }));
  return over;
}

/** Writes that are on their way at the same time share a round trip. */
function countRoundTrip(answer: Promise<unknown>): void {
  const trip = (counters.roundTrips = answeredTrips + 1);
  const answered = () => void (answeredTrips = Math.max(answeredTrips, trip));
  answer.then(answered, answered);
}

/** Resolves, after this window's own copy is up to date, to whatever the receiver made of each operation's commit. */
export async function write(operation: Operation, ...rest: Operation[]): Promise<unknown> {
  const message = encode({ kind: "write", id: ++lastId, operation, ...(rest.length && { rest }) });
  const { answer, over } = expect(lastId);
  countRoundTrip(answer);
  const delay = mischief.delayWrites ? pause(mischief.delayWrites) : undefined;
  outgoing = outgoing.then(async () => {
    await delay;
    if (!isOpen()) return;
    counters.writes++;
    link.send(message);
    if (mischief.dropAfterWrites && --mischief.dropAfterWrites === 0) link.close();
  });
  void track(over);
  return answer;
}

export async function disconnect(): Promise<void> {
  link.close();
  await closed;
}

function misbehaving(deliver: () => void): void {
  for (let copy = mischief.duplicateMessages ? 2 : 1; copy > 0; copy--) {
    if (mischief.delayMessages) void track(pause(mischief.delayMessages).then(deliver));
    else deliver();
  }
}

export const socket = strict("game.socket", {
  on: (channel: string, listener: Listener) =>
    void listeners.set(channel, [...(listeners.get(channel) ?? []), listener]),
  off: (channel: string, listener?: Listener) =>
    void listeners.set(channel, listeners.get(channel)?.filter((other) => listener && other !== listener) ?? []),
  emit(channel: string, payload: unknown, ...more: unknown[]): void {
    if (more.length) throw fault("The practice table's socket carries one argument, and no acknowledgement.");
    const message = encode({ kind: "emit", channel, payload });
    counters.emits++;
    noteStep();
    misbehaving(() => isOpen() && link.send(message));
  },
});

function handle(notice: Notice): void {
  if (notice.kind !== "reply") noteStep();
  if (notice.kind === "presence") receiver?.presence(notice.user, notice.active);
  if (notice.kind === "emit") {
    misbehaving(() => {
      for (const listener of listeners.get(notice.channel) ?? []) {
        guarded(() => listener(structuredClone(notice.payload), notice.user));
      }
    });
  }
  if (notice.kind !== "commit" && notice.kind !== "reply") return;
  const result =
    notice.kind === "commit"
      ? [notice.operation, ...(notice.rest ?? [])].map((each) => guarded(() => receiver?.commit(each, notice.user)))
      : notice.value;
  const requester = waiting.get(notice.id ?? 0);
  waiting.delete(notice.id ?? 0);
  if (notice.kind === "commit" || notice.error === undefined) requester?.resolve(result);
  else requester?.reject(notice.forbidden ? fault(notice.error) : new Error(notice.error));
}

/** What follows the greeting is held back until `listen`. */
export function connect(): Promise<Of<"hello">> {
  link = new WebSocket(`ws://${location.host}${PREFIX}socket${location.search}`);
  closed = new Promise((resolve) => link.addEventListener("close", resolve));
  return new Promise((resolve, reject) => {
    void closed.then(() => {
      reject(new Error("The practice table's server does not answer."));
      receiver?.lost();
    });
    link.addEventListener("message", ({ data }: MessageEvent<string>) => {
      const notice = JSON.parse(data) as Notice;
      if (notice.kind === "hello") resolve(notice);
      else if (notice.kind === "reset") location.reload();
      else if (held) held.push(notice);
      else handle(notice);
    });
  });
}

export function listen(target: Receiver): void {
  receiver = target;
  const backlog = held ?? [];
  held = undefined;
  backlog.forEach(handle);
}
