// The entry point of `pool-and-pull/sim`.
import "../games/schema";

export { Refusal } from "../engine/refusal";
export { type ActorSource, MemoryWorld } from "./memory-world";
export { seededRandom, type SimIntent, Simulation, type SimulationOptions } from "./simulation";
