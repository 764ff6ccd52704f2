import { listen } from "../foundry/hooks";
import { pause } from "../foundry/queue";
import { PoolRoll } from "../dice/pool-roll";

interface Dice3D {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

/** Dice So Nice never answers about a throw that it has skipped or already finished. */
const LONGEST_MS = 6000;

/** The drawn copies of each message whose dice are still in the air. */
const rolling = new Map<ChatMessage, HTMLElement[]>();

async function veilUntilLanded(message: ChatMessage, dice3d: Dice3D): Promise<void> {
  const copies: HTMLElement[] = [];
  rolling.set(message, copies);
  // Its own hook must have seen the message first.
  await pause(0);
  await Promise.race([dice3d.waitFor3DAnimationByMessageID(message.id ?? ""), pause(LONGEST_MS)]);
  if (rolling.get(message) === copies) rolling.delete(message);
  for (const copy of copies) copy.classList.remove("pnp-rolling");
}

function noteRolls(message: ChatMessage): void {
  // The module adds itself to `game`, where the types cannot know of it.
  const { dice3d } = game as { dice3d?: Dice3D };
  const newest: unknown = message.rolls.at(-1);
  const throwsDice = newest instanceof PoolRoll && newest.faces.length > 0;
  if (dice3d && throwsDice && message.isContentVisible) void veilUntilLanded(message, dice3d);
}

/** Dice So Nice throws a message's dice by itself, but a card that is redrawn meanwhile would show the result first. */
export function waitForDiceSoNice(): void {
  listen(["createChatMessage"], noteRolls);
  listen(["updateChatMessage"], (message: ChatMessage, changed: object) => "rolls" in changed && noteRolls(message));
  listen(["renderChatMessageHTML"], (message: ChatMessage, element: HTMLElement) => {
    if (rolling.get(message)?.push(element)) element.classList.add("pnp-rolling");
  });
}
