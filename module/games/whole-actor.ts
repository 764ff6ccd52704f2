// Makes a whole character of plain data that leaves fields out, for the simulation and for characters as text.
import type { Character, Game, Rulings } from "../engine/entities";
import { completed, type Field, group } from "../engine/fields";
import { checkArguments, checkedChoice, checkedNonBlank, checkList } from "../engine/input";
import { GAME_IDS, GAMES } from ".";
import { ACTOR_FIELDS, ITEM_FIELDS, ITEM_TYPES } from "./schema";
import type { ActorData, ActorSource } from "./character-text/types";

const shapeOf = (game: Game): Field<Character["system"]> =>
  game === "pool" ? group(ACTOR_FIELDS.pool) : group(ACTOR_FIELDS.cards);

/** The data of a new character who has this `system`, with the values that they start with where it gives none. */
export function startingSystem(game: Game, system: object | undefined, rulings: Rulings, name = "system") {
  const starting = GAMES[game].startingValues(completed(shapeOf(game), system, name), rulings);
  return completed(shapeOf(game), { ...starting, ...system }, name);
}

/** Fills in whatever an actor leaves out, and refuses a bad value. */
export function wholeActor(source: ActorSource, rulings: Rulings): ActorData {
  checkArguments("actor", source);
  const name = checkedNonBlank("name", source.name);
  const type = checkedChoice("type", source.type, GAME_IDS);
  const system = startingSystem(type, source.system, rulings, name);
  checkList("items", source.items ?? []);
  const items = (source.items ?? []).map((item, index) => {
    checkArguments(`items[${index}]`, item);
    const own = checkedChoice("type", item.type, ITEM_TYPES[type]);
    return { name: item.name, type: own, system: completed(group(ITEM_FIELDS[own]), item.system, item.name) };
  });
  // The compiler cannot see that each type gets the fields under that type's name.
  return { name, type, system, items } as ActorData;
}

/** An actor as the rules see them, outside any fight and on nobody's side. */
export function asCharacter({ name, type, system, items }: ActorData, ids: readonly (string | undefined)[] = []) {
  const owned = items.map(({ name, type, system }, at) => ({
    id: ids[at] ?? `item${at + 1}`,
    name,
    img: "",
    type,
    system,
  }));
  const alone = { hidden: false, isPlayer: false, friendly: false };
  // As above, `system` has the fields of the game.
  return {
    kind: "character",
    game: type,
    uuid: "",
    name,
    img: "",
    ...alone,
    system,
    items: owned,
    activeEffects: [],
  } as Character;
}
