import { expect, test } from "vitest";
import { modifiersFrom, targetOf } from "../../module/foundry/live/effect-changes";
import { MODIFIER_TARGETS } from "../../module/games/common/items";

const MIGHT = "system.attributes.might";

/** What each of some changes, written as "add 2", adds to a key. Might is stored as 3. */
function amounts(key, written, prepared) {
  const changes = written.map((each) => {
    const [type, value] = Array.isArray(each) ? each : each.split(" ");
    return { key, type, value };
  });
  const actor = { game: "pool", stored: { attributes: { might: 3 } }, prepared: { attributes: { might: prepared } } };
  return modifiersFrom(changes, actor).map(({ value }) => value);
}

test.each([
  [["add 2", "add -1", "add +1", "subtract 2"], 3, [2, -1, 1, -2]],
  [["multiply 2", "add 1"], 7, [3, 1]],
  [["add 1", "multiply 2"], 8, [1, 4]],
  [["add 2", "override 1"], 1, [2, -4]],
  [["upgrade 5", "upgrade 4"], 5, [2, 0]],
  [["downgrade 4", "downgrade 2"], 2, [0, -1]],
  [[["add", 2]], 5, [2]],
])("%j on Might 3, which Foundry makes %d, adds %j", (changes, prepared, expected) => {
  expect(amounts(MIGHT, changes, prepared)).toEqual(expected);
  expect(amounts(MIGHT, changes, NaN)).toEqual(expected);
});

test.each([
  ["a fraction is rounded", ["multiply 0.5"], 1.5, [-1]],
  ["13 keeps fractions between changes", ["multiply 0.5", "multiply 4"], 6, [-1, 4]],
  ["14 rounds after each change", ["multiply 0.5", "multiply 4"], 8, [-1, 6]],
  ["13 goes below 0 between changes", ["add -5", "add 1"], -1, [-3, 0]],
  ["14 stops at 0 after each change", ["add -5", "add 1"], 1, [-3, 1]],
  ["a rating stops at 20", ["add 1e9"], 1e9 + 3, [17]],
  ["a formula gets what Foundry made of it", ["add @attributes.will", "add 1"], 8, [4, 1]],
  ["a custom change gets what a module made of it", ["add 1", "custom 9", "add 1"], 7, [1, 2, 1]],
  ["a custom change that no module knows adds nothing", ["custom 9"], 3, [0]],
  ["a word spoils Foundry's number, and not ours", ["add lots", "add 1"], NaN, [0, 1]],
  ["so does a number that overflows", ["multiply 1e308", "add Infinity", "add 1"], Infinity, [0, 0, 1]],
])("%s", (_, changes, prepared, expected) => {
  expect(amounts(MIGHT, changes, prepared)).toEqual(expected);
});

test("a modifier key starts from 0, stays within 20 either way, and skips whatever is no number", () => {
  const key = "system.modifiers.defense";
  expect(amounts(key, ["add 2", "multiply 3", "downgrade 4", "override -1"])).toEqual([2, 4, -2, -5]);
  expect(amounts(key, ["add -99", "upgrade 1"])).toEqual([-20, 21]);
  const nonsense = ["", " ", "1d6", null, undefined, true, [2], { value: 2 }].map((value) => ["override", value]);
  expect(amounts(key, ["add 1", ...nonsense, "constructor 2"])).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
});

test("each number is changed alone, and a skill is the same however its name is written", () => {
  const changes = [
    { key: "system.modifiers.skill.Sleight of Hand", type: "add", value: "1" },
    { key: "system.modifiers.might", type: "add", value: "1" },
    { key: "system.modifiers.skill.Dr. Lore", type: "add", value: "2" },
    { key: "system.modifiers.skill.sleight  of hand", type: "upgrade", value: "3" },
    { key: MIGHT, type: "multiply", value: "2" },
    { key: "system.drama", type: "add", value: "2" },
  ];
  const actor = { game: "pool", stored: { attributes: { might: 3 } }, prepared: { attributes: { might: 6 } } };
  const added = modifiersFrom(changes, actor).map(({ change, value }) => [changes.indexOf(change), value]);
  expect(Object.fromEntries(added)).toEqual({ 0: 1, 1: 1, 2: 2, 3: 2, 4: 3 });
});

test("every modifier target has a key in its own game, and no other key counts", () => {
  for (const [game, targets] of Object.entries(MODIFIER_TARGETS)) {
    for (const target of targets.filter((each) => each !== "skill"))
      expect(targetOf(game, `system.modifiers.${target}`)).toEqual({ target, skill: "", isAttribute: false });
  }
  const inPool = [
    "modifiers.parry",
    "modifiers.skill",
    "modifiers.skill. ",
    "modifiers.defense.x",
    "attributes.defense",
  ];
  for (const key of [...inPool, "attributes", "rating", "wounds.value"])
    expect(targetOf("pool", `system.${key}`), key).toBeUndefined();
  for (const key of [MIGHT, "system.modifiers.defense", "system.harmLimit", "system.turns"])
    expect(targetOf("cards", key), key).toBeUndefined();
});
