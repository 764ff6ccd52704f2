import { expect, test } from "vitest";
import { answer } from "../../module/engine";
import { attack } from "../../module/games/cards/actions/attack";
import { MemoryGame } from "../support/memory-game.js";

test("K7: a GM's answer that comes second is refused, though the GM may then change the choice on purpose", async () => {
  const game = new MemoryGame();
  const [abe, zed] = [game.character("cards", "Abe"), game.character("cards", "Zed", {}, { owner: "ann" })];
  const card = await game.submit(attack, { actor: abe, targets: [zed] });
  const [{ key }] = card.questions;
  const chosen = () => game.now(card).lines.find((line) => line.key === key).value;

  await game.amend(answer, card, { key, value: "parry", asked: true }, { as: "ann" });
  await expect(game.amend(answer, card, { key, value: "dodge", asked: true })).rejects.toThrow("already been answered");
  expect(chosen()).toBe("parry");
  await game.amend(answer, card, { key, value: "dodge" });
  expect(chosen()).toBe("dodge");
});
