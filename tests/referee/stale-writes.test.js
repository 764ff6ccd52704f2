import { describe, expect, test } from "vitest";
import { answer } from "../../module/engine";
import { StaleWriteGuard } from "../../module/referee/stale-write-guard";
import { duel, strike } from "./actions.js";

const requireRole = () => {};
const BOTH_PARTS = { exchange: true, progress: true };
const wounds = (value) => ({ system: { wounds: { value } } });

/** Zed has struck Kit for 2, once Kit had braced. `asking` is that card while it waited. */
async function afterAStrike() {
  const table = duel();
  const { game, zed, kit } = table;
  const asking = await game.submit(strike, { actor: zed, targets: [kit], ask: true });
  game.faces = [2];
  const settled = await game.amend(answer, asking, { key: "brace", value: "yes" });
  return {
    ...table,
    asking,
    settled,
    message: game.index.get(asking.intent.id).message,
    guard: new StaleWriteGuard(game.index, game.memory.mutable),
  };
}

describe("a write that arrives after its referee was replaced", () => {
  test("is deleted if it is a new card, even a finished one", async () => {
    const { game, guard, settled } = await afterAStrike();
    guard.messageCreated(await game.createCard(settled, "done", []), true);
    await guard.repair(game, requireRole);
    expect(game.exchanges()).toHaveLength(1);
  });

  test("does not replace a card's record", async () => {
    const { game, guard, asking, settled, message } = await afterAStrike();
    await game.updateCard(message, { exchange: asking, progress: "planned" });
    guard.messageUpdated(message, BOTH_PARTS, true);
    await guard.repair(game, requireRole);
    expect(game.index.byMessage(message)).toEqual({ message, exchange: settled, progress: "done" });
  });

  test("does not cancel the progress that the new referee writes after it", async () => {
    const { game, guard, asking, settled, message } = await afterAStrike();
    await game.updateCard(message, { progress: "planned" });
    await game.updateCard(message, { exchange: asking, progress: "planned" });
    guard.messageUpdated(message, BOTH_PARTS, true);
    await game.updateCard(message, { progress: "done" });
    guard.messageUpdated(message, { exchange: false, progress: true }, false);
    await guard.repair(game, requireRole);
    expect(game.index.byMessage(message)).toEqual({ message, exchange: settled, progress: "done" });
  });

  test("does not bring an old value back", async () => {
    const { game, guard, zed, kit, dramaAndWounds } = await afterAStrike();
    game.faces = [1];
    await game.submit(strike, { actor: zed, targets: [kit] });
    game.edit(kit, wounds(2));
    guard.documentUpdated(kit, wounds(2), true);
    await guard.repair(game, requireRole);
    expect(dramaAndWounds()).toBe("1/0 3/0 2/3");
  });

  test("is not repaired if anyone has written that field since", async () => {
    const { game, guard, kit, dramaAndWounds } = await afterAStrike();
    guard.documentUpdated(kit, wounds(1), true);
    game.edit(kit, wounds(0));
    guard.documentUpdated(kit, wounds(0), false);
    await guard.repair(game, requireRole);
    expect(dramaAndWounds()).toBe("2/0 3/0 2/0");
  });
});
