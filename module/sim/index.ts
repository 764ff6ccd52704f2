// The entry point of `pool-and-pull/sim`.
import "../games/schema";
import "./english-words";
import { type CustomTactic, registerTactic as register } from "../games/custom-tactics";
import { withEnglishRefusals } from "./english";

export { Refusal } from "../engine/refusal";
export type { CustomTactic, TacticInput, TacticOption } from "../games/custom-tactics";
export type { CastEntry, Encounter, InlineActor, Side } from "./encounter";
export { forecast, playFight } from "./forecast";
export { type ActorSource, MemoryWorld } from "./memory-world";
export type { FightOptions, ForecastOptions } from "./options";
export { seededRandom, type SimIntent, Simulation, type SimulationOptions } from "./simulation";
export type { Forecast } from "./tally";

/** Adds a tactic that an encounter can name. It replaces any that was registered under the same id. */
export function registerTactic(id: string, tactic: CustomTactic): void {
  withEnglishRefusals(undefined, () => register(id, tactic));
}
