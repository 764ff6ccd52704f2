import { deepClone, expandObject, messageOf, randomID, text, type Plain } from "../../shared/objects";
import type { Operation } from "../../shared/protocol";
import { write } from "../connection";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { tell } from "../shell/notifications";
import { game } from "../state";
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
  if (pack) throw fault(`The compendium ${pack} is locked.`);
  if (!game.ready) throw fault("Documents cannot be written before the game is ready.");
  return { render: true, ...defaults, ...given, parent: given.parent ?? null };
}

function stored({ documentName }: Class, id: unknown, { parent }: WriteOptions): ClientDocument {
  const document = inWorld(`${parent ? `${parent.uuid}.` : ""}${documentName}.${text(id)}`);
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

async function send(Class: Class, action: Operation["action"], data: Plain[], { parent, ...options }: WriteOptions) {
  if (!data.length) return [];
  const operation = { action, type: Class.documentName, parent: parent?.uuid ?? null, data, options };
  Class._amend(operation, parent ?? null);
  try {
    return (await write(operation)) as ClientDocument[];
  } catch (error) {
    tell(messageOf(error));
    throw error;
  }
}

export async function createDocuments(Class: Class, list: (Plain | ClientDocument)[], given: WriteOptions) {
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
  if (documents.length && (await Class._preCreateOperation(documents, options, game.user)) === false) return [];
  const sources = documents.map((document) => ({ ...document.toObject(), _id: document.id ?? randomID() }));
  return send(Class, "create", sources, options);
}

export async function updateDocuments(Class: Class, updates: Plain[], given: WriteOptions) {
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
  return send(Class, "update", data, options);
}

export async function deleteDocuments(Class: Class, ids: string[], given: WriteOptions) {
  const options = begin(given, { action: "delete" });
  const data: Plain[] = [];
  for (const id of ids) {
    const document = stored(Class, id, options);
    if ((await document._preDelete(options, game.user)) === false) continue;
    if (Hooks.call(`preDelete${Class.documentName}`, document, options, game.userId)) data.push({ _id: id });
  }
  return send(Class, "delete", data, options);
}
