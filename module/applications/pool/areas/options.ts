import { translate } from "../../../foundry";
import { MOVE_MODES } from "../../../games/pool/areas/rules/map";

interface Named {
  id: string;
  name: string;
}

export const byName = (one: Named, other: Named) => one.name.localeCompare(other.name, undefined, { numeric: true });

/** The options of a `select`, for things that have an id and a name. */
export const namedOptions = (list: readonly Named[], selected?: string) =>
  list.map(({ id, name }) => ({ id, name, selected: id === selected }));

export const modeOptions = (selected?: string) =>
  MOVE_MODES.map((id) => ({ id, name: translate(`PNP.Map.Mode.${id}`), selected: id === selected }));

export const toMoveMode = (value: string) => MOVE_MODES.find((mode) => mode === value) ?? "foot";
