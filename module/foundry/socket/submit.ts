import { once } from "es-toolkit";
import { requireCurrent } from "../../data/migrations/world-format";
import { type Intent, intentSchema, type IntentType, type Mode, parse, Refusal, repull } from "../../engine";
import { findAction } from "../../games/on-demand";
import { RefereeReplaced } from "../../referee/replaced";
import { chatMode } from "../compat";
import { create, currentUser } from "../documents";
import { hooks, PRE_EXCHANGE } from "../hooks";
import { messageIndex, requestOn } from "../live/chat";
import { BLANK_CONTENT } from "../live/content";
import { gmIds } from "../live/mirrors";
import { viewerOf } from "../live/viewer";
import { fightInView } from "../live/world";
import { notify, translate } from "../localize";
import { Queue } from "../queue";
import { type Answer, checkSize, intentKey, isOutdated, onPacket, send, toJson } from "./packets";

const RETRY_MS = 2500;
/** Each document takes a round trip, so a referee that keeps acknowledging an intent gets far more tries. */
const TRIES = { unanswered: 8, total: 120 };

export interface SubmitOptions {
  /** By default, the privacy mode that this user has picked in chat. */
  mode?: Mode;
  /** A GM overrules any refusal that a rule would make. */
  force?: boolean;
  /** The uuid of the fight that it was started from. By default, the one in this user's tracker. */
  fight?: string;
  /** G6: the group check that a roll is for. */
  check?: string;
}

/** Who waits for an answer, by `intentKey`. */
const awaited = new Map<string, (answer: Answer) => void>();
onPacket((packet) => {
  if (packet.type === "intent" || packet.type === "ping" || isOutdated(packet)) return;
  awaited.get(packet.type === "reply" ? intentKey(packet.id, packet.to) : packet.id)?.(packet);
});

/** The reply, if it comes before a retry is due. Otherwise the referee's acknowledgement, if there was one. */
function answerTo(id: string): Promise<Answer | undefined> {
  const key = intentKey(id, currentUser().id);
  return new Promise<Answer | undefined>((resolve) => {
    let latest: Answer | undefined;
    const timer = setTimeout(() => resolve(latest), RETRY_MS);
    awaited.set(key, (answer) => {
      latest = answer;
      if (answer.type !== "reply") return;
      clearTimeout(timer);
      resolve(answer);
    });
  }).finally(() => awaited.delete(key));
}

const hasNoGM = (): boolean => !game.users?.activeGM;
const localProcessor = once(async () => {
  const { ActionProcessor, liveStore } = await import("../live/processor");
  return new ActionProcessor(liveStore, findAction, { withoutGM: true, isReferee: hasNoGM });
});
const localQueue = new Queue();

/** Returns undefined if a GM has come online part-way, since the intent is then the referee's. */
function playLocally(intent: Intent): Promise<string | undefined> {
  return localQueue.add(async () => {
    try {
      const processor = await localProcessor();
      await processor.recover((message) => Boolean(game.messages?.get(message)?.isAuthor));
      return await processor.handle(intent, viewerOf());
    } catch (error) {
      if (error instanceof RefereeReplaced) return undefined;
      throw error;
    }
  });
}

/** With no GM, a player plays what touches only their own character. Other actions wait in chat. */
async function withoutGM(intent: Intent): Promise<string | undefined> {
  const [recorded] = messageIndex().withIntent(intent.id);
  if (recorded) return recorded.message;
  const action = await findAction(intent.kind);
  const repulled =
    intent.kind === repull.kind ? messageIndex().get(parse(repull.args, intent.args).exchange) : undefined;
  // A roll for a group check goes on a GM's message, which a player cannot write to.
  if ((action?.card === "plain" && !intent.check) || (repulled && game.messages?.get(repulled.message)?.isAuthor)) {
    return playLocally(intent);
  }
  if (!action || action.card === "step" || action.card === "none") throw new Refusal("PNP.Refused.NoGM");
  await (await localProcessor()).dryRun(action, intent, viewerOf());
  const message = await create("ChatMessage", {
    type: "request",
    system: { intent: JSON.stringify(intent) },
    content: BLANK_CONTENT,
    speaker: { alias: currentUser().name },
    whisper: [...gmIds(), currentUser().id],
  });
  notify("info", translate("PNP.Request.Waits"));
  return message.id ?? "";
}

/** Sends an intent until the referee replies, and resolves to its chat message. A retry has the same id. */
async function deliver(intent: Intent, request?: string): Promise<ChatMessage> {
  requireCurrent();
  for (let tries = 0, unanswered = 0; tries < TRIES.total && unanswered < TRIES.unanswered; tries += 1) {
    const played = hasNoGM() ? await withoutGM(intent) : undefined;
    if (played !== undefined) return messageAt(played);
    const answered = answerTo(intent.id);
    send({ type: "intent", intent, request });
    const answer = await answered;
    unanswered = answer?.type === "ack" ? 0 : unanswered + 1;
    if (answer?.type !== "reply") continue;
    const { refusal, message } = answer;
    if (refusal) throw new Refusal(refusal.text.key, refusal.text.args, refusal.overrulable);
    if (message) return messageAt(message);
  }
  throw new Refusal("PNP.Refused.Unanswered");
}

function messageAt(id: string): ChatMessage {
  const message = game.messages?.get(id);
  if (!message) throw new Refusal("PNP.Refused.CardGone");
  return message;
}

function intentOf(kind: string, args: unknown, options: SubmitOptions): Intent {
  const { mode = chatMode(), force = false, fight = fightInView(), check } = options;
  return parse(
    intentSchema,
    JSON.parse(toJson({ id: foundry.utils.randomID(), kind, args, mode, force, fight, check })),
  );
}

/** Sends an intent to the referee. Resolves to its chat message once it is handled, or rejects with a Refusal. */
export async function submit<Args>(
  type: IntentType<Args>,
  args: NoInfer<Args>,
  options: SubmitOptions = {},
): Promise<ChatMessage> {
  const intent = intentOf(type.kind, args, options);
  parse(type.args, intent.args);
  checkSize(intent, currentUser());
  if (!hooks.call(PRE_EXCHANGE, structuredClone(intent))) throw new Refusal("PNP.Refused.Cancelled");
  return deliver(intent);
}

/** A GM plays a request that was left while no GM was online. It is recorded under the id that its player gave it. */
export async function playRequest(request: ChatMessage, options: SubmitOptions = {}): Promise<ChatMessage> {
  return deliver(intentOf(requestOn(request)?.kind ?? "", null, options), request.id ?? "");
}
