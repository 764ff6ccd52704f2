// Finds the place in an encounter that one of the simulation's refusals is about.
import type { Text, TextArg } from "../../module/engine/text";
import type { Refusal } from "pool-and-pull/sim";
import { printable } from "./report";
import type { Path, YamlFile } from "./yaml-file";

/** The refusals that are about a whole key, and do not name it. */
const WHOLE_KEYS: Record<string, string> = {
  "PNP.Sim.Bad.NoSide": "cast",
  "PNP.Sim.Bad.CastTooLarge": "cast",
  "PNP.Sim.Bad.NoMaps": "map",
};

/** The refusals that count the entries of one of a map's lists, from 1. */
const NUMBERED: Record<string, string> = { "PNP.Bad.InArea": "areas", "PNP.Bad.InLink": "links" };

/** From a path such as `cast[2].actor`. */
function parsePath(written: TextArg | undefined): Path {
  if (typeof written !== "string" || written === "encounter") return [];
  return (written.match(/\w+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

const isAboutKey = ({ key }: Text): boolean => key === "PNP.Sim.Bad.UnknownKey";

function pathOf(text: Text): Path {
  const { place, name, key, number, cause } = text.args ?? {};
  if (isAboutKey(text) && typeof key === "string") return [...parsePath(name), key];
  const list = NUMBERED[text.key];
  if (list) return [list, Number(number) - 1];
  if (place === undefined) return parsePath(WHOLE_KEYS[text.key] ?? name);
  const isNumbered = typeof cause === "object" && "key" in cause && cause.key in NUMBERED;
  return [...parsePath(place), ...(isNumbered ? pathOf(cause) : [])];
}

/** The refusal as an error that begins with the file, the line and the column. */
export const placedIn = (file: YamlFile, { text, message }: Refusal): Error =>
  file.error(pathOf(text), printable(message), isAboutKey(text) ? "key" : "value");
