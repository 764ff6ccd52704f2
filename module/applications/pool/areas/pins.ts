import { clamp, isEqual } from "es-toolkit";
import { writable } from "../../../foundry";
import { liveWorld } from "../../../foundry/live/world";
import { MAX_AREAS } from "../../../games/pool/areas/rules/map";
import { MAX_COORDINATE, type Pin, type StoredMap } from "../../../games/pool/schema/map";
import type { Point, Positions } from "./geometry";

export const mapOf = (combat: Combat): StoredMap => liveWorld().fight(combat.uuid ?? "").system.map;

let last: { key: string; positions: Positions } | undefined;

/** Where every Area is drawn. The layout library is fetched only when one has no pin. */
export async function positionsOf(map: StoredMap): Promise<Positions> {
  const ids = new Set(map.areas.map(({ id }) => id));
  const pins = new Map(map.pins.filter(({ area }) => ids.has(area)).map(({ area, x, y }) => [area, { x, y }]));
  if (pins.size === map.areas.length) return pins;
  const key = JSON.stringify([[...pins], [...ids], map.links.map(({ from, to }) => [from, to])]);
  if (last?.key !== key) {
    const { layOut } = await import("./layout");
    last = { key, positions: layOut(map, pins) };
  }
  return last.positions;
}

function asPins(positions: Positions): Pin[] {
  const limited = (value: number) => clamp(value, -MAX_COORDINATE, MAX_COORDINATE);
  return [...positions].map(([area, { x, y }]) => ({ area, x: limited(x), y: limited(y) }));
}

export async function withAllPinned(map: StoredMap): Promise<StoredMap> {
  return { ...map, pins: asPins(await positionsOf(map)) };
}

/**
 * Pins every Area where it is drawn, or where `moved` says, so that the next edit shifts none of them. With `prune`,
 * it drops the pins of deleted Areas, since a new Area can be given the id of one.
 */
export async function savePins(combat: Combat, { moved = new Map<string, Point>(), prune = false } = {}) {
  const map = mapOf(combat);
  const positions = new Map([...(await positionsOf(map)), ...moved]);
  const spare = prune ? [] : map.pins.filter(({ area }) => !positions.has(area)).slice(-MAX_AREAS);
  const pins = [...asPins(positions), ...spare];
  const byArea = (list: readonly Pin[]) => Object.fromEntries(list.map((pin) => [pin.area, pin]));
  if (!isEqual(byArea(pins), byArea(map.pins))) await writable(combat).update({ "system.map.pins": pins });
}
