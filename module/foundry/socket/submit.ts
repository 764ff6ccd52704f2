import { requireCurrent } from "../../data/migrations/world-format";
import { type Intent, intentSchema, type IntentType, type Mode, parse, Refusal, repull } from "../../engine";
import { findAction } from "../../games/on-demand";
import { ActionProcessor, RefereeReplaced } from "../../referee/action-processor";
import { chatMode } from "../compat";
import { create, currentUser } from "../documents";
import { hooks, PRE_EXCHANGE } from "../hooks";
import { messageIndex, requestOn } from "../live/chat";
import { BLANK_CONTENT } from "../live/content";
import { gmIds } from "../live/mirrors";
import { liveStore } from "../live/store";
import { viewerOf } from "../live/viewer";
import { fightInView } from "../live/world";
import { notify, translate } from "../notices";
import { Queue } from "../queue";
import { checkSize, isOutdated, keyOf, onPacket, type Packet, send, toJson } from "./packets";

const RETRY_MS = 2500;
/** Work that touches many documents takes a round trip for each, so a referee that says it is busy gets far longer. */
const TRIES = { unheard: 8, inAll: 120 };

export interface SubmitOptions {
  /** By default, the privacy mode that this user has picked in chat. */
  mode?: Mode;
  /** A GM overrules any refusal that a rule would make. */
  force?: boolean;
  /** The uuid of the fight that it was started from. By default, the one in this user's tracker. */
  fight?: string;
}

type Answer = Extract<Packet, { type: "heard" | "reply" }>;

const awaited = new Map<string, (answer: Answer) => void>();
onPacket((packet) => {
  if (packet.type === "intent" || packet.type === "call" || isOutdated(packet)) return;
  awaited.get(packet.type === "reply" ? keyOf(packet.id, packet.to) : packet.id)?.(packet);
});

/** The reply, if it comes before a retry is due. Failing that, any word that the referee has the intent in hand. */
function answerTo(id: string): Promise<Answer | undefined> {
  const key = keyOf(id, currentUser().id);
  return new Promise<Answer | undefined>((resolve) => {
    let heard: Answer | undefined;
    const timer = setTimeout(() => resolve(heard), RETRY_MS);
    awaited.set(key, (answer) => {
      heard = answer;
      if (answer.type !== "reply") return;
      clearTimeout(timer);
      resolve(answer);
    });
  }).finally(() => awaited.delete(key));
}

const alone = new ActionProcessor(liveStore, findAction, { alone: true, isReferee: () => !game.users?.activeGM });
const aloneQueue = new Queue();

/** Gives nothing if a GM has come online part-way, since the intent is then the referee's. */
function playAlone(intent: Intent): Promise<string | undefined> {
  return aloneQueue.add(async () => {
    try {
      await alone.recover((message) => Boolean(game.messages?.get(message)?.isAuthor));
      return await alone.handle(intent, viewerOf());
    } catch (error) {
      if (error instanceof RefereeReplaced) return undefined;
      throw error;
    }
  });
}

/** With no GM, a player plays what touches only their own character. Other actions wait in chat. */
async function withoutGM(intent: Intent): Promise<string | undefined> {
  const [counted] = messageIndex().counting(intent.id);
  if (counted) return counted.message;
  const action = await findAction(intent.kind);
  const repulled =
    intent.kind === repull.kind ? messageIndex().get(parse(repull.args, intent.args).exchange) : undefined;
  if (action?.card === "plain" || (repulled && game.messages?.get(repulled.message)?.isAuthor)) {
    return playAlone(intent);
  }
  if (!action || action.card === "step") throw new Refusal("PNP.Refused.NoGM");
  await alone.dryRun(action, intent, viewerOf());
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

async function deliver(intent: Intent, request?: string): Promise<string> {
  requireCurrent();
  for (let tries = 0, unheard = 0; tries < TRIES.inAll && unheard < TRIES.unheard; tries += 1) {
    const played = game.users?.activeGM ? undefined : await withoutGM(intent);
    if (played !== undefined) return played;
    const answered = answerTo(intent.id);
    send({ type: "intent", intent, request });
    const answer = await answered;
    unheard = answer?.type === "heard" ? 0 : unheard + 1;
    if (answer?.type !== "reply") continue;
    const { refusal, message } = answer;
    if (refusal) throw new Refusal(refusal.text.key, refusal.text.args, refusal.overrulable);
    if (message) return message;
  }
  throw new Refusal("PNP.Refused.Unanswered");
}

function messageAt(id: string): ChatMessage {
  const message = game.messages?.get(id);
  if (!message) throw new Refusal("PNP.Refused.CardGone");
  return message;
}

function intentOf(kind: string, args: unknown, options: SubmitOptions): Intent {
  const { mode = chatMode(), force = false, fight = fightInView() } = options;
  return parse(intentSchema, JSON.parse(toJson({ id: foundry.utils.randomID(), kind, args, mode, force, fight })));
}

/** States an intent to the referee. Resolves to its chat message once it has counted, or rejects with a Refusal. */
export async function submit<Args>(
  type: IntentType<Args>,
  args: NoInfer<Args>,
  options: SubmitOptions = {},
): Promise<ChatMessage> {
  const intent = intentOf(type.kind, args, options);
  parse(type.args, intent.args);
  checkSize(intent, currentUser());
  if (!hooks.call(PRE_EXCHANGE, structuredClone(intent))) throw new Refusal("PNP.Refused.Cancelled");
  return messageAt(await deliver(intent));
}

/** A GM plays a request that was left while no GM was online. It counts under the id that its player gave it. */
export async function playRequest(request: ChatMessage, options: SubmitOptions = {}): Promise<ChatMessage> {
  return messageAt(await deliver(intentOf(requestOn(request)?.kind ?? "", null, options), request.id ?? ""));
}
