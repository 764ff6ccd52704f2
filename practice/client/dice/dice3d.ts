import { pause, track } from "../activity";
import { mischief } from "../connection";
import type { ChatMessage } from "../documents/chat-message";
import type { User } from "../documents/simple";
import { fault, strict } from "../faults";
import { Hooks } from "../hooks";
import { game } from "../state";
import type { Roll } from "./roll";

interface Throw {
  message: string;
  faces: number[];
  /** The user in whose colours the dice are drawn, and the actor that the message names as its speaker. */
  user: string | undefined;
  actor: string | null;
}

/** A stand-in for Dice So Nice. `shown` lists the throws that this window's user would have seen. */
export function fakeDice3d(): object {
  const shown: Throw[] = [];
  const counts = new Map(game.messages.map((message) => [message.id, message.rolls.length]));

  async function show({ id, author, speaker }: ChatMessage, rolls: Roll[]): Promise<void> {
    for (const roll of rolls.filter(({ dice }) => dice.length)) {
      const context: { roll: Roll; user: User | null } = { roll, user: author };
      Hooks.callAll("diceSoNiceRollStart", id, context);
      const faces = roll.dice.flatMap((die) => die.values);
      shown.push({ message: id, faces, user: context.user?.id, actor: speaker.actor });
    }
    await pause(mischief.diceRollFor);
    Hooks.callAll("diceSoNiceRollComplete", id);
  }

  /** A new message whose first roll has no dice is skipped, whatever follows it. */
  function showNewRolls(message: ChatMessage, isNew: boolean): void {
    const rolls = message.rolls.slice(counts.get(message.id) ?? 0);
    counts.set(message.id, message.rolls.length);
    const hasDice = (isNew ? rolls.slice(0, 1) : rolls).some(({ dice }) => dice.length);
    if (hasDice && message.isContentVisible) void track(show(message, rolls));
  }

  Hooks.on("createChatMessage", (message) => showNewRolls(message as ChatMessage, true));
  Hooks.on("updateChatMessage", (message) => showNewRolls(message as ChatMessage, false));
  return strict("game.dice3d", {
    shown,
    /** It never answers about a throw that was skipped, or that has already landed. */
    waitFor3DAnimationByMessageID(id: unknown): Promise<boolean> {
      if (typeof id !== "string") throw fault("waitFor3DAnimationByMessageID needs a message's id.");
      return new Promise((resolve) => {
        const listener = Hooks.on("diceSoNiceRollComplete", (landed) => {
          if (landed !== id) return;
          Hooks.off("diceSoNiceRollComplete", listener);
          resolve(true);
        });
      });
    },
  });
}
