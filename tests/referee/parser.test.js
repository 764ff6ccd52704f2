import * as v from "valibot";
import { expect, test } from "vitest";
import { parserOf } from "../../module/engine/parser";

test("an argument is checked and kept the first time that it is given, and defaults always count", () => {
  const parse = parserOf(
    v.object({ actor: v.string(), bonus: v.optional(v.number()), grab: v.optional(v.boolean(), false) }),
  );
  expect(parse({ actor: "Ann", unknown: 1 })).toEqual({ actor: "Ann", grab: false });
  expect(() => parse({ actor: "Ann", bonus: "two" })).toThrow("bonus");
  expect(parse({ actor: "Ann", bonus: 2 })).toEqual({ actor: "Ann", bonus: 2, grab: false });
  expect(() => parse({})).toThrow("actor");
  expect(() => parse(null)).toThrow();
});
