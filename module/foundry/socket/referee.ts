import { type Intent, Refusal, text } from "../../engine";
import { RefereeReplaced } from "../../referee/replaced";
import { requireGM } from "../../referee/permissions";
import { currentUser } from "../documents";
import { hooks, listen } from "../hooks";
import { messageIndex, plannedCopies, promptOn, requestOn } from "../live/chat";
import { mirrorMarkers, mirrorQuestions, mirrorTurn } from "../live/mirrors";
import { followTokens } from "../live/regions";
import { viewerOf } from "../live/viewer";
import { claimant, claimRole, currentClaim, isReferee, ownClaim } from "./claim";
import type { Answer, Packet, Reply } from "./packets";
import { checkSize, intentKey, isOutdated, onPacket, openSocket, send } from "./packets";
import { RefereeQueue } from "./referee-queue";
import { Standby } from "./standby";

/** How long a job, such as setting a marker, waits for a sign of the referee before this window sends a ping. */
const PING_MS = 1000;
const REPLIES_KEPT = 200;
const PING = "ping";

type IntentPacket = Extract<Packet, { type: "intent" }>;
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
    await mirrorMarkers(combat.combatants.contents.flatMap(({ actor }) => actor?.uuid ?? []));
    if (combat.round) await mirrorTurn(combat.uuid ?? "");
    await followTokens(combat, playInJob);
  }
}

/** The queue recovers only the cards in the index, which leaves out a stale copy of a player's card. */
async function deleteCopies(): Promise<void> {
  for (const message of plannedCopies()) await message.delete();
}

/** A GM's window. It does the referee's work while it has the role, and otherwise stands by to take the role over. */
class RefereeWindow {
  readonly #queue = new RefereeQueue();
  readonly #standby = new Standby(() => void claimRole());
  /** A retry gets the answer that the first try got, even if that was a refusal or its card has been deleted. */
  readonly #replies = new Map<string, Reply>();
  /** The keys of the intents that are in the queue. */
  readonly #queued = new Set<string>();
  /** The jobs since the referee's last answer. The referee has them too, so they run here only after a takeover. */
  #deferredJobs: Job[] = [];
  #pingTimer: ReturnType<typeof setTimeout> | undefined;
  #lastClaim = currentClaim();

