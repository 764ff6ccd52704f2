import { deepClone, expandObject, messageOf, randomID, text, type Plain } from "../../shared/objects";
import type { Operation } from "../../shared/protocol";
import { write } from "../connection";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { tell } from "../shell/notifications";
import { configOf, game } from "../state";
import { effectiveChanges, requestedChanges } from "./changes";
import type { ClientDocument } from "./document";
import { inWorld } from "./uuid";

export interface WriteOptions extends Plain {
  parent?: ClientDocument | null;
  pack?: string | null;
}

type Class = typeof ClientDocument;

function begin(given: WriteOptions, defaults: Plain): WriteOptions {
  const pack = given.pack ?? given.parent?.pack;
  if (pack && game.packs.get(pack)?.locked !== false) throw fault(`The compendium ${pack} is locked.`);
  if (!game.ready) throw fault("Documents cannot be written before the game is ready.");
  return { render: true, ...defaults, ...given, parent: given.parent ?? null, ...(pack && { pack }) };
}

function stored({ documentName }: Class, id: unknown, { parent }: WriteOptions): ClientDocument {
  const document = parent?.pack
    ? parent.getEmbeddedCollection(documentName).get(text(id))
    : inWorld(`${parent ? `${parent.uuid}.` : ""}${documentName}.${text(id)}`);
  if (!document) throw new Error(`${documentName} "${text(id)}" does not exist.`);
  return document;
}

/** Invalid data is reported and left out; the call still resolves. */
function unlessInvalid<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch (error) {
    tell(fault(error).message);
    return undefined;
  }
}

function operationOf(Class: Class, action: Operation["action"], data: Plain[], { parent, ...options }: WriteOptions) {
  const operation: Operation = { action, type: Class.documentName, parent: parent?.uuid ?? null, data, options };
  if (data.length) Class._amend(operation, parent ?? null);
  return operation;
}

/** Sends operations as one request, and resolves to the documents of each. */
async function send(operation: Operation, ...rest: Operation[]): Promise<ClientDocument[][]> {
  try {
    return (await write(operation, ...rest)) as ClientDocument[][];
  } catch (error) {
    tell(messageOf(error));
    throw error;
  }
}

async function sendOne(preparing: Promise<Operation>): Promise<ClientDocument[]> {
  const operation = await preparing;
  const pack = game.packs.get(text(operation.options.pack));
  if (pack) return pack._write(operation);
  return (operation.data.length ? (await send(operation))[0] : undefined) ?? [];
}

async function creation(Class: Class, list: (Plain | ClientDocument)[], given: WriteOptions) {
  const options = begin(given, { action: "create" });
  const documents: ClientDocument[] = [];
  for (const entry of list) {
    const data =
      typeof entry.toObject === "function" ? (entry as ClientDocument).toObject() : expandObject(entry as Plain);
    if (!options.keepId) delete data._id;
    const document = unlessInvalid(() => new Class(deepClone(data), { parent: options.parent }));
    if (!document || (await document._preCreate(data, options, game.user)) === false) continue;
    if (!Hooks.call(`preCreate${Class.documentName}`, document, data, options, game.userId)) continue;
    documents.push(document);
  }
  if (documents.length && (await Class._preCreateOperation(documents, options, game.user)) === false)
    documents.length = 0;
  const sources = documents.map((document) => ({ ...document.toObject(), _id: document.id ?? randomID() }));
  return operationOf(Class, "create", sources, options);
}

async function change(Class: Class, updates: Plain[], given: WriteOptions) {
  const options = begin(given, { action: "update", diff: true, recursive: true });
  const data: Plain[] = [];
  for (const update of updates) {
    const document = stored(Class, update._id, options);
    const requested = requestedChanges(document, update);
    if ((await document._preUpdate(requested, options, game.user)) === false) continue;
    if (!Hooks.call(`preUpdate${Class.documentName}`, document, requested, options, game.userId)) continue;
    const changes = unlessInvalid(() => effectiveChanges(document, requested, options));
    if (changes && (Object.keys(changes).length || !options.diff)) data.push({ ...changes, _id: document.id });
  }
  return operationOf(Class, "update", data, options);
}

async function deletion(Class: Class, ids: string[], given: WriteOptions) {
  const options = begin(given, { action: "delete" });
  const data: Plain[] = [];
  for (const id of ids) {
    const document = stored(Class, id, options);
    if ((await document._preDelete(options, game.user)) === false) continue;
    if (Hooks.call(`preDelete${Class.documentName}`, document, options, game.userId)) data.push({ _id: id });
  }
  return operationOf(Class, "delete", data, options);
}

export const createDocuments = (...args: Parameters<typeof creation>) => sendOne(creation(...args));
export const updateDocuments = (...args: Parameters<typeof change>) => sendOne(change(...args));
export const deleteDocuments = (...args: Parameters<typeof deletion>) => sendOne(deletion(...args));

interface BatchEntry extends WriteOptions {
  action: string;
  documentName: string;
  data?: Plain[];
  updates?: Plain[];
  ids?: string[];
}

/** An entry's operation, unless any of its documents was refused, invalid or unchanged. */
async function whole({ action, documentName, data, updates, ids, ...options }: BatchEntry) {
  const Class = configOf(documentName).documentClass;
  const all = ({ length }: unknown[], operation: Operation) =>
    length && operation.data.length === length ? operation : undefined;
  if (action === "create" && data) return all(data, await creation(Class, data, options));
  if (action === "update" && updates) return all(updates, await change(Class, updates, options));
  if (action === "delete" && ids) return all(ids, await deletion(Class, ids, options));
  throw fault(`A batch cannot "${action}" a ${documentName} with what it was given.`);
}

/**
 * Generation 14's request for writes under different parents. It calls no document's `update` and no class's
 * `updateDocuments`. One document that is left out cancels the whole batch, silently.
 */
export async function modifyBatch(entries: BatchEntry[]): Promise<ClientDocument[][]> {
  const operations: Operation[] = [];
  for (const entry of entries) {
    const operation = await whole(entry);
    if (!operation) return [];
    operations.push(operation);
  }
  const [first, ...rest] = operations;
  if (!first) throw fault("A batch needs an operation.");
  return send(first, ...rest);
}
