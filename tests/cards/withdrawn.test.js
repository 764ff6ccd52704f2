import { expect, it } from "vitest";
import { withdraw } from "../../module/games/actions";
import { cardGameActions } from "../../module/games/cards/actions";
import { cover, delay, stepIn } from "../../module/games/cards/actions/order";
import { aid, contest } from "../../module/games/cards/actions/tests";
import { CardGame } from "./support";

const optionsOf = (game, actor) =>
  Object.values(cardGameActions.actions).flatMap((action) =>
    [...(action.options?.(game.reader(), actor, false) ?? [])].map(({ args }) => ({ kind: action.kind, ...args })),
  );

it("G4: one who has fled is no target, and one who has surrendered still is", async () => {
  const game = new CardGame();
  const [ann, vex, zog] = [game.hero("Ann"), game.foe("Vex"), game.foe("Zog")];
  await game.begin([ann, vex, zog]);
  await game.submit(withdraw, { targets: [vex], how: "fled" });
  await game.submit(withdraw, { targets: [zog], how: "surrendered" });
  const named = optionsOf(game, ann).flatMap(({ targets, subject }) => targets ?? subject ?? []);
  expect(new Set(named)).toEqual(new Set([zog]));
  for (const action of [contest, aid, cover]) {
    const args = { column: "social", targets: [vex], subject: vex };
    await expect(game.does(ann, action, args)).rejects.toThrow("Vex has fled");
  }
});

it("G4: one who has surrendered can only make tests, even with an action held and a count to repull", async () => {
  const game = new CardGame({ rulings: { cards: { order: "pull" } } });
  const ann = game.hero("Ann", [3]);
  await game.begin([ann, game.foe("Vex")]);
  await game.does(ann, delay);
  await game.submit(withdraw, { targets: [ann], how: "surrendered" });
  expect(new Set(optionsOf(game, ann).map(({ kind }) => kind))).toEqual(new Set(["cards.pull"]));
  await expect(game.does(ann, stepIn)).rejects.toThrow("Ann has surrendered");
});
