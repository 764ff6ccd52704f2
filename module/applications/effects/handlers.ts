import { WITHDRAWALS } from "../../games/common/character";
import type { Handlers } from "../base/windows";
import { selectedCharacters, selectedWith } from "./selection";

const commands = () => import("./commands");

const selectionOf = (uuid: string): string[] => selectedWith()(uuid);

/** For the buttons of the `pnp-markers` and `pnp-withdraw-buttons` partials, on a sheet or a tracker row. */
export function effectHandlers(actorAt: (button: HTMLElement) => string | undefined): Handlers {
  const actor = (button: HTMLElement) => actorAt(button) ?? "";
  return {
    addEffect: async (button) => (await commands()).addEffectTo(selectionOf(actor(button))),
    removeEffect: async (button) => (await commands()).removeEffectFrom(actor(button), button.dataset.effect ?? ""),
    async withdraw(button) {
      const how = WITHDRAWALS.find((each) => each === button.dataset.how) ?? null;
      // A button that is for several characters says so, and a sheet's never is.
      const uuids = "several" in button.dataset ? selectionOf(actor(button)) : [actor(button)];
      return (await commands()).withdrawAll(uuids, how);
    },
  };
}

export async function hazardForSelected(): Promise<unknown> {
  return (await commands()).hazardFor(selectedCharacters());
}

/** Gives a dropped effect to a character, and to everyone who is selected with them. */
export async function dropOnCharacter(uuid: string, data: unknown): Promise<unknown> {
  const item = await (await import("./ready")).droppedEffect(data);
  return item && (await commands()).dropEffect(selectionOf(uuid), item);
}
