// An Action Cards fight in which nobody chooses anything, so that the only difference between two runs is one complication.
import { Simulation } from "./library.mjs";

/**
 * @typedef {{ name: string, system?: object, items?: object[] }} Actor
 * @typedef {object} Script
 * @property {Actor[]} heroes They act in this order and before the foes, and all attack the first foe who is up.
 * @property {Actor[]} foes They attack the last hero who is up.
 * @property {{ id: string, grade?: number }} [complication] The first hero adds it while all the heroes are up,
 *   unless the target already suffers it.
 * @typedef {{ harm: { physical: { value: number } }, harmLimit: number | null, rank: string, conditions: Conditions }} State
 * @typedef {Record<string, unknown> & { dropped: string[] }} Conditions
 */

const MAX_ROUNDS = 50;

/** @type {Record<string, (conditions: Conditions) => unknown>} */
const SUFFERS = {
  disabling: ({ disabled }) => disabled,
  disarm: ({ dropped }) => dropped.length,
  distraction: ({ distractedBy }) => distractedBy,
  pinning: ({ pinned }) => pinned,
};

/**
 * Whether the heroes win one fight. Nobody has Drama, and everyone stands up and picks up what they have dropped.
 * @param {Script} script
 * @param {number} seed
 */
function heroesWin({ heroes, foes, complication }, seed) {
  const sim = new Simulation({ seed, rulings: { cards: { order: "informal" } } });
  /** @type {(side: Actor[], isPlayer: boolean) => string[]} */
  const add = (side, isPlayer) =>
    side.map((actor) => {
      const system = { drama: 0, standingDefense: "likelier", ...actor.system };
      return sim.world.addCharacter({ ...actor, type: "cards", system }, { isPlayer });
    });
  const [ours, theirs] = [add(heroes, true), add(foes, false)];
  const fight = sim.world.addFight([...ours, ...theirs]);
  /** @type {(uuid: string) => State} */
  const stateOf = (uuid) => sim.world.read(uuid).system;
  /** @param {string} uuid */
  const isUp = (uuid) => {
    const { harm, harmLimit, rank, conditions } = stateOf(uuid);
    const limit = rank === "mook" ? 1 : (harmLimit ?? sim.world.rulings.cards.harmLimit);
    return harm.physical.value < limit && !conditions.out && !conditions.knockedOut;
  };

  /** @param {string} actor */
  function nextIntent(actor) {
    const { knockedDown, dropped } = stateOf(actor).conditions;
    if (knockedDown) return { kind: "cards.standUp", args: { actor } };
    if (dropped.length) return { kind: "cards.pickUp", args: { actor } };
    const enemies = (ours.includes(actor) ? theirs : ours.toReversed()).filter(isUp);
    const [target = ""] = enemies;
    const tries =
      actor === ours[0] && ours.every(isUp) && complication && !SUFFERS[complication.id]?.(stateOf(target).conditions);
    const targets = tries && complication.id === "sweep" ? enemies : [target];
    const complications = tries && complication.id !== "sweep" ? [complication] : [];
    return { kind: "cards.attack", args: { actor, targets, complications } };
  }

  sim.submit(sim.options(fight, { kind: "fight.advance" })[0]);
  while (!sim.result(fight) && sim.world.read(fight).round <= MAX_ROUNDS) {
    const { active } = sim.world.read(fight).system.cards.turns;
    sim.submit(nextIntent(sim.world.read(`${fight}.Combatant.${active}`).actor));
  }
  return sim.result(fight)?.winner === "heroes";
}

/**
 * The share of fights that the heroes win.
 * @param {Script} script
 * @param {number} fights
 */
export function scriptedWins(script, fights) {
  let wins = 0;
  for (let seed = 0; seed < fights; seed++) wins += Number(heroesWin(script, seed));
  return wins / fights;
}