  constructor() {
    onPacket((packet, sender) => this.#onPacket(packet, sender));
    this.#queue.watchWrites(finishHalfDone);
  }

  async run(job: Job): Promise<void> {
    if (isReferee()) return this.#queue.add(job);
    this.#deferredJobs.push(job);
    this.#pingSoon();
  }

  /** Only a job may call this, since it does not wait for its turn in the queue. */
  async play(intent: Intent): Promise<void> {
    await (await this.#queue.processor()).handle(intent, viewerOf());
  }

  claimChanged(): void {
    const previous = this.#lastClaim;
    this.#lastClaim = currentClaim();
    if (previous === this.#lastClaim) return;
    this.#queue.stopCurrentJob();
    // This window was replaced while it was at work, so some connection is slow.
    if (previous === ownClaim() && this.#queued.size) this.#standby.waitLonger();
    const unanswered = this.#standby.release();
    if (isReferee()) {
      for (const { serve } of unanswered) serve();
      for (const job of [...this.#deferredJobs.splice(0), deleteCopies, mirrorFights]) void this.#queue.add(job);
    } else {
      // The new referee gets its full time, but it may have missed the packets that this window saw.
      for (const { key, serve } of unanswered) if (key !== PING) this.#standby.expect(key, serve);
      this.#pingSoon();
      // A window that has only just opened knows nothing of the stale writes that this one saw.
      if (this.#queue.hasStaleWrites) this.#standby.expectWork(() => this.#queue.hasStaleWrites && !isReferee());
    }
  }

  /** Asks whether the referee is still there, unless all work is done within `PING_MS`. */
  #pingSoon(): void {
    if (this.#pingTimer) return;
    this.#pingTimer = setTimeout(() => {
      this.#pingTimer = undefined;
      if (isReferee() || !(this.#deferredJobs.length || messageIndex().unfinished().length)) return;
      this.#standby.expect(PING, () => undefined);
      send({ type: "ping" });
    }, PING_MS);
  }

  #onPacket(packet: Packet, sender: User): void {
    if (packet.type === "ping") {
      if (isReferee()) send({ type: "ack", id: PING, claim: ownClaim() });
    } else if (packet.type !== "intent") {
      this.#onAnswer(packet);
    } else if (isReferee()) {
      this.#serve(packet, sender);
    } else {
      this.#standby.expect(intentKey(packet.intent.id, sender.id), () => this.#serve(packet, sender));
    }
  }

  #onAnswer(packet: Answer): void {
    if (packet.claim !== currentClaim()) this.#standby.waitLonger();
    if (isOutdated(packet)) return;
    this.#deferredJobs = [];
    this.#standby.answered(PING);
    if (!isReferee() && messageIndex().unfinished().length) this.#pingSoon();
    if (packet.type === "ack") return this.#standby.answered(packet.id);
    const key = intentKey(packet.id, packet.to);
    this.#standby.answered(key);
    this.#replies.set(key, packet);
    for (const oldest of this.#replies.keys()) if (this.#replies.size > REPLIES_KEPT) this.#replies.delete(oldest);
  }

  /** Acknowledges an intent at once, so that nobody takes over, and replies when the queue has handled it. */
  #serve(packet: IntentPacket, sender: User): void {
    const claim = ownClaim();
    const address = { type: "reply", id: packet.intent.id, to: sender.id ?? "", claim } as const;
    const key = intentKey(address.id, address.to);
    const known = this.#replies.get(key);
    if (known) return send({ ...known, claim });
    try {
      checkSize(packet, sender);
      // Only the referee derives ids, for the intents that follow from another.
      if (address.id.includes("/")) throw new Refusal("PNP.Refused.Malformed", { name: "id", value: address.id });
    } catch (error) {
      return send({ ...address, refusal: refusalOf(error) });
    }
    send({ type: "ack", id: key, claim });
    if (this.#queued.has(key)) return;
    this.#queued.add(key);
    const reply = async () => {
      const outcome = await this.#process(packet, sender).then(
        (message) => ({ message }),
        (error: unknown) => ({ refusal: refusalOf(error) }),
      );
      send({ ...address, ...outcome });
    };
    void this.#queue.add(reply).finally(() => this.#queued.delete(key));
  }

  /** Returns the id of the intent's chat message. */
  async #process({ intent, request }: IntentPacket, sender: User): Promise<string> {
    const processor = await this.#queue.processor();
    if (!request) return processor.handle(intent, viewerOf(sender));
    requireGM(sender);
    const message = game.messages?.get(request);
    const requested = message && requestOn(message);
    if (!requested || !message.author) throw new Refusal("PNP.Refused.CardGone");
    const author = viewerOf(message.author);
    const card = await processor.handle({ ...requested, force: intent.force }, author, { granted: true });
    await game.messages?.get(request)?.delete();
    return card;
  }
}

/** Only a GM's window has one, once the game is ready. */
let thisWindow: RefereeWindow | undefined;

/** Queues work for the referee. Every window calls it for the same event, so the work must be safe to repeat. */
export const asReferee = async (job: Job): Promise<void> => thisWindow?.run(job);

const playInJob = async (intent: Intent): Promise<void> => thisWindow?.play(intent);

/** Has the referee store the Areas that an encounter's tokens have been dragged to. */
export const syncTokens = (combat: Combat): void => void asReferee(() => followTokens(combat, playInJob));

/** An empty job is enough, since the queue repairs and recovers before each one. */
export const finishHalfDone = (): void => void asReferee(() => Promise.resolve());

/** Has the referee update an exchange's whispered questions to match its card. */
export function syncQuestions(id: string | undefined): void {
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
  hooks.on("createChatMessage", (message: ChatMessage) => syncQuestions(promptOn(message)?.exchange));
  // A plan may have been waiting on someone who is now gone.
  listen(["deleteActor", "deleteToken"], () => messageIndex().playing().length && finishHalfDone());
  hooks.on("userConnected", () => {
    if (currentUser().isActiveGM && !claimant(currentClaim())) void claimRole();
  });
  // A claim of this same user's is most likely from before a reload.
  const holder = claimant(currentClaim());
  if (!holder || holder.isSelf) await claimRole();
}
