import { valueAt } from "../engine";

/** Plain data for Foundry. Its keys may be dotted paths. */
export type Data = Record<string, unknown>;

/** The writes that we make, with plain data. */
interface Writable {
  update(data: Data, options?: Data): Promise<unknown>;
  updateSource(data: Data): unknown;
  createEmbeddedDocuments(name: string, data: Data[], options?: Data): Promise<unknown[]>;
  updateEmbeddedDocuments(name: string, data: Data[], options?: Data): Promise<unknown[]>;
  deleteEmbeddedDocuments(name: string, ids: string[], options?: Data): Promise<unknown[]>;
}

export function writable(document: foundry.abstract.Document.Any): Writable {
  // The types reject dotted keys, and know nothing of our subtypes. Our own fields check the values.
  return document as unknown as Writable;
}

interface Documents {
  Actor: Actor;
  Item: Item;
  ChatMessage: ChatMessage;
  Combat: Combat;
  Combatant: Combatant;
  JournalEntry: JournalEntry;
  Macro: Macro;
  Folder: Folder;
  Scene: Scene;
}

/** The writes that we make through a document's class. */
interface DocumentClass<D> {
  create(data: Data, options?: Data): Promise<D | undefined>;
  createDocuments(data: Data[], options?: Data): Promise<D[]>;
  updateDocuments(updates: Data[], options?: Data): Promise<unknown>;
  deleteDocuments(ids: string[], options?: Data): Promise<unknown>;
}

export function documentClass<D>(name: keyof Documents | "Token"): DocumentClass<D> {
  // As in `writable`.
  return CONFIG[name].documentClass as unknown as DocumentClass<D>;
}

/** Creates a document, and throws if Foundry or a module rejects it. */
export async function create<N extends keyof Documents>(name: N, data: Data, options?: Data): Promise<Documents[N]> {
  const created = await documentClass<Documents[N]>(name).create(data, options);
  if (!created) throw new Error(`The ${name} was not created`);
  return created;
}

/** The world document with this uuid, if there is one. Unlike Foundry's own lookup, it never throws. */
export function lookUp(uuid: string): unknown {
  if (!/^(Actor|Item|Scene|Combat|JournalEntry)(\.\w+)+$/.test(uuid)) return undefined;
  try {
    return foundry.utils.fromUuidSync(uuid) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `instanceof` alone would leave the document's subtype as `any`. */
export function isA<N extends keyof Documents>(name: N, value: unknown): value is Documents[N] {
  return value instanceof foundry.documents[name];
}

export function actorAt(uuid: string): Actor | undefined {
  const found = lookUp(uuid);
  return isA("Actor", found) ? found : undefined;
}

export function currentUser(): User {
  if (!game.user) throw new Error("There is no user before Foundry has set the game up");
  return game.user;
}

/** Whether an update changes who owns a document. Generation 13 puts `==` before a key that is replaced whole. */
export const changesOwnership = (changed: object): boolean =>
  Object.keys(changed).some((key) => key.endsWith("ownership"));

/** For `_preUpdate`: adds a value to an update, unless the update sets that path itself. */
export function addToUpdate(changed: Data, path: string, value: unknown): void {
  if (value !== undefined && valueAt(changed, path) === undefined) foundry.utils.setProperty(changed, path, value);
}
