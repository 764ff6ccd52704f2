import { delay } from "es-toolkit";
import { listen } from "../hooks";
import { exchangeOn, exchangesOn } from "../live/chat";

interface Dice3D {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

/** Dice So Nice never answers about a throw that it has skipped or already finished. */
const TIMEOUT_MS = 6000;

/** Each message whose dice are still in the air, with its drawn copies. */
const rolling = new Map<ChatMessage, { copies: HTMLElement[]; landed: Promise<unknown> }>();

/** Resolves once a message has no dice in the air. */
export async function diceLanded(message: ChatMessage): Promise<void> {
  // The hook that reports the message's newest dice may not have run yet.
  await Promise.resolve();
  while (rolling.has(message)) await rolling.get(message)?.landed;
}

async function waitForLanding({ id }: ChatMessage, dice3d: Dice3D): Promise<void> {
  let stopListening = (): void => undefined;
  // Hidden dice, such as a foe's, land before the module can be asked. If it is turned off, its hook is never called.
  const reported = new Promise<void>((resolve) => {
    stopListening = listen(["diceSoNiceRollComplete"], (landed: string) => landed === id && resolve());
  });
  const asked = delay(0).then(() => dice3d.waitFor3DAnimationByMessageID(id ?? ""));
  await Promise.race([reported, asked, delay(TIMEOUT_MS)]).catch(console.warn);
  stopListening();
}

function hideUntilLanded(message: ChatMessage, newRolls: Roll[]): void {
  // The module adds itself to `game`, where the types cannot know of it.
  const { dice3d } = game as { dice3d?: Dice3D };
  if (!dice3d || !exchangeOn(message) || !message.isContentVisible || !newRolls.some(({ dice }) => dice.length)) return;
  const copies: HTMLElement[] = [];
  const landed = waitForLanding(message, dice3d).then(() => {
    if (rolling.get(message)?.copies === copies) rolling.delete(message);
    for (const copy of copies) copy.classList.remove("pnp-rolling");
  });
  rolling.set(message, { copies, landed });
}

/** Dice So Nice throws a message's dice by itself. It needs to be told whose they are, and the card waits for them. */
export function supportDiceSoNice(): void {
  listen(["createChatMessage"], (message: ChatMessage) => hideUntilLanded(message, message.rolls));
  listen(["updateChatMessage"], (message: ChatMessage, changed: object) => {
    if ("rolls" in changed) hideUntilLanded(message, message.rolls.slice(-1));
  });
  listen(["renderChatMessageHTML"], (message: ChatMessage, element: HTMLElement) => {
    if (rolling.get(message)?.copies.push(element)) element.classList.add("pnp-rolling");
  });
  // It would use the colours of the message's author, who is the referee. A group check's newest line is its latest roller's.
  listen(["diceSoNiceRollStart"], (id: string | null, context: { user: User }) => {
    const message = game.messages?.get(id ?? "");
    context.user = game.users?.get((message && exchangesOn(message).at(-1)?.sender) ?? "") ?? context.user;
  });
}
