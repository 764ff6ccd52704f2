import { difference, expandObject, isPlain, patched, plain, rows, text, type Plain } from "../../shared/objects";
import { generation } from "../address";
import { fault } from "../faults";
import type { ClientDocument } from "./document";

class Replacement {
  constructor(readonly value: unknown) {}
}

/** Generation 14's way to delete and to replace in an update. */
export const operators = {
  _del: Object.freeze(new (class Deletion {})()),
  _replace: (to: unknown) => new Replacement(to),
};

/** Turns this generation's way of deleting and replacing into the table's own, which is generation 13's. */
function withSpecialKeys(changes: Plain): Plain {
  const entries = Object.entries(changes).map(([key, value]): [string, unknown] => {
    if (generation === 14 && /^[-=]=/.test(key)) fault(`Generation 14 deprecates the key "${key}".`);
    if (value === operators._del) return [`-=${key}`, null];
    if (value instanceof Replacement) return [`==${key}`, value.value];
    return [key, isPlain(value) ? withSpecialKeys(value) : value];
  });
  return Object.fromEntries(entries);
}

/** A model's `migrateData` is given the partial data of an update too. */
export function requestedChanges(document: ClientDocument, update: Plain): Plain {
  const changes = expandObject(update);
  const model = document._class.modelFor(changes.type ?? document.type);
  if (model && isPlain(changes.system)) changes.system = model.migrated(changes.system);
  return changes;
}

/** What is left of an update after cleaning and, unless `diff` is false, after dropping what is no change. */
export function effectiveChanges(document: ClientDocument, requested: Plain, options: Plain): Plain {
  let changes = withSpecialKeys(requested);
  if (options.recursive === false) {
    const replacing = ([key, value]: [string, unknown]) => [isPlain(value) ? key.replace(/^(==)?/, "==") : key, value];
    changes = Object.fromEntries(Object.entries(changes).map(replacing)) as Plain;
  }
  if ("system" in document._own && (changes.type ?? document.type) !== document.type && !("==system" in changes)) {
    throw new Error("A document's type can change only if its system data is replaced in the same update.");
  }
  const next = document._class.accept(patched(document._own, changes));
  const result = difference(document._own, next, options.diff === false ? changes : {});
  delete result._id;
  for (const [name, children] of Object.entries(document.collections)) {
    const updates = rows(changes[name]).map((row) => {
      const child = children.get(text(row._id));
      if (!child || document.parent) throw fault(`Use the embedded document methods to change these ${name}.`);
      return { ...effectiveChanges(child, plain(row), options), _id: child.id };
    });
    if (updates.some((row) => Object.keys(row).length > 1)) result[name] = updates;
  }
  return result;
}
