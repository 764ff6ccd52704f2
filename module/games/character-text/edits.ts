// What to store once a character's text has been edited. Only what the user changed in the text is written, so that
// whatever has happened to the character meanwhile stays.
import { isEqual } from "es-toolkit";
import { valueAt, withValue } from "../../engine/changes";
import type { Field, Fields } from "../../engine/fields";
import { ACTOR_FIELDS, ITEM_FIELDS } from "../schema";
import { propertiesOf } from "./properties";
import type { ActorData, ActorSource, ItemData } from "./types";
import { listOf, writtenPart } from "./write-fields";

type Update = Record<string, unknown>;

export interface Edits {
  /** For the actor, by dotted path. */
  update: Update;
  /** The places, among the edited character's items, of those to create. */
  created: number[];
  updated: Update[];
  deleted: string[];
}

/** For each of `after`, the index of the one in `before` that it is. Each way to tell them by is tried in turn. */
function paired<T>(before: readonly T[], after: readonly T[], ways: ((each: T) => unknown)[]): (number | undefined)[] {
  const pairs: (number | undefined)[] = after.map(() => undefined);
  for (const way of ways) {
    const free = new Map(
      before.flatMap((each, index) => (pairs.includes(index) ? [] : [[index, JSON.stringify(way(each))]])),
    );
    for (const [index, each] of after.entries()) {
      const key = JSON.stringify(way(each));
      const [found] = (pairs[index] === undefined && [...free].find(([, other]) => other === key)) || [];
      if (found !== undefined && free.delete(found)) pairs[index] = found;
    }
  }
  return pairs;
}

/** Cards and effects that were there before keep their ids, so a spent card stays spent and an effect ends on time. */
function editedList(
  element: Field<unknown>,
  [opened = [], edited = [], now = []]: unknown[][],
  newId: () => string,
): unknown[] {
  const idOf = (entry: unknown) => valueAt(entry, "id");
  const nameOf = (entry: unknown) => valueAt(entry, "name") || writtenPart(element, entry);
  const pairs = paired(opened, edited, [(entry) => writtenPart(element, entry), nameOf]);
  const paths = propertiesOf(element.fields ?? {}).map(({ path }) => path);
  const entries = edited.flatMap((entry, index) => {
    const was = opened[pairs[index] ?? -1];
    if (!was) return [withValue(entry, ["id"], newId())];
    const current = now.find((each) => idOf(each) === idOf(was));
    const changed = paths.filter((path) => !isEqual(valueAt(was, path), valueAt(entry, path)));
    return current ? { ...current, ...Object.fromEntries(changed.map((path) => [path, valueAt(entry, path)])) } : [];
  });
  return [...entries, ...now.filter((each) => !opened.some((was) => idOf(was) === idOf(each)))];
}

function changedFields(fields: Fields, [opened, edited, now]: unknown[], newId: () => string): Update {
  const update: Update = {};
  for (const { path, field } of propertiesOf(fields)) {
    const values = [opened, edited, now].map((system) => valueAt(system, path));
    if (isEqual(writtenPart(field, values[0]), writtenPart(field, values[1]))) continue;
    const { element } = field;
    update[`system.${path}`] = element?.fields?.id ? editedList(element, values.map(listOf), newId) : values[1];
  }
  return update;
}

/**
 * `opened` is the whole character whose text was shown, and `ids` are those of their items. `edited` is what the text
 * says now, and `now` is the actor as it is stored.
 */
export function editsFor(
  opened: ActorData,
  ids: string[],
  edited: ActorData,
  now: ActorSource,
  newId: () => string,
): Edits {
  const update = changedFields(ACTOR_FIELDS[opened.type], [opened.system, edited.system, now.system], newId);
  if (edited.name !== opened.name) update.name = edited.name;
  const pairs = paired<ItemData>(opened.items, edited.items, [
    ({ type, name, system }) => [type, name, system],
    ({ type, name }) => [type, name],
    // An item that differs only in its name has been renamed, but any two new skills or weapons would be that alike.
    ({ type, name, system }) => (system.description ? [type, system] : [type, name]),
  ]);
  const exists = (id: string | undefined): id is string => now.items?.some(({ _id }) => _id === id) ?? false;
  const created: number[] = [];
  const updated = edited.items.flatMap((item, index) => {
    const [was, _id] = [opened.items[pairs[index] ?? -1], ids[pairs[index] ?? -1]];
    const changes = changedFields(ITEM_FIELDS[item.type], [was?.system, item.system], newId);
    if (item.name !== was?.name) changes.name = item.name;
    if (!Object.keys(changes).length) return [];
    if (exists(_id)) return { _id, ...changes };
    // It is new, or it has been deleted meanwhile and the user has changed it even so.
    created.push(index);
    return [];
  });
  return { update, created, updated, deleted: ids.filter((id, index) => !pairs.includes(index) && exists(id)) };
}
