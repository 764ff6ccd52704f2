import { Refusal, text } from "../../engine";
import { RefereeReplaced } from "../../referee/action-processor";
import { currentUser } from "../documents";
import { hooks, listen } from "../hooks";
import { messageIndex, promptOn, requestOn } from "../live/chat";
import { mirrorMarkers, mirrorQuestions, mirrorTurn } from "../live/mirrors";
import { storeTokenMoves } from "../live/regions";
import { viewerOf } from "../live/viewer";
import { claimant, claimRole, currentClaim, isReferee, ownClaim } from "./claim";
import { checkSize, isOutdated, keyOf, onPacket, openSocket, type Packet, type Reply, send } from "./packets";
import { RefereeQueue } from "./referee-queue";
import { watchWrites } from "./stale-writes";
import { Standby } from "./standby";

/** How long other work, such as a marker to set, waits for a sign of the referee before this window calls for it. */
const CALL_MS = 1000;
const REPLIES_KEPT = 200;
const CALL = "call";

type Submitted = Extract<Packet, { type: "intent" }>;
type Job = () => Promise<unknown>;

function refusalOf(error: unknown): Reply["refusal"] {
  if (error instanceof RefereeReplaced) throw error;
  if (error instanceof Refusal) return { text: error.text, overrulable: error.overrulable };
  console.error(error);
  return { text: text("PNP.Refused.Failed"), overrulable: false };
}

/** The last referee may have gone between a change and its marker. */
async function mirrorFights(): Promise<void> {
  for (const combat of game.combats?.contents ?? []) {
    for (const { actor } of combat.combatants.contents) if (actor) await mirrorMarkers(actor);
    if (combat.round) await mirrorTurn(combat.uuid ?? "");
    await storeTokenMoves(combat);
  }
}

/** A GM's window. It does the referee's work while it has the role, and otherwise stands by to take the role over. */
class RefereeWindow {
  readonly #queue = new RefereeQueue();
  readonly #standby = new Standby(() => void claimRole());
  /** A retry gets the answer that the first try got, even if that was a refusal or its card has been deleted. */
  readonly #replies = new Map<string, Reply>();
  /** The keys of the intents that are in the queue. */
  readonly #queued = new Set<string>();
  /** The work asked for since the referee's last sign of life. This window does it if it has to take over. */
  #unconfirmed: Job[] = [];
  #callTimer: ReturnType<typeof setTimeout> | undefined;
  #lastClaim = currentClaim();

