import { expandObject, patched, type Plain } from "../../shared/objects";
import { WORLD_TYPES } from "../../shared/protocol";
import { canvas, game, mirror, ui } from "../state";
import { DocumentCollection } from "./collection";
import type { Combat } from "./combat";
import { refresh } from "./commits";
import { ClientDocument } from "./document";
import type { Pack } from "./pack";
import type { Scene } from "./scene";
import type { User } from "./simple";

export class WorldCollection<T extends ClientDocument> extends DocumentCollection<T> {
  fromCompendium(document: ClientDocument | Plain, options: Plain = {}): Plain {
    const isDocument = document instanceof ClientDocument;
    const data = patched(isDocument ? document.toObject() : document, {
      _stats: isDocument && document.pack ? { compendiumSource: document.uuid } : {},
    });
    if (!options.keepId) delete data._id;
    if (options.clearFolder) delete data.folder;
    if (options.clearSort !== false) delete data.sort;
    if (options.clearOwnership !== false && data.ownership) data.ownership = { default: 0, [game.userId]: 3 };
    return data;
  }

  async importFromCompendium(pack: Pack, id: string, changes: Plain = {}, options: Plain = {}) {
    const document = await pack.getDocument(id);
    if (document?.documentName !== this.documentName) throw new Error(`${pack.collection} has no such document.`);
    return this.documentClass.create(patched(this.fromCompendium(document, options), expandObject(changes)), options);
  }
}

export class Users extends WorldCollection<User> {
  get activeGM(): User | null {
    return this.find((user) => user.active && user.isGM) ?? null;
  }

  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
}

export class Scenes extends WorldCollection<Scene> {
  get active(): Scene | undefined {
    return this.find((scene) => scene.active);
  }

  get viewed(): Scene | undefined {
    return canvas.scene ?? undefined;
  }

  get current(): Scene | undefined {
    return this.viewed ?? this.active;
  }
}

export class Combats extends WorldCollection<Combat> {
  /** Those of the scene in view, and those of no scene. */
  get combats(): Combat[] {
    return this.filter((combat) => combat.scene?.isView ?? true);
  }

  get active(): Combat | undefined {
    return this.combats.find((combat) => combat.active);
  }

  get viewed(): Combat | null {
    return ui.combat?.viewed ?? null;
  }
}

const NAMES: Record<string, string> = { JournalEntry: "journal", ChatMessage: "messages" };
const CLASSES: Record<string, typeof Users | typeof Scenes | typeof Combats> = {
  User: Users,
  Scene: Scenes,
  Combat: Combats,
};

/** Each collection is prepared before the later ones exist. */
export function loadCollections(types = WORLD_TYPES): void {
  for (const type of types.filter((name) => !mirror.collections.has(name))) {
    const collection = new (CLASSES[type] ?? WorldCollection)(type);
    mirror.collections.set(type, collection);
    refresh(type);
    if (type !== "Setting") Object.assign(game, { [NAMES[type] ?? `${type.toLowerCase()}s`]: collection });
    if (type === "User") game.user = collection.get(game.userId) as User;
  }
}
