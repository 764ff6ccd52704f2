import path from "node:path";
import { runnerImport } from "vite";
import { ROOT } from "../files.mjs";

/** @import { Loose, Move, Plan, State } from "./types.js" */

/** @type {(file: string) => Promise<{ module: Loose }>} */
export const load = (file) => runnerImport(path.join(ROOT, "module", file), { configFile: false, logLevel: "warn" });

const [sim, registry, unpack] = await Promise.all([
  load("sim/index.ts"),
  load("games/actions.ts"),
  load("referee/unpack.ts"),
]);

/** @type {(json: string) => Loose} */
export const readRecord = (json) => unpack.module.exchangeFrom(unpack.module.unpackRecord(json));

/** @type {string[]} */
export const ACTION_KINDS = [...registry.module.ACTIONS.keys()];

/** @type {(docs: State["docs"], world: Loose) => void} */
export function fillWorld(docs, world) {
  for (const doc of Object.values(docs)) {
    const isPlayer = Boolean(docs[doc.actor ?? doc.uuid]?.owner);
    const hidden = Object.values(docs).some((fighter) => fighter.actor === doc.uuid && fighter.hidden);
    world.entities.set(doc.uuid, {
      name: doc.uuid,
      hidden,
      isPlayer,
      friendly: isPlayer,
      regions: null,
      activeEffects: [],
      ...doc,
    });
  }
}

/**
 * Asks the system what is legal in a copy of the world. Only the choice of moves uses this, and the checks do not.
 * @type {(state: State, plan: Plan) => (subject: string, byGM: boolean) => Move[]}
 */
export function optionsIn({ docs, cards }, { rulings, preferences }) {
  const simulation = new sim.module.Simulation({ rulings, preferences });
  fillWorld(docs, simulation.world);
  simulation.world.stateOf = (/** @type {string} */ id) =>
    cards.find(({ exchange }) => exchange.intent.id === id)?.exchange.state;
  return (subject, byGM) => simulation.options(subject, { byGM });
}

/**
 * Where a fight stands, as the GM's option to move it on names it.
 * @type {(state: State, plan: Plan, fight: string) => string}
 */
export function stampIn(state, plan, fight) {
  const advance = optionsIn(state, plan)(fight, true).find(({ kind }) => kind === "fight.advance");
  return advance?.args.from ?? `${state.docs[fight]?.round} `;
}
