import { docsOf, insist } from "./state.mjs";

/** @import { Loose, State } from "./types.js" */

/**
 * What only mirrors the data is in line with it: status markers, the turn marker and whispered questions.
 * @param {State} state
 */
export function checkMirrors(state) {
  for (const { uuid, game, system, derived } of docsOf(state, "character")) {
    const { markers } = derived;
    const due = game === "pool" ? { stunned: system.stun.cause !== "none" } : { pinned: system.conditions.pinned };
    const fits = Object.entries(due).every(([marker, on]) => markers.includes(marker) === on);
    const says = () => `${uuid} has the markers [${markers}], and its data says ${JSON.stringify(due)}`;
    insist(fits && new Set(markers).size === markers.length, "markers follow", says);
  }
  for (const { uuid, game, round, system, derived } of docsOf(state, "fight")) {
    const { active, round: stamp } = system.cards.turns;
    if (game !== "cards" || !round || stamp !== round || !state.docs[`${uuid}.Combatant.${active}`]) continue;
    const marked = derived.order[derived.turn];
    insist(marked === active, "markers follow", () => `the turn marker is on ${marked}, and it is ${active}'s turn`);
  }
  const due = state.cards.flatMap(({ exchange: { intent, step, announced, state, questions } }) => {
    const whispered = state === "waiting" && (step ? !announced : intent.mode !== "public");
    return whispered ? questions.map((/** @type {Loose} */ { key }) => `${intent.id} ${key}`) : [];
  });
  const asked = (state.prompts ?? []).map(({ exchange, question }) => `${exchange} ${question}`);
  const says = () => `the whispered questions are [${asked}], and should be [${due}]`;
  insist(`${asked.sort()}` === `${due.sort()}`, "markers follow", says);
}