  constructor() {
    onPacket((packet, sender) => this.#hear(packet, sender));
    watchWrites(this.#queue.guard, finishHalfDone);
  }

  async run(job: Job): Promise<void> {
    if (isReferee()) return this.#queue.add(job);
    this.#unconfirmed.push(job);
    this.#callSoon();
  }

  claimChanged(): void {
    const previous = this.#lastClaim;
    this.#lastClaim = currentClaim();
    if (previous === this.#lastClaim) return;
    this.#queue.stopCurrentJob();
    if (previous === ownClaim() && this.#queued.size) this.#standby.waitLonger();
    const waiting = this.#standby.release();
    if (isReferee()) {
      for (const [, serve] of waiting) serve();
      for (const job of [...this.#unconfirmed.splice(0), mirrorFights]) void this.#queue.add(job);
    } else {
      // The new referee gets its full time, but it may never have heard what this window did.
      for (const [key, serve] of waiting) if (key !== CALL) this.#standby.expect(key, serve);
      this.#callSoon();
    }
  }

  /** Asks whether the referee is still there, if any work is still open in a moment. */
  #callSoon(): void {
    if (this.#callTimer) return;
    this.#callTimer = setTimeout(() => {
      this.#callTimer = undefined;
      if (isReferee() || !(this.#unconfirmed.length || messageIndex().unfinished().length)) return;
      this.#standby.expect(CALL, () => undefined);
      send({ type: "call" });
    }, CALL_MS);
  }

  #hear(packet: Packet, sender: User): void {
    if (packet.type === "call") {
      if (isReferee()) send({ type: "heard", id: CALL, claim: ownClaim() });
    } else if (packet.type !== "intent") {
      this.#hearReferee(packet);
    } else if (isReferee()) {
      this.#serve(packet, sender);
    } else {
      this.#standby.expect(keyOf(packet.intent.id, sender.id), () => this.#serve(packet, sender));
    }
  }

  #hearReferee(packet: Extract<Packet, { claim: string }>): void {
    if (packet.claim !== currentClaim()) this.#standby.waitLonger();
    if (isOutdated(packet)) return;
    this.#unconfirmed = [];
    this.#standby.heard(CALL);
    if (!isReferee() && messageIndex().unfinished().length) this.#callSoon();
    if (packet.type === "heard") return this.#standby.heard(packet.id);
    const key = keyOf(packet.id, packet.to);
    this.#standby.heard(key);
    this.#replies.set(key, packet);
    for (const oldest of this.#replies.keys()) if (this.#replies.size > REPLIES_KEPT) this.#replies.delete(oldest);
  }

  #serve(submitted: Submitted, sender: User): void {
    const claim = ownClaim();
    const address = { type: "reply", id: submitted.intent.id, to: sender.id ?? "", claim } as const;
    const key = keyOf(address.id, address.to);
    const known = this.#replies.get(key);
    if (known) return send({ ...known, claim });
    try {
      checkSize(submitted, sender);
      // Only the referee derives ids, for the intents that follow from another.
      if (address.id.includes("/")) throw new Refusal("PNP.Refused.Malformed", { name: "id", value: address.id });
    } catch (error) {
      return send({ ...address, refusal: refusalOf(error) });
    }
    send({ type: "heard", id: key, claim });
    if (this.#queued.has(key)) return;
    this.#queued.add(key);
    const reply = async () => {
      const outcome = await this.#process(submitted, sender).then(
        (message) => ({ message }),
        (error: unknown) => ({ refusal: refusalOf(error) }),
      );
      send({ ...address, ...outcome });
    };
    void this.#queue.add(reply).finally(() => this.#queued.delete(key));
  }

  /** Gives the id of the intent's chat message. */
  async #process({ intent, request }: Submitted, sender: User): Promise<string> {
    const { processor } = this.#queue;
    if (!request) return processor.handle(intent, viewerOf(sender));
    if (!sender.isGM) throw new Refusal("PNP.Refused.GMOnly");
    const message = game.messages?.get(request);
    const waiting = message && requestOn(message);
    if (!waiting || !message.author) throw new Refusal("PNP.Refused.CardGone");
    const card = await processor.handle({ ...waiting, force: intent.force }, viewerOf(message.author), {
      granted: true,
    });
    await game.messages?.get(request)?.delete();
    return card;
  }
}

/** Only a GM's window has one, once the game is ready. */
let thisWindow: RefereeWindow | undefined;

/** Queues work for the referee. Every window calls it alike, so the work must be safe to repeat. */
export const asReferee = async (job: Job): Promise<void> => thisWindow?.run(job);

export const finishHalfDone = (): void => void asReferee(() => Promise.resolve());

/** Has the referee bring an exchange's whispered questions into line with its card. */
export function keepQuestions(id: string | undefined): void {
  if (id) void asReferee(() => mirrorQuestions(id, messageIndex().get(id)?.exchange));
}

/** Called in every window when the stored claim changes. */
export const claimChanged = (): void => thisWindow?.claimChanged();

/** Opens the socket. A GM's window then stands ready to referee. */
export async function startReferee(): Promise<void> {
  openSocket();
  if (!currentUser().isGM) return;
  thisWindow = new RefereeWindow();
  // A question can be whispered by a referee that has just been replaced.
  listen(["createChatMessage"], (message: ChatMessage) => keepQuestions(promptOn(message)?.exchange));
  hooks.on("userConnected", () => {
    if (currentUser().isActiveGM && !claimant(currentClaim())) void claimRole();
  });
  // A claim of this same user's is most likely from before a reload.
  const holder = claimant(currentClaim());
  if (!holder || holder.isSelf) await claimRole();
}
