import { CachedWorld } from "./cached-world";
import { type Change, copyOf, type Patch } from "./changes";
import { copyEntity, type Entity, type InFight } from "./entities";
import { isRecord } from "./fields";
import type { FieldNode } from "./mutable-fields";
import type { World } from "./world";
import { WorldReader } from "./world-reader";

type Data = Record<string, unknown>;

const NO_DATA: Data = {};

/** A list of no more than this is quicker to search than a Map. */
const FEW = 8;

/** A WorldReader that takes changes. Its entities show them at once, and the host writes them to the world later. */
export class WorldDraft extends WorldReader {
  /** Every change so far, in order. A field can be in it more than once. */
  protected changes: Change[] = [];
  /** The entities that have changed, as they are now. */
  readonly changed: Entity[] = [];
  readonly #copies: CachedWorld;
  readonly #inFights: InFight[] = [];
  /** The objects behind watched entities. They can be changed without counting as read. */
  readonly #unwatched: Map<string, Entity> | undefined;

  constructor(world: World, rulings = world.rulings) {
    const { watcher } = world;
    const unwatched = watcher && new Map<string, Entity>();
    const watched = <E extends Entity>(entity: E): E => {
      const copy = { ...entity };
      unwatched?.set(copy.uuid, copy);
      return watcher?.watch(copy) ?? copy;
    };
    // There is one copy of each entity, so that everyone who holds it sees the changes.
    const copies = new CachedWorld(world, watcher ? watched : copyEntity);
    super(copies, rulings);
    this.#copies = copies;
    this.#unwatched = unwatched;
  }

  /** An action asks this of the same few characters again and again, and their copies stay the same objects. */
  override fightOf(character: { uuid: string }): InFight | undefined {
    for (const known of this.#inFights) if (known.fighter.actor === character.uuid) return known;
    const inFight = super.fightOf(character);
    if (inFight && !this.#unwatched && this.#inFights.length < FEW) this.#inFights.push(inFight);
    return inFight;
  }

  change<E extends Entity>({ uuid }: E, patch: Patch<E>): void {
    const entity = this.read(uuid);
    if (!entity) throw new Error(`An action may not change ${uuid}, which does not exist.`);
    const copy = this.#unwatched?.get(uuid) ?? entity;
    const count = this.changes.length;
    this.#patch(uuid, this.world.mutable.treeOf(entity), asData(entity), asData(copy), asData(patch), true);
    if (this.changes.length === count) return;
    this.#copies.revision = {};
    if (!this.changed.includes(copy)) this.changed.push(copy);
  }

  /**
   * Gives `data` with a patch in it. It is copied before its first change, unless it `isCopy`. `watched` is the same
   * data, as a watcher sees it read.
   */
  #patch(uuid: string, node: FieldNode, watched: Data, data: Data, patch: Data, isCopy = false): Data {
    let result = data;
    for (const key in patch) {
      const wanted = patch[key];
      const before = data[key];
      if (wanted === undefined) continue;
      const field = node.fields.get(key);
      const isGroup = isRecord(wanted);
      if (!field || !(isGroup || field.isMutable)) {
        const path = node.path ? `${node.path}.${key}` : key;
        throw new Error(`An action may not change ${path} of ${uuid}. To allow it, define the field with mutable().`);
      }
      if (wanted === before && watched === data) continue;
      const seen = watched === data ? before : watched[key];
      const after = isGroup ? this.#patch(uuid, field, asData(seen), asData(before), wanted) : wanted;
      if (after === before) continue;
      if (!isGroup) this.changes.push({ uuid, path: field.path, before, after });
      if (result === data && !isCopy) result = copyOf(data);
      result[key] = after;
    }
    return result;
  }
}

/** A replay has only those parts of a deleted entity that were read. */
const asData = (value: unknown): Data => (isRecord(value) ? value : NO_DATA);
