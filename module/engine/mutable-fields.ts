import { valueAt } from "./changes";
import type { Entity } from "./entities";
import type { Field, Mutability } from "./fields";
import type { KeyOf } from "./list-changes";

/** Every field that may change, by its path, with the settings of the nearest `mutable` field around it. */
function mutablePaths(
  field: Field<unknown>,
  path: string,
  around?: Mutability<unknown>,
): [string, Mutability<unknown>][] {
  const mutability = field.mutable ?? around;
  if (!field.fields) return mutability ? [[path, mutability]] : [];
  return Object.entries(field.fields).flatMap(([key, each]) =>
    mutablePaths(each, path ? `${path}.${key}` : key, mutability),
  );
}

function longLists({ fields = {}, keyOf }: Field<unknown>, path: string): [string, KeyOf][] {
  if (keyOf) return [[path, keyOf]];
  return Object.entries(fields).flatMap(([key, each]) => longLists(each, path ? `${path}.${key}` : key));
}

function repairsOf({ fields = {}, mutable }: Field<unknown>, value: unknown): unknown {
  const inner = Object.entries(fields).map(([key, each]) => [key, repairsOf(each, valueAt(value, key))] as const);
  return mutable?.repair?.(value) ?? Object.fromEntries(inner);
}

const shapeName = (entity: Entity) => (entity.kind === "character" ? entity.game : entity.kind);

/** Answers what the definitions of the fields say about changing them. */
export class MutableFields {
  readonly #paths: Map<string, Map<string, Mutability<unknown>>>;
  readonly #anyPath: Map<string, Mutability<unknown>>;
  readonly #longLists: Map<string, KeyOf>;

  /** @param shapes The fields of each game's characters, of a fight and of a fighter. */
  constructor(private readonly shapes: Record<ReturnType<typeof shapeName>, Field<unknown>>) {
    this.#paths = new Map(Object.entries(shapes).map(([name, shape]) => [name, new Map(mutablePaths(shape, ""))]));
    this.#anyPath = new Map([...this.#paths.values()].flatMap((paths) => [...paths]));
    this.#longLists = new Map(Object.values(shapes).flatMap((shape) => longLists(shape, "")));
  }

  /** What tells the items of a `longList` apart. Undefined for any other field. */
  keyOf(path: string): KeyOf | undefined {
    return this.#longLists.get(path);
  }

  /** The default values of a game's character, or of a fighter. */
  defaults(shape: ReturnType<typeof shapeName>): unknown {
    return this.shapes[shape].initial();
  }

  has(entity: Entity, path: string): boolean {
    return this.#paths.get(shapeName(entity))?.has(path) ?? false;
  }

  /** It goes by the path alone, since the document of a recorded change may have been deleted. */
  at(path: string): Mutability<unknown> | undefined {
    return this.#anyPath.get(path);
  }

  /** The patch that makes an entity consistent. */
  repairs(entity: Entity): unknown {
    return repairsOf(this.shapes[shapeName(entity)], entity);
  }
}
