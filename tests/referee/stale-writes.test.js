import { describe, expect, test } from "vitest";
import { answer } from "../../module/engine";
import { StaleWriteGuard } from "../../module/referee/stale-write-guard";
import { duel, strike } from "./actions.js";

const held = () => {};
const WHOLE = { exchange: true, progress: true };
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
    fence: new StaleWriteGuard(game),
  };
}

describe("a write that lands after its referee was relieved", () => {
  test("is deleted if it is a new card, even a finished one", async () => {
    const { game, fence, settled } = await afterAStrike();
    fence.created(await game.createCard(settled, "done", []), true);
    await fence.repair(held);
    expect(game.exchanges()).toHaveLength(1);
  });

  test("does not replace a card's record", async () => {
    const { game, fence, asking, settled, message } = await afterAStrike();
    await game.updateCard(message, { exchange: asking, progress: "planned" });
    fence.updated(message, WHOLE, true);
    await fence.repair(held);
    expect(game.index.onMessage(message)).toEqual({ message, exchange: settled, progress: "done" });
  });

  test("does not hold back the new referee's own mark, which lands after it", async () => {
    const { game, fence, asking, settled, message } = await afterAStrike();
    await game.updateCard(message, { progress: "planned" });
    await game.updateCard(message, { exchange: asking, progress: "planned" });
    fence.updated(message, WHOLE, true);
    await game.updateCard(message, { progress: "done" });
    fence.updated(message, { exchange: false, progress: true }, false);
    await fence.repair(held);
    expect(game.index.onMessage(message)).toEqual({ message, exchange: settled, progress: "done" });
  });

  test("does not bring an old value back", async () => {
    const { game, fence, zed, kit, standing } = await afterAStrike();
    game.faces = [1];
    await game.submit(strike, { actor: zed, targets: [kit] });
    game.edit(kit, wounds(2));
    fence.changed(kit, wounds(2), true);
    await fence.repair(held);
    expect(standing()).toBe("1/0 3/0 2/3");
  });

  test("is forgotten once anyone has written there since", async () => {
    const { game, fence, kit, standing } = await afterAStrike();
    fence.changed(kit, wounds(1), true);
    game.edit(kit, wounds(0));
    fence.changed(kit, wounds(0), false);
    await fence.repair(held);
    expect(standing()).toBe("2/0 3/0 2/0");
  });
});
