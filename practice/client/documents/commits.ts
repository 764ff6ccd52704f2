import { deepClone, text, type Plain } from "../../shared/objects";
import { EMBEDDED, type Operation } from "../../shared/protocol";
import { apply } from "../../shared/store";
import { guarded } from "../faults";
import { Hooks } from "../hooks";
import { announce, game, mirror } from "../state";
import type { ClientDocument } from "./document";
import { inWorld } from "./uuid";

export function refresh(type: string): void {
  for (const document of mirror.collections.get(type)?.sync(mirror.world[type] ?? []) ?? []) document.reset();
}

export function tell(
  document: ClientDocument,
  { action, type }: Operation,
  row: Plain,
  options: Plain,
  userId: string,
) {
  if (action === "create") guarded(() => document._onCreate(row, options, userId));
  if (action === "update") guarded(() => document._onUpdate(row, options, userId));
  if (action === "delete") guarded(() => document._onDelete(options, userId));
  Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? [row] : []), options, userId);
}

const DESCENDANT_METHODS = {
  create: "_onCreateDescendantDocuments",
  update: "_onUpdateDescendantDocuments",
  delete: "_onDeleteDescendantDocuments",
} as const;

/** Applies a committed write to this window's documents, then tells them, the hooks and the shell. */
export function commit(operation: Operation, userId: string): ClientDocument[] {
  const { action, type, parent: parentUuid } = operation;
  const data = deepClone(operation.data);
  const lookUp = () => data.map(({ _id }) => inWorld([parentUuid, type, text(_id)].filter(Boolean).join(".")));
  const before = lookUp();

  mirror.world = apply(mirror.world, operation);
  const root = parentUuid?.split(".")[0] ?? type;
  refresh(root);
  if (root === "Actor" || root === "Scene") {
    for (const scene of game.scenes) for (const token of scene.tokens) token._refreshActor(root === "Actor");
  }

  const parent = parentUuid ? inWorld(parentUuid) : null;
  const options = { ...operation.options, parent };
  const found = action === "delete" ? before : lookUp();
  found.forEach((document, index) => document && tell(document, operation, data[index] ?? {}, options, userId));

  const documents = found.filter((document) => document !== null);
  const field = EMBEDDED[parent?.documentName ?? ""]?.[type];
  const details = action === "delete" ? data.map(({ _id }) => _id) : data;
  for (let holder = parent; parent && field && holder; holder = holder.parent) {
    const ancestor = holder;
    guarded(() => ancestor[DESCENDANT_METHODS[action]](parent, field, documents, details, options, userId));
  }
  announce(root);
  return documents;
}
