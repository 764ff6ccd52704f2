import { expect } from "vitest";
import { parseCharacters } from "../../module/games/rules";

export const RAT = "Dock rat (minor): Might 2, Finesse 3, Fighting 2, Stealth 3; Club; Pistol 4D";
export const VANE = "Sister Vane (named): Rapier (light), Breastplate (heavy armor), Quick; deck Standard";

/** The actors of a text in which everything is understood. */
export function actorsOf(text, game) {
  const read = parseCharacters(text, { game });
  expect(read.flatMap(({ problems }) => problems)).toEqual([]);
  return read.map(({ actor }) => actor);
}

export function actorOf(text, game) {
  const actors = actorsOf(text, game);
  expect(actors.map(({ name }) => name)).toHaveLength(1);
  return actors[0];
}

export const itemOf = (text, game = "pool") => {
  const { items } = actorOf(`Someone (minor): ${text}`, game);
  expect(items).toHaveLength(1);
  return items[0];
};

/** An actor without the ids of its cards and effects, which the text does not carry. */
export function withoutIds({ name, type, system, items }) {
  const plain = { name, type, system, items: items.map((item) => ({ ...item, img: undefined, _id: undefined })) };
  return JSON.parse(JSON.stringify(plain, (key, value) => (key === "id" || key === "format" ? undefined : value)));
}
