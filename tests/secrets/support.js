import { changeArea, changeLink, place, typeMap } from "../../module/games/pool/areas/actions/edit-map";
import { linkBetween } from "../../module/games/pool/areas/rules/map";
import { view } from "../../module/referee/view";
import { seeded } from "../../tools/soak/random.mjs";
import { cardsOf } from "../cards/support.js";
import { MemoryGame } from "../support/memory-game.js";

/** Two GMs; the owners of Hero and Ally; a player with Observer permission on Foe; and one with nothing. */
export const USERS = ["gm", "gm2", "ann", "bob", "observer", "bystander"];
export const isGM = (user) => user.startsWith("gm");

export const [HERO, ALLY, FOE, LURKER] = ["Hero", "Ally", "Foe", "Lurker"].map((name) => `Actor.${name}`);
export const OWNERS = { [HERO]: "ann", [ALLY]: "bob" };

const BOOSTS = {
  pool: ["defense", "toughness", "damage", "skill"],
  cards: ["attack", "parry", "dodge", "combat", "physical", "harm", "armor"],
};

function kit(game, label) {
  const modifiers = BOOSTS[game].map((target) => ({ target, skill: "fighting", value: 1, always: true }));
  const arms = [
    { type: "weapon", name: "Sword" },
    { type: "weapon", name: "Bow", kind: "muscle" },
    { type: "armor", name: `${label} mail` },
  ];
  if (game === "cards") return [...arms, { type: "ability", name: `${label} charm`, modifiers }];
  const skills = ["Fighting", "Athletics"].map((name) => ({ type: "skill", name, rating: 2 }));
  return [...arms, ...skills, { type: "talent", name: `${label} charm`, modifiers }];
}

/**
 * Hero and Ally against Foe, with Lurker hidden. Whatever only GMs may read has GMONLY in its name, and whatever is
 * for those who know Foe has FOEONLY.
 */
export class SecretGame extends MemoryGame {
  constructor(game, { seed = 1, ...options } = {}) {
    super(options);
    this.randomly = seeded(seed);
    const system = game === "cards" ? { deck: { cards: cardsOf([2, 3, 1, -1, 2, 4, 1, -2, 3, 2, 1, 2]) } } : {};
    this.character(game, "Hero", system, { items: kit(game, "Plain"), owner: "ann" });
    this.character(game, "Ally", system, { items: kit(game, "Plain"), owner: "bob" });
    this.character(game, "Foe", system, { items: kit(game, "FOEONLY") });
    this.character(game, "Lurker", system, { items: kit(game, "GMONLY"), hidden: true });
    const limp = { name: "FOEONLY limp", melee: true, ranged: false, movement: true };
    if (game === "pool") this.edit(FOE, { system: { complications: [limp] } });
    this.edit(LURKER, { name: "GMONLY lurker", img: "GMONLY.png" });
  }

  sender(user) {
    return { ...super.sender(user), isGM: isGM(user) };
  }

  viewer(user) {
    return {
      ...this.sender(user),
      knows: (uuid) =>
        uuid in OWNERS || (user === "observer" && uuid === FOE) || Boolean(this.get(uuid)?.system.shared),
      isHidden: (uuid) => this.get(uuid)?.hidden,
    };
  }

  view(exchange, user) {
    return view(this.now(exchange), this.viewer(user));
  }

  /** Begins a fight in which `first` has the first turn. */
  async begin(first = HERO) {
    this.combat = this.fight([HERO, ALLY, FOE, LURKER]);
    const { uuid, initiative: gear } = this.fighter(first);
    if (gear !== null) this.edit(uuid, { initiative: 9, system: { cards: { gear } } });
    await this.advance(this.combat);
  }

  /** Everyone stands in the Hall, between the Yard and a hidden vault. */
  async drawMap() {
    const fight = this.combat;
    await this.submit(typeMap, { fight, typed: "Yard - Hall\nHall - GMONLY vault\nYard - Lane" });
    await this.submit(changeArea, { fight, area: this.area("GMONLY vault"), changes: { hidden: true } });
    await this.setLink("Hall", "GMONLY vault", { name: "GMONLY hatch", extraCost: 1 });
    await this.put([HERO, ALLY, FOE, LURKER], "Hall");
  }

  area(name) {
    return this.system(this.combat).map.areas.find((area) => area.name === name).id;
  }

  link(one, other) {
    return linkBetween(this.system(this.combat).map, this.area(one), this.area(other)).id;
  }

  setLink(one, other, changes) {
    return this.submit(changeLink, { fight: this.combat, link: this.link(one, other), changes });
  }

  put(actors, name) {
    return this.submit(place, { fight: this.combat, actors, area: this.area(name) });
  }

  /** States an intent by its kind, as the player of `args.actor`, or else as the GM. */
  do(kind, args, options) {
    return this.submit({ kind }, args, { as: OWNERS[args.actor] ?? "gm", ...options });
  }

  /** Changes an item by hand. With no `system`, deletes it. */
  editItem(uuid, id, system) {
    const character = this.get(uuid);
    const edited = (item) => (system ? { ...item, system: { ...item.system, ...system } } : []);
    const items = character.items.flatMap((item) => (item.id === id ? edited(item) : item));
    this.entities.set(uuid, { ...character, items });
  }
}

/** All of a view as one text, to be searched for what must not be in it. */
export const everything = (seen) => JSON.stringify({ ...seen, cast: [...seen.cast.values()] });
