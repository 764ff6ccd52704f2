import { plain, type Plain } from "../../shared/objects";
import { socket } from "../connection";
import type { ChatMessage } from "../documents/chat-message";
import { fault, strict } from "../faults";
import { Hooks } from "../hooks";
import { game } from "../state";
import { Roll } from "./roll";

const CHANNEL = "module.dice-so-nice";

/** A stand-in for Dice So Nice. `shown` lists the throws that this window's user would have seen. */
export function fakeDice3d(): object {
  const shown: { message: string | null; faces: number[] }[] = [];
  const counts = new Map(game.messages.map((message) => [message.id, message.rolls.length]));

  function show(roll: Roll, message: string | null): void {
    const faces = roll.dice.flatMap((die) => die.values);
    if (faces.length) shown.push({ message, faces });
  }

  function showNewRolls(document: unknown): void {
    const { id, rolls, isContentVisible } = document as ChatMessage;
    if (isContentVisible) for (const roll of rolls.slice(counts.get(id) ?? 0)) show(roll, id);
    counts.set(id, rolls.length);
  }

  Hooks.on("createChatMessage", showNewRolls);
  Hooks.on("updateChatMessage", showNewRolls);
  socket.on(CHANNEL, (payload) => {
    const { roll, users } = payload as { roll: Plain; users: unknown[] };
    if (!users.length || users.includes(game.userId)) show(Roll.fromData(plain(roll)), null);
  });

  return strict("game.dice3d", {
    shown,
    async showForRoll(roll: Roll, _user?: unknown, share = false, whisper?: unknown[] | null, blind = false) {
      if (!(roll instanceof Roll) || !roll._evaluated) throw fault("showForRoll needs an evaluated Roll.");
      const users = (whisper ?? []).map((user) => (typeof user === "string" ? user : (user as Plain).id));
      if (share) socket.emit(CHANNEL, { roll, users });
      if (!blind) show(roll, null);
      return true;
    },
    async waitFor3DAnimationByMessageID(id: unknown) {
      if (typeof id !== "string") throw fault("waitFor3DAnimationByMessageID needs a message's id.");
      return true;
    },
  });
}
