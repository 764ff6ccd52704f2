import { expect, test } from "vitest";
import { endScene } from "../../module/games/actions";
import { revive } from "../../module/games/cards/actions/scene";
import { CardGame } from "./support";

test("K24: the offer to revive someone is for the scene that left them out, and no later one", async () => {
  const game = new CardGame();
  const actor = game.hero("Ann");
  const putOutAndEnd = () => (
    game.edit(actor, { system: { harm: { physical: { value: 6 } } } }),
    game.submit(endScene, {})
  );
  const first = await putOutAndEnd();
  expect(game.standingOffers(first)).toHaveLength(1);
  await game.submit(revive, { actor });
  const second = await putOutAndEnd();
  expect([first, second].map((card) => game.standingOffers(card).length)).toEqual([0, 1]);
});
