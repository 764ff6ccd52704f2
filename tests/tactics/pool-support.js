import { poolTactics } from "../../module/games/pool/tactics";
import { plannerFor } from "../../module/games/tactics";
import { seededRandom } from "../../module/sim/random";
import { PoolGame, skill, weapon } from "../pool/support";

export const SWORDSMAN = [skill("Fighting", 3), skill("Athletics", 3), weapon("Sword", "melee")];
export const GUNMAN = [...SWORDSMAN, skill("Shooting", 3), weapon("Pistol", "powered", { dice: 4 })];

/** The real referee, with foes who are asked for their decisions. Unless a test loads dice, they come from a seed. */
export class TacticsGame extends PoolGame {
  randomly = seededRandom(1);

  hero(name, more) {
    return this.add(name, { owner: "ann", items: SWORDSMAN, ...more });
  }

  foe(name, tactic, more) {
    return this.add(name, { tactic, drama: 0, items: SWORDSMAN, ...more });
  }

  /** Changes an Area or a link of the map, by its id. */
  reshape(id, changes) {
    const { areas, links } = this.system(this.combat).map;
    const changed = (list) => list.map((each) => (each.id === id ? { ...each, ...changes } : each));
    this.edit(this.combat, { system: { map: { areas: changed(areas), links: changed(links) } } });
  }

  connect(from, to, changes) {
    const { links } = this.system(this.combat).map;
    const open = { name: "", move: true, sight: true, extraCost: 0, test: null, shut: false, opens: null };
    const link = { id: `${from}-${to}`, from, to, ...open, ...changes };
    this.edit(this.combat, { system: { map: { links: [...links, link] } } });
  }

  startClash() {
    return this.submit({ kind: "pool.clash" }, { fight: this.combat, round: this.get(this.combat).round, clash: true });
  }

  decide(actor, order) {
    const orders = order ? [{ actors: [actor], ...order }] : [];
    const planner = plannerFor(this.world(), { fight: this.combat, from: "", actors: [actor], orders });
    return poolTactics.decide(planner.situationOf(this.fighter(actor)));
  }

  /** The steps of a decision, in English. */
  plan(actor, order) {
    return this.decide(actor, order).steps.map(({ label }) => this.localize(label));
  }

  why(actor, order) {
    return this.localize(this.decide(actor, order).reason);
  }

  /** Plays a character's next step, and gives it. Any dice beyond `faces` come from the seed. */
  async step(actor, faces = [], order = undefined) {
    const [step] = this.decide(actor, order).steps;
    this.faces = [...faces];
    if (step) await this.submit(step, step.args);
    this.faces = [];
    return step;
  }

  /** Plays a character until they have no step left, and gives the steps. */
  async playOut(actor, faces = [], order = undefined) {
    const step = await this.step(actor, faces, order);
    return step ? [step, ...(await this.playOut(actor, faces, order))] : [];
  }

  due() {
    return poolTactics.due(this.get(this.combat), this.reader()).map(({ actor }) => actor);
  }
}

export const all = (face) => Array(60).fill(face);
