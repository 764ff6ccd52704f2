import * as v from "valibot";
import { intentSchema, ref, Refusal, textSchema } from "../../engine";
import { SYSTEM_ID } from "../system";
import { currentClaim } from "./claim";

const CHANNEL = `system.${SYSTEM_ID}`;

/** In characters of JSON. A GM's limit leaves room for a map of the greatest size. */
const MAX_SIZE = { player: 200_000, gm: 2_000_000 };

const packet = v.variant("type", [
  /** With `request`, a GM plays the intent that waits on that chat message. */
  v.object({ type: v.literal("intent"), intent: intentSchema, request: v.optional(ref) }),
  /** The referee answers a ping, or has queued an intent. For an intent, `id` is its `intentKey`. */
  v.object({ type: v.literal("ack"), id: ref, claim: ref }),
  /** The result of an intent: the id of its chat message, or a refusal. */
  v.object({
    type: v.literal("reply"),
    id: ref,
    to: ref,
    claim: ref,
    message: v.optional(ref),
    refusal: v.optional(v.object({ text: textSchema, overrulable: v.boolean() })),
  }),
  /** Another GM's window asks whether the referee is still there. */
  v.object({ type: v.literal("ping") }),
]);

export type Packet = v.InferOutput<typeof packet>;
export type Reply = Extract<Packet, { type: "reply" }>;
export type Answer = Extract<Packet, { type: "ack" | "reply" }>;

export const intentKey = (id: string, user: string | null): string => `${user} ${id}`;

/** A replaced referee's answer is ignored, unless it names a card that was made. */
export function isOutdated(answer: Answer): boolean {
  return answer.claim !== currentClaim() && !(answer.type === "reply" && answer.message);
}

const listeners: ((packet: Packet, sender: User) => void)[] = [];

/** Listens to every valid packet, this window's own included. */
export function onPacket(listener: (packet: Packet, sender: User) => void): void {
  listeners.push(listener);
}

/** JSON has no NaN or Infinity, and a refusal should name the value that was given. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    typeof each === "number" && !Number.isFinite(each) ? String(each) : each,
  );
}

export function checkSize(value: unknown, sender: User): void {
  const max = sender.isGM ? MAX_SIZE.gm : MAX_SIZE.player;
  if (toJson(value).length > max) throw new Refusal("PNP.Refused.TooLarge", { max });
}

/** Foundry sends a packet to every window but this one, so this one receives it directly. */
export function send(sent: Packet): void {
  const copy: unknown = JSON.parse(toJson(sent));
  game.socket?.emit(CHANNEL, copy);
  receive(copy, game.user?.id);
}

/** The server names the sender, so a packet cannot lie about it. Only a GM's answers are trusted. */
function receive(data: unknown, senderId: unknown): void {
  const sender = typeof senderId === "string" ? game.users?.get(senderId) : undefined;
  if (!sender) return;
  const result = v.safeParse(packet, data, { abortEarly: true });
  if (!result.success || (result.output.type !== "intent" && !sender.isGM)) return;
  for (const listener of listeners) listener(result.output, sender);
}

export function openSocket(): void {
  game.socket?.on(CHANNEL, receive);
}
