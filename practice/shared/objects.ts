export type Plain = Record<string, unknown>;

export function isPlain(value: unknown): value is Plain {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export const plain = (value: unknown): Plain => (isPlain(value) ? value : {});
export const rows = (value: unknown): Plain[] => (Array.isArray(value) ? value.filter(isPlain) : []);
export const text = (value: unknown): string =>
  typeof value === "object" && value !== null && value.toString === Object.prototype.toString
    ? "[object Object]"
    : `${(value ?? "") as string}`;
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : text(error));

/** Copies arrays and plain objects. Instances of classes are shared, as they are in Foundry. */
export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)])) as T;
}

/** Makes `target` equal to `source`, keeping each of its objects and lists that has a counterpart. */
export function assignInPlace(target: Plain, source: Plain): Plain {
  for (const key of Object.keys(target)) if (!(key in source)) delete target[key];
  for (const [key, value] of Object.entries(source)) {
    const old = target[key];
    if (Array.isArray(old) && Array.isArray(value)) old.splice(0, old.length, ...deepClone<unknown[]>(value));
    else target[key] = isPlain(old) && isPlain(value) ? assignInPlace(old, value) : deepClone(value);
  }
  return target;
}

export function deepFreeze<T>(value: T): T {
  if (Array.isArray(value) || isPlain(value)) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((entry, i) => same(entry, b[i]));
  if (isPlain(a) && isPlain(b)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  return a === b;
}

export function getProperty(object: unknown, path: string): unknown {
  if (typeof object === "object" && object !== null && path in object) return (object as Plain)[path];
  let value = object;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !(key in value)) return undefined;
    value = (value as Plain)[key];
  }
  return value;
}

function safeKey(key: string): string {
  if (["__proto__", "constructor", "prototype"].includes(key)) throw new Error(`"${key}" cannot be used as a key.`);
  return key;
}

export function setProperty(object: object, path: string, value: unknown): boolean {
  const keys = path.split(".").map(safeKey);
  const last = keys.pop() ?? path;
  let target = object as Plain;
  for (const key of keys) target = (target[key] ??= {}) as Plain;
  const changed = target[last] !== value;
  target[last] = value;
  return changed;
}

/** Dotted keys are expanded at every depth, inside arrays too: a uuid cannot be a key of stored data. */
export function expandObject<T>(value: T): T {
  if (Array.isArray(value)) return value.map(expandObject) as T;
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded as T;
}

interface MergeOptions {
  inplace?: boolean;
  insertKeys?: boolean;
  overwrite?: boolean;
  recursive?: boolean;
}

export function mergeObject(original: Plain, other: Plain = {}, options: MergeOptions = {}): Plain {
  const { inplace = true, insertKeys = true, overwrite = true, recursive = true } = options;
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    const old = target[key];
    if (recursive && isPlain(old) && isPlain(value)) mergeObject(old, value, { overwrite });
    else if (key in target ? overwrite : insertKeys) target[key] = value;
  }
  return target;
}

/** Objects merge, arrays are replaced, "-=key" deletes and "==key" replaces. Neither argument is changed. */
export function patched(source: Plain, changes: Plain): Plain {
  const result = { ...source };
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete result[key.slice(2)];
    else if (key.startsWith("==")) result[safeKey(key.slice(2))] = deepClone(value);
    else if (isPlain(value)) result[safeKey(key)] = patched(plain(result[key]), value);
    else if (value !== undefined) result[safeKey(key)] = deepClone(value);
  }
  return result;
}

/** The changes that turn `before` into `after`. Keys of `forced` are included even where nothing differs. */
export function difference(before: Plain, after: Plain, forced: Plain = {}): Plain {
  const changes: Plain = {};
  for (const key of Object.keys(before)) if (!(key in after)) changes[`-=${key}`] = null;
  for (const [key, value] of Object.entries(after)) {
    const old = before[key];
    if (`==${key}` in forced) changes[`==${key}`] = deepClone(value);
    else if (isPlain(old) && isPlain(value)) {
      const inner = difference(old, value, plain(forced[key]));
      if (Object.keys(inner).length) changes[key] = inner;
    } else if (key in forced || !same(old, value)) changes[key] = deepClone(value);
  }
  return changes;
}

const ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export function randomID(length = 16): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => ALPHABET[n % ALPHABET.length]).join("");
}

export const isId = (value: unknown): value is string => typeof value === "string" && /^[a-zA-Z0-9]{16}$/.test(value);

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
export const escapeHTML = (value: unknown): string => text(value).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
