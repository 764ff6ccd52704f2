import { expect, test } from "vitest";
import { Refusal } from "../../module/engine";
import { cards, pool } from "../../module/games/rules";
import { PoolGame } from "../pool/support";

test.each([
  [{ skill: "x".repeat(401) }, `skill can be at most 200 characters long, and “${"x".repeat(20)}…” has 401.`],
  [{ targets: Array(101).fill("a") }, "targets can hold at most 100 entries, not 101."],
  [{ affected: "luck" }, "affected must be one of melee, ranged, movement, not the text “luck”."],
  [{ free: "yes" }, "“free” must be true or false, not the text “yes”."],
  [{ skill: 7 }, "skill must be text, not 7."],
  [{ actor: undefined }, "actor must be given."],
  [{ bonus: "NaN" }, "Bonus must be a whole number from -100 to 100, and what was given is not a number."],
  [{ bonus: "Infinity" }, "Bonus must be from -100 to 100, not Infinity."],
])("a bad argument is refused with its cause and its limit: case %#", async (args, message) => {
  const game = new PoolGame();
  const refusal = await game.do("roll", { actor: game.add("Zed"), attribute: "will", ...args }).catch((error) => error);
  expect(refusal.message).toBe(message);
});

test("no refusal repeats a long input whole", () => {
  const { message } = new Refusal("PNP.Bad.Blank", { name: "x".repeat(5000) });
  expect(message).toBe(`${"x".repeat(120)}… cannot be blank.`);
});

test("a list of more than 100,000 is refused before any of it is read", () => {
  expect(pool.countSuccesses(Array(100_000).fill(4))).toBe(100_000);
  const huge = Array(2 ** 31);
  expect(() => pool.countSuccesses(huge)).toThrow("The faces can hold at most 100000 entries, not 2147483648.");
  expect(() => cards.formatDeck(huge)).toThrow("can hold at most 100000");
});
