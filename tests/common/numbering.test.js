import fc from "fast-check";
import { expect, test } from "vitest";
import { isNumbered, newNames } from "../../module/games/common/numbering";

function numbered(names, usual = "Thug") {
  const copies = names.map((name) => ({ name, usual }));
  const renamed = newNames(copies);
  return copies.map((copy) => renamed.get(copy) ?? copy.name);
}

test.each([
  [["Thug"], ["Thug"]],
  [
    ["Thug", "Scarface"],
    ["Thug", "Scarface"],
  ],
  [
    ["Thug", "Thug", "Thug"],
    ["Thug 1", "Thug 2", "Thug 3"],
  ],
  [
    ["Thug 1", "Thug 3", "Thug", "Thug"],
    ["Thug 1", "Thug 3", "Thug 2", "Thug 4"],
  ],
  [
    ["Thug 2", "Thug 2"],
    ["Thug 2", "Thug 1"],
  ],
  [
    ["Thug (1)", "Thug (2)"],
    ["Thug (1)", "Thug (2)"],
  ],
  [
    ["Thug (1)", "Thug (1)"],
    ["Thug (1)", "Thug 2"],
  ],
  [
    ["Scarface", "Scarface"],
    ["Scarface 1", "Scarface 2"],
  ],
])("%j become %j", (names, expected) => {
  expect(numbered(names)).toEqual(expected);
});

test("a number that is part of the actor's own name stays", () => {
  expect(numbered(["Unit 7", "Unit 7", "Unit 7 1"], "Unit 7")).toEqual(["Unit 7 2", "Unit 7 3", "Unit 7 1"]);
  expect(["Unit 7", "Unit 7 2", "Unit 8"].map((name) => isNumbered(name, "Unit 7"))).toEqual([false, true, false]);
});

test("any copies end up with different names, and numbering them again changes nothing", () => {
  const name = fc
    .tuple(fc.constantFrom("Thug", "Rat"), fc.constantFrom("", " 1", " 2", " (2)", " 9"))
    .map((parts) => parts.join(""));
  const property = fc.property(fc.array(name, { maxLength: 13 }), (names) => {
    const once = numbered(names);
    expect(new Set(once).size).toBe(names.length);
    expect(numbered(once)).toEqual(once);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["a linked character among their copies", [{}, { isLinked: true }, {}], ["Thug 2", "Thug", "Thug 3"]],
  ["the only one in sight", [{ hidden: true }, {}], ["Thug 2", "Thug"]],
  ["neither of two linked namesakes", [{ isLinked: true }, { isLinked: true }], ["Thug 1", "Thug 2"]],
])("a plain name is kept by %s", (_, kinds, names) => {
  const copies = kinds.map((kind) => ({ name: "Thug", usual: "Thug", ...kind }));
  const renamed = newNames(copies);
  expect(copies.map((copy) => renamed.get(copy) ?? copy.name)).toEqual(names);
});
