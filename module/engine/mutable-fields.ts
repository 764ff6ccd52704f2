import { valueAt } from "./changes";
import type { Entity } from "./entities";
import type { Field, Mutability } from "./fields";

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

function repairsOf({ fields = {}, mutable }: Field<unknown>, value: unknown): unknown {
  const inner = Object.entries(fields).map(([key, each]) => [key, repairsOf(each, valueAt(value, key))] as const);
  return mutable?.repair?.(value) ?? Object.fromEntries(inner);
}

const shapeName = (entity: Entity) => (entity.kind === "character" ? entity.game : entity.kind);

/** Answers what the definitions of the fields say about changing them. */
export class MutableFields {
  readonly #paths: Map<string, Map<string, Mutability<unknown>>>;

  /** @param shapes The fields of each game's characters, of a fight and of a fighter. */
  constructor(private readonly shapes: Record<ReturnType<typeof shapeName>, Field<unknown>>) {
    this.#paths = new Map(Object.entries(shapes).map(([name, shape]) => [name, new Map(mutablePaths(shape, ""))]));
  }

  has(entity: Entity, path: string): boolean {
    return this.#paths.get(shapeName(entity))?.has(path) ?? false;
  }

  /** It goes by the path alone, since the document of a recorded change may have been deleted. */
  at(path: string): Mutability<unknown> | undefined {
    return [...this.#paths.values()].find((paths) => paths.has(path))?.get(path);
  }

  /** The patch that makes an entity consistent. */
  repairs(entity: Entity): unknown {
    return repairsOf(this.shapes[shapeName(entity)], entity);
  }
}
