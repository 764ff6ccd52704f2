// The API's call for playing the foes. It loads on demand.
import * as v from "valibot";
import { planFor, reviewPlan, submitPlan } from "../applications/plan/commands";
import { mention, Refusal } from "../engine";
import { liveWorld } from "../foundry/live/world";
import { parseOptions, uuidsOf } from "./arguments";
import { combatIn } from "./combat-argument";

/** These say only that there was nothing to play, which is no fault in a macro. */
const NOTHING_TO_PLAY = ["PNP.Plan.Nobody", "PNP.Plan.Waits"];

export async function playFoes(combat: unknown, options: unknown): Promise<ChatMessage[] | undefined> {
  const { actors: given, prompt, mode } = parseOptions({ actors: v.optional(v.unknown()) }, options);
  const fight = combatIn(combat).uuid ?? "";
  const actors = given === undefined ? undefined : [...new Set(uuidsOf(given))];
  const plan = planFor({ fight, actors, orders: [] });
  const world = liveWorld(fight);
  const stranger = actors?.find((uuid) => world.fightOf({ uuid })?.fight.uuid !== fight);
  if (stranger) throw new Refusal("PNP.Area.NotInFight", { who: mention({ uuid: stranger }) });
  if (prompt) return reviewPlan(plan, { mode });
  return submitPlan(plan, { mode }).catch((error: unknown) => {
    if (error instanceof Refusal && NOTHING_TO_PLAY.includes(error.text.key)) return [];
    throw error;
  });
}
