import { Refusal } from "../engine";
import { isA, lookUp } from "../foundry";
import { fightInView } from "../foundry/live/world";

/** A Combat, its id or its uuid. With none, it is the one in the tracker. */
export function combatIn(given: unknown): Combat {
  const named = given ?? fightInView();
  const combat = typeof named === "string" ? (game.combats?.get(named) ?? lookUp(named)) : named;
  if (!isA("Combat", combat)) throw new Refusal(given ? "PNP.Macro.NoCombat" : "PNP.Key.NoEncounter");
  return combat;
}
