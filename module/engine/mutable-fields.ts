import { mapValues } from "es-toolkit";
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

/** A field, with its whole path and the fields inside it. */
export interface FieldNode {
  path: string;
  isMutable: boolean;
  fields: Map<string, FieldNode>;
}

function treeOf({ fields = {} }: Field<unknown>, path: string, mutable: ReadonlyMap<string, unknown>): FieldNode {
  const inner = Object.entries(fields).map(
    ([key, each]) => [key, treeOf(each, path ? `${path}.${key}` : key, mutable)] as const,
  );
  return { path, isMutable: mutable.has(path), fields: new Map(inner) };
}

type Shape = ReturnType<typeof shapeName>;

const shapeName = (entity: Entity) => (entity.kind === "character" ? entity.game : entity.kind);

/** Answers what the definitions of the fields say about changing them. */
export class MutableFields {
  readonly #paths: Record<Shape, Map<string, Mutability<unknown>>>;
  readonly #trees: Record<Shape, FieldNode>;
  readonly #anyPath: Map<string, Mutability<unknown>>;
  readonly #longLists: Map<string, KeyOf>;

  /** @param shapes The fields of each game's characters, of a fight and of a fighter. */
  constructor(private readonly shapes: Record<Shape, Field<unknown>>) {
    this.#paths = mapValues(shapes, (shape) => new Map(mutablePaths(shape, "")));
    this.#trees = mapValues(shapes, (shape, name) => treeOf(shape, "", this.#paths[name]));
    this.#anyPath = new Map(Object.values(this.#paths).flatMap((paths) => [...paths]));
    this.#longLists = new Map(Object.values(shapes).flatMap((shape) => longLists(shape, "")));
  }

  /** What tells the items of a `longList` apart. Undefined for any other field. */
  keyOf(path: string): KeyOf | undefined {
    return this.#longLists.get(path);
  }

  /** The default values of a game's character, or of a fighter. */
  defaults(shape: Shape): unknown {
    return this.shapes[shape].initial();
  }

  has(entity: Entity, path: string): boolean {
    return this.#paths[shapeName(entity)].has(path);
  }

  treeOf(entity: Entity): FieldNode {
    return this.#trees[shapeName(entity)];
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
