import { isCurrent } from "../../data/migrations/world-format";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import { procedures } from "../../games/on-demand";
import { ActionProcessor, RefereeReplaced } from "../../referee/action-processor";
import { StaleWriteGuard } from "../../referee/stale-write-guard";
import { currentUser } from "../documents";
import { hooks, listen } from "../hooks";
import { messageIndex, promptOn, requestOn } from "../live/chat";
import { mirrorMarkers, mirrorQuestions, mirrorTurn } from "../live/mirrors";
import { storeTokenMoves } from "../live/regions";
import { liveStore } from "../live/store";
import { viewerOf } from "../live/viewer";
import { Queue } from "../queue";
import { claimant, claimRole, currentClaim, isReferee, ownClaim } from "./claim";
import { checkSize, isOutdated, keyOf, onPacket, openSocket, type Packet, type Reply, send } from "./packets";
import { watchWrites } from "./stale-writes";
import { Standby } from "./standby";

/** How long work that is no intent's, such as a marker to set, waits for a sign of the referee before it is called. */
const CALL_MS = 1000;
const REPLIES_KEPT = 200;
const CALL = "call";

type Stated = Extract<Packet, { type: "intent" }>;
type Job = () => Promise<unknown>;

const queue = new Queue();
let started = false;
let lastClaim = "";
/** Counts changes of referee, so that work begun in one term cannot go on in a later one. */
let term = 0;
let workingIn = 0;

const isHeld = (): boolean => isReferee() && workingIn === term;

function holdRole(): void {
  if (!isHeld()) throw new RefereeReplaced();
}

const fence = new StaleWriteGuard(liveStore);
const desk = new ActionProcessor(fence.guard(holdRole), procedures, { alone: false, isReferee: isHeld });
const standby = new Standby(() => void claimRole());

/** A retry gets the answer that the first try got, even if that was a refusal or its card has been deleted. */
const replies = new Map<string, Reply>();
const queued = new Set<string>();
/** The referee's work since its last sign of life. This window does it if it has to take over. */
let owed: Job[] = [];
let callTimer: ReturnType<typeof setTimeout> | undefined;

function enqueue(job: Job): Promise<void> {
  return queue.add(async () => {
    if (!isReferee() || !isCurrent()) return;
    workingIn = term;
    try {
      await fence.repair(holdRole);
      await desk.recover();
      holdRole();
      await job();
    } catch (error) {
      if (!(error instanceof RefereeReplaced)) console.error(error);
    }
  });
}

function callSoon(): void {
  callTimer ??= setTimeout(() => {
    callTimer = undefined;
    if (isReferee() || !(owed.length || messageIndex().unfinished().length)) return;
    standby.expect(CALL, () => undefined);
    send({ type: "call" });
  }, CALL_MS);
}

/** Queues work for the referee. Every window calls it alike, and it must be safe to repeat. */
export async function asReferee(job: Job): Promise<void> {
  if (isReferee()) return enqueue(job);
  if (!started) return;
  owed.push(job);
  callSoon();
}

export function finishHalfDone(): void {
  void asReferee(() => Promise.resolve());
}

/** Has the referee bring an exchange's whispered questions into line with its card. */
export function keepQuestions(id: string | undefined): void {
  if (id) void asReferee(() => mirrorQuestions(id, messageIndex().get(id)?.exchange));
}

async function count({ intent, request }: Stated, sender: User): Promise<string> {
  if (!request) return desk.handle(intent, viewerOf(sender));
  if (!sender.isGM) throw new Refusal("PNP.Refused.GMOnly");
  const message = game.messages?.get(request);
  const waiting = message && requestOn(message);
  if (!waiting || !message.author) throw new Refusal("PNP.Refused.CardGone");
  const card = await desk.handle({ ...waiting, force: intent.force }, viewerOf(message.author), { granted: true });
  await game.messages?.get(request)?.delete();
  return card;
}

