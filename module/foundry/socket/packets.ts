import * as v from "valibot";
import { intentSchema, ref, Refusal, textSchema } from "../../engine";
import { SYSTEM_ID } from "../system";
import { currentClaim } from "./claim";

const CHANNEL = `system.${SYSTEM_ID}`;

/** In characters of JSON. A GM's limit leaves room for a map of the greatest size. */
const MAX_SIZE = { player: 200_000, gm: 2_000_000 };

const reply = v.object({
  type: v.literal("reply"),
  id: ref,
  to: ref,
  claim: ref,
  message: v.optional(ref),
  refusal: v.optional(v.object({ text: textSchema, overrulable: v.boolean() })),
});

const packet = v.variant("type", [
  /** With `request`, a GM plays the intent that waits on that chat message. */
  v.object({ type: v.literal("intent"), intent: intentSchema, request: v.optional(ref) }),
  /** The referee has the intent in its queue. */
  v.object({ type: v.literal("heard"), id: ref, claim: ref }),
  reply,
  /** Another GM's window asks whether the referee is still there. */
  v.object({ type: v.literal("call") }),
]);

export type Packet = v.InferOutput<typeof packet>;
export type Reply = v.InferOutput<typeof reply>;

/** How a "heard" packet names one user's intent. */
export const keyOf = (id: string, user: string | null): string => `${user} ${id}`;

/** A window that has been relieved no longer speaks for the referee. Only a card that it has made stays true. */
export function isOutdated(said: Extract<Packet, { claim: string }>): boolean {
  return said.claim !== currentClaim() && !(said.type === "reply" && said.message);
}

const listeners: ((packet: Packet, sender: User) => void)[] = [];

/** Hears every valid packet, this window's own included. */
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

export function send(sent: Packet): void {
  const copy: unknown = JSON.parse(toJson(sent));
  game.socket?.emit(CHANNEL, copy);
  receive(copy, game.user?.id);
}

/** The server names the sender, so a packet cannot lie about it. Only a GM's answers are believed. */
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
