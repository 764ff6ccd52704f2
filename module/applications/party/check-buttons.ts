// G6: what the buttons of a group check's card do.
import { showingRefusals } from "../../documents/refusals";
import { answer, Refusal } from "../../engine";
import { actorAt } from "../../foundry";
import { messageIndex, recordOf } from "../../foundry/live/chat";
import { usersWhoMayAnswer } from "../../foundry/live/mirrors";
import { gameOf } from "../../foundry/live/world";
import type { Exchange } from "../../referee/exchange";
import { type CheckPart, checkParts, isDue } from "../../referee/group-check";
import { isShiftClick, type StartOptions } from "../base/click";
import { closestData } from "../base/controls";
import { correct } from "../chat/correct";
import { loadGameUI } from "../games";

/** None of their players is online. */
export const isAbsent = (hero: string): boolean => !usersWhoMayAnswer(hero).some(({ active, isGM }) => active && !isGM);

/** The parts of a check that are still to be rolled, as they stand now. `call` is the id of its first line. */
function dueParts(call: string): CheckPart[] {
  const exchange = messageIndex().get(call)?.exchange;
  return checkParts(exchange && recordOf(exchange)).filter((part) => isDue(part) && actorAt(part.hero));
}

/** Makes the roll that a hero is asked for, or opens its dialog. */
export async function rollFor(call: string, { who, args }: CheckPart["offer"], options: StartOptions) {
  const played = gameOf(actorAt(who ?? ""));
  if (!played) throw new Refusal("PNP.Refused.CharacterGone");
  return (await loadGameUI(played)).party.rollForCheck(args, { ...options, check: call });
}

export const clickRoll = (call: Exchange, offer: CheckPart["offer"], event: Event) =>
  rollFor(call.intent.id, offer, { prompt: !isShiftClick(event), clicked: true });

/** Rolls for several in turn. One who has rolled meanwhile is passed over, and a refusal does not stop the rest. */
async function rollForEach(call: string, heroes: string[]): Promise<void> {
  const partOf = (hero: string) => dueParts(call).find((each) => each.hero === hero);
  for (const hero of heroes) {
    const part = partOf(hero);
    if (!part) continue;
    await showingRefusals(() =>
      rollFor(call, part.offer, { prompt: false, clicked: true }).catch((error: unknown) => {
        if (!(error instanceof Refusal) || partOf(hero)) throw error;
      }),
    );
  }
}

/** A button with `data-roll` rolls for the `absent` or for `all` who are due. Any other leaves a hero out, or takes them in again. */
export function clickForGM({ intent: { id } }: Exchange, button: HTMLElement): Promise<unknown> {
  const { roll, value = "" } = button.dataset;
  if (!roll) return correct(answer, { exchange: id, key: closestData(button, "hero"), value });
  const due = dueParts(id).map(({ hero }) => hero);
  return rollForEach(id, roll === "absent" ? due.filter(isAbsent) : due);
}
