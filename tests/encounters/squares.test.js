import { expect, test } from "vitest";
import { freePlaces } from "../../module/applications/encounters/squares";

const ONE = { width: 1, height: 1 };
const SCENE = { width: 1000, height: 400, grid: { size: 100 } };

test("foes line up from the middle of the scene, with the heroes two rows below, and around any token in the way", () => {
  const next = freePlaces(SCENE, [{ x: 600, y: 100, width: 2, height: 2 }]);
  expect([next(ONE, false), next(ONE, false), next(ONE, true)]).toEqual([
    { x: 500, y: 200 },
    { x: 800, y: 200 },
    { x: 500, y: 400 },
  ]);
});

test("a crowd of any size gets a square each, and none is above the scene", () => {
  const next = freePlaces(SCENE, []);
  const places = Array.from({ length: 200 }, (_, index) => next(ONE, index % 4 === 0));
  expect(new Set(places.map(({ x, y }) => `${x} ${y}`)).size).toBe(200);
  expect(places.filter(({ y }) => y < 0)).toEqual([]);
});
