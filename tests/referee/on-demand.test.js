import { expect, test } from "vitest";
import { outlineOf } from "../../module/games/on-demand";
import { PROCEDURES } from "../../module/games/actions";

test("what is known of a procedure before it is fetched agrees with the procedure", () => {
  for (const { kind, card } of PROCEDURES.values()) {
    expect(outlineOf(kind)?.card, kind).toBe(["plain", "attack"].includes(card) ? card : undefined);
  }
});
