import { isId, isPlain, plain, text, type Plain } from "../shared/objects";
import { isAllowed } from "../shared/permissions";
import type { Operation, WorldData } from "../shared/protocol";
import { byId, siblings } from "../shared/store";

export class Forbidden extends Error {}

const STAMPED = ["Actor", "Item", "ChatMessage", "Combat", "JournalEntry", "Macro", "Folder", "Scene"];

function wellFormed(value: unknown): value is Operation {
  const { action, type, parent, data, options, turn } = plain(value);
  return (
    ["create", "update", "delete"].includes(text(action)) &&
    typeof type === "string" &&
    (parent === null || (typeof parent === "string" && parent.length < 200)) &&
    Array.isArray(data) &&
    data.every((row) => isPlain(row) && isId(row._id)) &&
    isPlain(options) &&
    (turn === undefined || (type === "Combatant" && (turn === null || Number.isInteger(turn))))
  );
}

/** Two windows can both be first to save a setting. The later one then changes it. */
function asSettingUpdate(world: WorldData, operation: Operation): Operation {
  const [row] = operation.data;
  const old = world.Setting?.find(({ key, user }) => key === row?.key && user === row?.user);
  return old ? { ...operation, action: "update", data: [{ _id: old._id, value: row?.value }] } : operation;
}

function stamped(row: Plain, { action, type, parent }: Operation, user: string): Plain {
  if (action === "delete" || parent || !STAMPED.includes(type)) return row;
  const _stats = { ...plain(row._stats), modifiedTime: Date.now(), lastModifiedBy: user };
  if (action === "update") return { ...row, _stats };
  const ownership = isPlain(row.ownership) ? { ownership: { ...row.ownership, [user]: 3 } } : {};
  return { ...row, ...ownership, _stats: { ..._stats, createdTime: _stats.modifiedTime } };
}

/** The operation as it is to be committed. Throws if any part of it cannot be. */
export function admit(world: WorldData, user: string, request: unknown): Operation {
  if (!wellFormed(request)) throw new Error("The write is malformed.");
  const isNewSetting = request.type === "Setting" && request.action === "create";
  const operation = isNewSetting ? asSettingUpdate(world, request) : request;
  const { action, type, parent, data } = operation;
  const existing = siblings(world, type, parent);
  if (!existing) throw new Error(`${parent ?? "The world"} does not exist, or cannot hold a ${type}.`);
  if (type === "Actor" && parent && action !== "update") throw new Error("A token's actor can only be updated.");
  for (const row of data) {
    const taken = byId(existing, row._id) ?? (byId(data, row._id) === row ? undefined : row);
    if (action === "create" && taken) throw new Error(`The ${type} id "${text(row._id)}" already exists.`);
    if (action !== "create" && !byId(existing, row._id)) throw new Error(`${type} "${text(row._id)}" does not exist.`);
  }
  if (!isAllowed(world, user, operation)) {
    const keys = action === "update" ? ` (${Object.keys(data[0] ?? {}).join(", ")})` : "";
    throw new Forbidden(`User ${text(byId(world.User, user)?.name)} lacks permission to ${action} ${type}${keys}.`);
  }
  return { ...operation, data: data.map((row) => stamped(row, operation, user)) };
}
