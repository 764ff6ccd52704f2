// What the buttons, the key and the API for playing the foes do.
import { type Order, type Plan, playFoes, Refusal } from "../../engine";
import { exchangeOn, messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";
import { GAMES } from "../../games";
import { turnStamp } from "../../games/common/fights";
import { requireGM } from "../../referee/permissions";
import { areOpposed, chosenTargets } from "../targets";

export type PlanRequest = Omit<Plan, "from">;

/** A plan for the fight as it stands now. It refuses a player, and a fight that has not begun. */
export function planFor(request: PlanRequest): Plan {
  requireGM(viewerOf());
  const world = liveWorld(request.fight);
  const fight = world.fight(request.fight);
  if (!fight.round) throw new Refusal("PNP.Plan.NotBegun");
  return { ...request, from: turnStamp(GAMES, fight, world) };
}

/** Plays a plan until it is over or must wait, and gives its messages. */
export async function submitPlan(plan: Plan, options: SubmitOptions = {}): Promise<ChatMessage[]> {
  const first = await submit(playFoes, plan, { ...options, fight: plan.fight });
  const cards = messageIndex().ofPlan(exchangeOn(first)?.group?.plan ?? "");
  return cards.length ? cards.flatMap(({ message }) => game.messages?.get(message) ?? []) : [first];
}

/** Shows a plan for the GM to change, and gives its messages, or undefined if it is dismissed. */
export async function reviewPlan(request: PlanRequest, options?: SubmitOptions): Promise<ChatMessage[] | undefined> {
  const { openPlan } = await import("./plan-window");
  return openPlan(planFor(request), { stamp: planFor, submit: (plan) => submitPlan(plan, options) });
}

/** Shows the plan for everyone who is played by a tactic and may act now. */
export const promptPlan = (combat: Combat): Promise<unknown> => reviewPlan({ fight: combat.uuid ?? "", orders: [] });

/** G5: has some characters all attack, move or pass, on one card. With `prompt`, the GM is first shown the plan. */
export function giveOrder(
  combat: Combat,
  actors: string[],
  action: Order["action"],
  { prompt }: { prompt: boolean },
): Promise<unknown> {
  const fight = combat.uuid ?? "";
  const isEnemy = (uuid: string) => areOpposed(liveWorld(fight), actors[0] ?? "", uuid);
  const target = action === "attack" ? chosenTargets().find(isEnemy) : undefined;
  const request = { fight, actors, orders: [{ actors, action, target }] };
  return prompt ? reviewPlan(request) : submitPlan(planFor(request));
}