function refusalOf(error: unknown): Reply["refusal"] {
  if (error instanceof RefereeReplaced) throw error;
  if (error instanceof Refusal) return { text: error.text, overrulable: error.overrulable };
  console.error(error);
  return { text: text("PNP.Refused.Failed"), overrulable: false };
}

function serve(stated: Stated, sender: User): void {
  const claim = ownClaim();
  const address = { type: "reply", id: stated.intent.id, to: sender.id ?? "", claim } as const;
  const key = keyOf(address.id, address.to);
  const known = replies.get(key);
  if (known) return send({ ...known, claim });
  try {
    checkSize(stated, sender);
    // Only the referee derives ids, for the intents that follow from another.
    if (address.id.includes("/")) throw new Refusal("PNP.Refused.Malformed", { name: "id", value: address.id });
  } catch (error) {
    return send({ ...address, refusal: refusalOf(error) });
  }
  send({ type: "heard", id: key, claim });
  if (queued.has(key)) return;
  queued.add(key);
  void enqueue(async () => {
    const outcome = await count(stated, sender).then(
      (message) => ({ message }),
      (error: unknown) => ({ refusal: refusalOf(error) }),
    );
    send({ ...address, ...outcome });
  }).finally(() => queued.delete(key));
}

function hearIntent(stated: Stated, sender: User): void {
  const key = keyOf(stated.intent.id, sender.id);
  if (isReferee()) serve(stated, sender);
  else standby.expect(key, () => serve(stated, sender));
}

function hear(packet: Packet, sender: User): void {
  if (packet.type === "intent") return hearIntent(packet, sender);
  if (packet.type === "call") return isReferee() ? send({ type: "heard", id: CALL, claim: ownClaim() }) : undefined;
  if (packet.claim !== currentClaim()) standby.waitLonger();
  if (isOutdated(packet)) return;
  owed = [];
  standby.heard(CALL);
  if (!isReferee() && messageIndex().unfinished().length) callSoon();
  if (packet.type === "heard") return standby.heard(packet.id);
  const key = keyOf(packet.id, packet.to);
  standby.heard(key);
  replies.set(key, packet);
  for (const oldest of replies.keys()) if (replies.size > REPLIES_KEPT) replies.delete(oldest);
}

/** The last referee may have gone between a change and its marker. */
async function mirrorFights(): Promise<void> {
  for (const combat of game.combats?.contents ?? []) {
    for (const { actor } of combat.combatants.contents) if (actor) await mirrorMarkers(actor);
    if (combat.round) await mirrorTurn(combat.uuid ?? "");
    await storeTokenMoves(combat);
  }
}

/** Called in every window when the stored claim changes. */
export function claimChanged(): void {
  const previous = lastClaim;
  lastClaim = currentClaim();
  if (!started || previous === lastClaim) return;
  term += 1;
  if (previous === ownClaim() && queued.size) standby.waitLonger();
  const waiting = standby.release();
  if (!isReferee()) {
    // The new referee gets its full time, but it may never have heard what this window did.
    for (const [key, act] of waiting) if (key !== CALL) standby.expect(key, act);
    return callSoon();
  }
  for (const [, act] of waiting) act();
  for (const job of [...owed.splice(0), mirrorFights]) void enqueue(job);
}

/** Opens the wire, and in a GM's window stands ready to referee. */
export async function startReferee(): Promise<void> {
  openSocket();
  if (!currentUser().isGM) return;
  started = true;
  lastClaim = currentClaim();
  onPacket(hear);
  watchWrites(fence, finishHalfDone);
  // A question can be whispered by a referee that has just been relieved.
  listen(["createChatMessage"], (message: ChatMessage) => keepQuestions(promptOn(message)?.exchange));
  hooks.on("userConnected", () => {
    if (currentUser().isActiveGM && !claimant(currentClaim())) void claimRole();
  });
  // A claim of this same user's is most likely from before a reload.
  const holder = claimant(lastClaim);
  if (!holder || holder.isSelf) await claimRole();
}
