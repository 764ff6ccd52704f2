// What G1 asks of a correction, found another way: the fast host plays the whole corrected history from the start. It
// is given the recorded dice, cards and rulings, and nothing of what any card read or changed.
import { isDeepStrictEqual } from "node:util";
import { fillWorld, load } from "./options.mjs";
import { insist, linesOf } from "./state.mjs";

/** @import { Loose, Plan, State } from "./types.js" */

const [{ module: hosts }, { module: worlds }] = await Promise.all([
  load("sim/fast-host.ts"),
  load("sim/memory-world.ts"),
]);

/**
 * What users did, in order: each opening of a card, and each answer, Apply, release and repull.
 * @type {(exchanges: Loose[]) => Loose[]}
 */
export function historyOf(exchanges) {
  const intents = exchanges.flatMap(({ intent, byGM, runs }) =>
    runs.flatMap((/** @type {Loose} */ { at, cause, amendment, withoutGM }) =>
      cause ? [] : { ...intent, ...amendment, byGM, withoutGM, at },
    ),
  );
  return intents.sort((a, b) => a.at - b.at);
}

/** @type {(record: Loose) => unknown} */
function outcomeOf(record) {
  // A result that waits for Apply follows the world, so only its state is the same.
  const outcomes = record.state === "proposed" ? [] : linesOf(record, "outcome");
  return JSON.parse(
    JSON.stringify([record.state, outcomes, record.questions.map((/** @type {Loose} */ { key }) => key)]),
  );
}

/**
 * Gives the documents that a history leaves, and requires each card to have the outcome that it has there. An action
 * that is in the history, and whose card is undone, must be refused.
 * @type {(start: State["docs"], plan: Pick<Plan, "rulings" | "preferences">, history: Loose[], exchanges: Loose[]) => State["docs"]}
 */
export function playFromStart(start, { rulings, preferences }, history, exchanges) {
  const world = new worlds.MemoryWorld({ rulings, preferences: { ...preferences, showOdds: false } });
  fillWorld(start, world);
  let unrecorded = 0;
  const host = new hosts.FastHost(world, () => {
    unrecorded += 1;
    return 0;
  });
  const byId = new Map(exchanges.map((exchange) => [exchange.intent.id, exchange]));
  const repulls = history.filter(({ kind }) => kind === "card.repull").map(({ args }) => args);
  /** @param {string} id */
  function actionOf(id) {
    const { inputs, state, undoneBecause } = byId.get(id) ?? {};
    if (state === "undone" && !undoneBecause) return null;
    return (
      inputs && { inputs: { ...inputs, repulls: repulls.flatMap(({ exchange, key }) => (exchange === id ? key : [])) } }
    );
  }

  for (const intent of history) {
    try {
      const before = unrecorded;
      host.play(intent, { actionOf, now: 0 });
      insist(
        unrecorded === before,
        "as from the start",
        () => `${intent.id} needs a die or a card that is not recorded`,
      );
    } catch (error) {
      if (!(error instanceof Error && error.name === "Refusal")) throw error;
    }
  }
  for (const id of new Set([...byId.keys(), ...host.actions.keys()])) {
    const [card, played] = [byId.get(id), host.actions.get(id)?.record];
    const [found, expected] = [card && card.state !== "undone" ? card : undefined, played].map(
      (each) => each && outcomeOf(each),
    );
    const differs = () => `${id} has ${JSON.stringify(found)}, and should have ${JSON.stringify(expected)}`;
    insist(isDeepStrictEqual(found, expected), "as from the start", differs);
  }
  return Object.fromEntries(world.entities);
}
