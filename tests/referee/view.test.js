import { expect, test } from "vitest";
import { viewQuestion } from "../../module/referee/view";
import { duel, strike } from "./actions.js";

const labels = ({ lines }) =>
  lines.find(({ type }) => type === "figure").figure.parts.map(({ label }) => label.key ?? label);

test.each([
  ["public", ["gm", "ann", "bob"]],
  ["gm", ["gm", "ann"]],
  ["blind", ["gm"]],
  ["self", ["ann"]],
])("K10: in %s mode the exchange is seen by %j alone", async (mode, insiders) => {
  const { game, zed, abe } = duel();
  game.faces = [1];
  const card = await game.submit(strike, { actor: zed, targets: [abe] }, { as: "ann", mode });
  for (const user of ["gm", "ann", "bob"]) {
    const { title, lines, cast } = game.view(card, user);
    expect([Boolean(title), lines.length > 0, cast.size > 0], user).toEqual(Array(3).fill(insiders.includes(user)));
  }
});

test("K10: a foe's rating is left out of a sum until the GM shares it", async () => {
  const { game, zed, abe } = duel();
  game.faces = [1];
  const card = await game.submit(strike, { actor: zed, targets: [abe] }, { as: "ann" });
  expect(labels(game.view(card, "gm"))).toEqual(["Die", "Hide"]);
  expect(labels(game.view(card, "ann"))).toEqual(["PNP.Card.Withheld", "Die"]);
  game.edit(abe, { system: { shared: true } });
  expect(labels(game.view(card, "ann"))).toEqual(["Die", "Hide"]);
});

test("K10: a hidden attacker has no name for players, even once deleted", async () => {
  const { game, zed, abe } = duel();
  game.edit(abe, { hidden: true });
  game.faces = [1];
  const card = await game.submit(strike, { actor: abe, targets: [zed] });
  expect(game.view(card, "gm").cast.get(abe).name).toBe("Abe");
  expect(game.view(card, "ann").cast.get(abe)).toEqual({ name: null, img: null, gone: false });
  game.entities.delete(abe);
  expect(game.view(card, "ann").cast.get(abe)).toEqual({ name: null, img: null, gone: true });
});

test("K10: an exchange among hidden characters is for GMs alone", async () => {
  const { game, abe } = duel();
  const spy = game.character("pool", "Spy", {}, { hidden: true });
  game.edit(abe, { hidden: true });
  game.faces = [1];
  expect(game.view(await game.submit(strike, { actor: spy, targets: [abe] }), "ann").title).toBeNull();
});

test("K6: only those who may answer get a question's options, and a private one gives no odds", async () => {
  const { game, zed, kit } = duel();
  const card = await game.submit(strike, { actor: zed, targets: [kit], ask: true }, { as: "ann" });
  expect(game.view(card, "ann").questions[0].options).toEqual([]);
  expect(game.view(card, "bob").questions[0].options).toEqual([{ value: "yes", label: "Yes", odds: 0.5 }]);
  const prompt = (user) => viewQuestion(card, "brace", { ...game.sender(user), isHidden: () => false }).questions;
  expect(prompt("ann")).toEqual([]);
  expect(prompt("bob")[0].options).toEqual([{ value: "yes", label: "Yes" }]);
});
