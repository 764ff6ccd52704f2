import { isEqual } from "../../../engine";
import { writable } from "../../../foundry/documents";
import { MAX_AREAS } from "../../../games/pool/areas/rules/map";
import { MAX_COORDINATE, type Pin, type StoredMap } from "../../../games/pool/schema/map";
import { pinsOf, type Positions } from "./geometry";

let last: { key: string; positions: Positions } | undefined;

/** Where every Area is drawn. The layout library is fetched only when one has no pin. */
export async function positionsOf(map: StoredMap): Promise<Positions> {
  const pins = pinsOf(map);
  if (pins.size === map.areas.length) return pins;
  const key = JSON.stringify([[...pins], map.areas.map(({ id }) => id), map.links.map(({ from, to }) => [from, to])]);
  if (last?.key !== key) {
    const { layOut } = await import("./layout");
    last = { key, positions: layOut(map, pins) };
  }
  return last.positions;
}

export function asPins(positions: Positions): Pin[] {
  const within = (value: number) => Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, value));
  return [...positions].map(([area, { x, y }]) => ({ area, x: within(x), y: within(y) }));
}

/** A map with every Area pinned where it is drawn. */
export async function pinned(map: StoredMap): Promise<StoredMap> {
  return { ...map, pins: asPins(await positionsOf(map)) };
}

/**
 * Pins every Area where it is drawn, or where `moved` says, so that the next edit shifts none of them. With `prune`,
 * the pins of deleted Areas go, since a new Area can be given the id of one.
 */
export async function savePins(
  combat: Combat,
  map: StoredMap,
  { moved = new Map(), prune = false }: { moved?: Positions; prune?: boolean } = {},
): Promise<void> {
  const positions = new Map([...(await positionsOf(map)), ...moved]);
  const spare = prune ? [] : map.pins.filter(({ area }) => !positions.has(area)).slice(-MAX_AREAS);
  const pins = [...asPins(positions), ...spare];
  const byArea = (list: readonly Pin[]) => Object.fromEntries(list.map((pin) => [pin.area, pin]));
  if (!isEqual(byArea(pins), byArea(map.pins))) await writable(combat).update({ "system.map.pins": pins });
}
