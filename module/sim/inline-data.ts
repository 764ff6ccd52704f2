// Checks what an encounter writes out in full: its rulings, its map and its actors. A world drops any key that is no
// field, which is right for stored data. In data that was typed by hand, it would hide a misspelling.
import type { Game } from "../engine/entities";
import { completed, type Field, fieldAt, group, integer, isRecord, list, string } from "../engine/fields";
import { checkArguments, checkedChoice, checkedNonBlank, checkList } from "../engine/input";
import { Refusal } from "../engine/refusal";
import { modifier } from "../games";
import { ACTOR_FIELDS, fightFields, ITEM_FIELDS, ITEM_TYPES, mapPageFields, rulingFields } from "../games/schema";

/** A misspelled key would change the figures without a word, so it is refused. */
export function checkKeys(name: string, value: unknown, keys: string[], ignored: string[] = []): void {
  checkArguments(name, value);
  const key = Object.keys(value).find((each) => !keys.includes(each) && !ignored.includes(each));
  if (key !== undefined) throw new Refusal("PNP.Sim.Bad.UnknownKey", { name, key, keys });
}

/** Checks the inner values first, so that a refusal has the whole path. Null stands for the default. */
function checkField(field: Field<unknown>, value: unknown, place: string, ignored?: string[]): void {
  const { fields, element } = field;
  if (value === undefined || value === null) return;
  if (fields) {
    if (!isRecord(value)) return checkArguments(place, value);
    checkKeys(place, value, Object.keys(fields), ignored);
    for (const [key, each] of Object.entries(fields)) checkField(each, value[key], `${place}.${key}`);
    return;
  }
  if (element && Array.isArray(value))
    for (const [index, each] of value.entries()) checkField(element, each, `${place}[${index}]`);
  try {
    completed(field, value, place);
  } catch (error) {
    // A field's further checks, such as that no card has a result of 0, do not name the place.
    if (!(error instanceof Refusal) || error.text.args?.name === place) throw error;
    throw new Refusal("PNP.Sim.Bad.At", { place, cause: error.text });
  }
}

/** What Foundry keeps in a document, which plays no part in a simulated fight. */
const FOUNDRY_KEYS = ["_id", "img", "prototypeToken", "effects", "folder", "sort", "ownership", "flags"];

function checkDocument(source: Record<string, unknown>, place: string, keys: string[]): void {
  // Only Foundry writes `_stats`, and a later version of it may add keys of its own.
  if (!("_stats" in source)) checkKeys(place, source, keys, FOUNDRY_KEYS);
  checkedNonBlank(`${place}.name`, source.name);
}

function checkItem(item: unknown, place: string, game: Game): void {
  if (!isRecord(item)) return checkArguments(place, item);
  checkDocument(item, place, ["name", "type", "system"]);
  const type = checkedChoice(`${place}.type`, item.type, ITEM_TYPES[game]);
  checkField(group(ITEM_FIELDS[type]), item.system, `${place}.system`, ["format"]);
}

const { target, skill } = modifier.fields;

/** An Active Effect can take a number from one end of its range to the other, so it can add more than an item does. */
export const ACTIVE_EFFECTS = list(
  group({ name: string(), modifiers: list(group({ target, skill, value: integer(-99, 99, 1) })) }),
);

export function checkInlineActor(actor: unknown, place: string, game: Game): void {
  if (!isRecord(actor)) return checkArguments(place, actor);
  checkDocument(actor, place, ["name", "type", "system", "items", "activeEffects"]);
  // An actor of the other game is refused by name when the cast is set up.
  if ((actor.type ?? game) !== game) return;
  checkField(group(ACTOR_FIELDS[game]), actor.system, `${place}.system`, ["format"]);
  checkField(ACTIVE_EFFECTS, actor.activeEffects, `${place}.activeEffects`);
  const items = actor.items ?? [];
  checkList(`${place}.items`, items);
  if (Array.isArray(items))
    for (const [index, item] of items.entries()) checkItem(item, `${place}.items[${index}]`, game);
}

export const checkInlineMap = (map: unknown): void => checkField(mapPageFields.map, map, "map");

export const checkRulings = (rulings: unknown): void => checkField(group(rulingFields), rulings, "rulings");

/** What each game sets for a whole fight, under its key in an encounter. */
export const FIGHT_SETTINGS = { pool: "complications", cards: "frame" } as const;

export function checkFightSetting(game: Game, value: unknown): void {
  const key = FIGHT_SETTINGS[game];
  const field = fieldAt(fightFields[game], key);
  if (field) checkField(field, value, key);
}
