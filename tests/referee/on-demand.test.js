import { expect, test } from "vitest";
import { ACTIONS } from "../../module/games/actions";
import { outlineOf } from "../../module/games/on-demand";

test("what is known of a procedure before it is fetched agrees with the procedure", () => {
  for (const { kind, card } of ACTIONS.values()) {
    expect(outlineOf(kind)?.card, kind).toBe(["plain", "attack"].includes(card) ? card : undefined);
  }
});
