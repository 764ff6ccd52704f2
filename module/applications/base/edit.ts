import { noop } from "es-toolkit";
import { isModel } from "../../data/model";
import { fieldAt, isRecord, Refusal, type TextArg, valueAt } from "../../engine";
import { queueOf, writable } from "../../foundry";

type Editable = foundry.abstract.Document.Any & { system?: unknown };

function fieldOf({ system }: Editable, path: string) {
  if (!isModel(system) || !path.startsWith("system.")) return undefined;
  return fieldAt(system.shape, path.slice("system.".length));
}

function replaced(root: unknown, [key, ...rest]: string[], change: (value: unknown) => unknown): unknown {
  if (key === undefined) return change(root);
  if (Array.isArray(root))
    return root.map((each: unknown, at) => (String(at) === key ? replaced(each, rest, change) : each));
  return isRecord(root) ? { ...root, [key]: replaced(root[key], rest, change) } : root;
}

/**
 * Changes one stored value, after any earlier edits of the document. A number in the path is an index into a list,
 * which is then written whole. Nothing else is written, so an edit never undoes what a chat card has just done.
 */
export function edit(document: Editable, path: string, change: (value: unknown) => unknown): Promise<unknown> {
  const steps = path.split(".");
  const index = steps.findIndex((step) => /^\d+$/.test(step));
  const [head, tail] = index < 0 ? [path, []] : [steps.slice(0, index).join("."), steps.slice(index)];
  return queueOf(document).add(() => {
    const stored = structuredClone(valueAt(document._source, head));
    return writable(document).update({ [head]: replaced(stored, tail, change) });
  });
}

/** Stores what a user typed, or refuses it by the name of its control. */
export function setValue(document: Editable, path: string, value: unknown, name: TextArg): Promise<unknown> {
  if (path === "name" && !String(value).trim()) throw new Refusal("PNP.Sheet.NoName");
  const field = fieldOf(document, path);
  field?.check(value === null && field.initial() !== null ? "" : value, name);
  return edit(document, path, () => value);
}

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function addRow(document: Editable, path: string, row: unknown = fieldOf(document, path)?.element?.initial()) {
  return edit(document, path, (rows) => [...asList(rows), row]);
}

export function removeRow(document: Editable, path: string, index: number) {
  return edit(document, path, (rows) => asList(rows).filter((_, at) => at !== index));
}

/** Resolves once every edit that has been started on some documents is stored, or has failed. */
export function editsDone(...documents: Editable[]): Promise<unknown> {
  return Promise.all(documents.map((document) => queueOf(document).add(noop)));
}
