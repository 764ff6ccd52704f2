import { getProperty, isId, type Plain, text } from "../../shared/objects";
import type { Operation } from "../../shared/protocol";
import { apply } from "../../shared/store";
import { pause, track } from "../activity";
import { fault } from "../faults";
import { fetchJson } from "../files";
import { configOf, CONST, game, type Manifest } from "../state";
import { Collection } from "./collection";
import { tell } from "./commits";
import type { ClientDocument } from "./document";
import type { User } from "./simple";
import { fromUuid } from "./uuid";

type Metadata = NonNullable<Manifest["packs"]>[number];

export class Pack {
  locked = true;
  readonly index = new Collection<Plain>();
  readonly metadata: Metadata & { id: string; packageName: string; packageType: string };
  #sources: Plain[] = [];
  readonly #loaded = new Map<string, ClientDocument>();

  private constructor(
    metadata: Metadata,
    sources: Plain[],
    readonly _folders: Plain[],
  ) {
    const { id } = game.system;
    this.metadata = { ...metadata, id: `${id}.${metadata.name}`, packageName: id, packageType: "system" };
    this.#hold(sources);
  }

  #hold(sources: Plain[]): void {
    this.#sources = sources;
    for (const { _id, name, img, type, folder, sort } of sources) {
      const uuid = `Compendium.${this.collection}.${this.documentName}.${text(_id)}`;
      this.index.set(text(_id), { _id, name, img, type, folder, sort, uuid });
    }
  }

  static async load(metadata: Metadata): Promise<Pack> {
    const path = `packs/${metadata.name}.json`;
    const { documents, folders } = await fetchJson<{ documents: Plain[]; folders: Plain[] }>(path);
    const orphan = metadata.type === "Macro" && documents.find(({ author }) => !isId(author));
    if (orphan) fault(`The packed macro ${text(orphan.name)} has no author, which Foundry warns of at each load.`);
    return new Pack(metadata, documents, folders);
  }

  get collection(): string {
    return this.metadata.id;
  }

  get documentName(): string {
    return this.metadata.type;
  }

  get title(): string {
    return this.metadata.label;
  }

  get visible(): boolean {
    return this.getUserLevel(game.user) >= 2;
  }

  getUserLevel(user: User): number {
    const { ownership = { PLAYER: "OBSERVER" } } = this.metadata;
    return user.isGM ? 3 : (CONST.DOCUMENT_OWNERSHIP_LEVELS[ownership.PLAYER ?? "NONE"] ?? 0);
  }

  async configure({ locked = this.locked }: { locked?: boolean }): Promise<void> {
    await track(pause());
    this.locked = locked;
  }

  /** Creates or updates entries or their children, in this window alone. */
  async _write(operation: Operation): Promise<ClientDocument[]> {
    const { action, type, data, options } = operation;
    if (action === "delete") throw fault("The practice table deletes nothing from a compendium.");
    const parent = operation.parent?.replace(`Compendium.${this.collection}.`, "") ?? null;
    const name = this.documentName;
    await track(pause());
    this.#hold(apply({ [name]: this.#sources }, { ...operation, parent })[name] ?? []);
    for (const source of this.#sources) {
      const document = this.#loaded.get(text(source._id));
      if (document?._loaded === source) continue;
      document?._load(source, true);
      document?.reset();
    }
    const holder = operation.parent ?? `Compendium.${this.collection}`;
    const written = await Promise.all(data.map(({ _id }) => fromUuid(`${holder}.${type}.${text(_id)}`)));
    written.forEach((each, index) => each && tell(each, operation, data[index] ?? {}, options, game.userId));
    return written.filter((each) => each !== null);
  }

  async getDocument(id: string): Promise<ClientDocument | null> {
    return (await this.getDocuments({ _id: id }))[0] ?? null;
  }

  /** `query` holds exact values by path, or lists of them under a path that ends in "__in". */
  async getDocuments(query: Plain = {}): Promise<ClientDocument[]> {
    await track(pause());
    const matches = (source: Plain) =>
      Object.entries(query).every(([path, wanted]) =>
        [wanted].flat().includes(getProperty(source, path.replace(/__in$/, ""))),
      );
    return this.#sources.filter(matches).map((source) => {
      const { documentClass } = configOf(this.documentName);
      const id = text(source._id);
      const document = this.#loaded.get(id) ?? new documentClass(source, { pack: this.collection, stored: true });
      this.#loaded.set(id, document);
      return document;
    });
  }
}
