import { deepClone, type Plain } from "../shared/objects";
import { generation, seat, worldName } from "./address";
import type { ApplicationV2 } from "./apps/application";
import { ClientDocument } from "./documents/document";
import { field } from "./documents/fields";
import { fault, guarded, strict } from "./faults";
import { announce, game, mirror } from "./state";

export interface SettingConfig {
  name?: string;
  hint?: string;
  scope?: string;
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Record<string, string>;
  range?: { min: number; max: number; step?: number };
  requiresReload?: boolean;
  onChange?: (value: unknown) => unknown;
}

export interface MenuConfig {
  name?: string;
  label?: string;
  hint?: string;
  restricted?: boolean;
  type: new () => ApplicationV2;
}

const registered = new Map<string, SettingConfig & { namespace: string; key: string }>();
const menus = new Map<string, MenuConfig>();

export class Setting extends ClientDocument {
  static override documentName = "Setting";
  declare key: string;
  declare user: string | null;

  static override defineSchema() {
    return { _id: field.id(), key: field.name(), value: field.text(), user: field.id() };
  }

  override _onCreate(data: Plain, options: Plain, userId: string): void {
    super._onCreate(data, options, userId);
    if (!this.user || this.user === game.userId) changed(this.key);
  }

  override _onUpdate(changes: Plain, options: Plain, userId: string): void {
    super._onUpdate(changes, options, userId);
    if (!this.user || this.user === game.userId) changed(this.key);
  }
}

function configOf(id: string) {
  const config = registered.get(id);
  if (!config) throw fault(`"${id}" is not a registered game setting.`);
  return config;
}

// The seats share one browser, where real users would each have their own.
const localKey = (id: string) => `${worldName}-${generation}/${seat}/${id}`;
const ownerOf = (id: string) => (configOf(id).scope === "user" ? game.userId : null);
const isLocal = (id: string) => !["world", "user"].includes(configOf(id).scope ?? "client");

function stored(id: string): Setting | undefined {
  const all = (mirror.collections.get("Setting")?.contents ?? []) as Setting[];
  return all.find((setting) => setting.key === id && setting.user === ownerOf(id));
}

function read(id: string): unknown {
  const { type, default: initial } = configOf(id);
  const json = isLocal(id) ? localStorage.getItem(localKey(id)) : stored(id)?._source.value;
  const value: unknown = typeof json === "string" ? JSON.parse(json) : deepClone(initial);
  const cast = [String, Number, Boolean].find((primitive) => primitive === type);
  return cast && value !== undefined && value !== null ? cast(value) : (value ?? null);
}

function changed(id: string): void {
  guarded(() => registered.get(id)?.onChange?.(read(id)));
  announce("Setting");
}

async function set(namespace: string, key: string, value: unknown): Promise<unknown> {
  const id = `${namespace}.${key}`;
  const json = JSON.stringify(value ?? null);
  if (isLocal(id)) {
    if (localStorage.getItem(localKey(id)) === json) return value;
    localStorage.setItem(localKey(id), json);
    changed(id);
  } else {
    if (!game.ready) throw fault(`"${id}" cannot be set before the game is ready.`);
    await (stored(id)?.update({ value: json }) ?? Setting.create({ key: id, value: json, user: ownerOf(id) }));
  }
  return value;
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,
  set,
  get: (namespace: string, key: string): unknown => read(`${namespace}.${key}`),
  register(namespace: string, key: string, config: SettingConfig): void {
    if (!["world", "client", "user", undefined].includes(config.scope)) throw fault(`${key} has no such scope.`);
    registered.set(`${namespace}.${key}`, { ...config, namespace, key });
  },
  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    if (typeof config.type !== "function" || !("RENDER_STATES" in config.type)) {
      throw fault(`The menu ${key} needs an ApplicationV2 subclass as its type.`);
    }
    menus.set(`${namespace}.${key}`, config);
  },
});
