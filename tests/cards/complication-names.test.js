import { expect, test } from "vitest";
import { allComplications, complicationId, elementsOf, isBarred } from "../../module/games/cards/catalog";
import { grade } from "../../module/games/cards/schema/items";
import { CardGame, style } from "./support";

function worldWith(barred, ...items) {
  const game = new CardGame({ rulings: { barred } });
  const system = { description: "", column: "physical", grades: [grade.initial()], effects: [] };
  for (const [id, name, key = ""] of items)
    game.library.push({ id, name, type: "complication", system: { ...system, key } });
  const own = () => allComplications(game.reader()).filter(({ hint }) => hint === "");
  return { game, listed: () => own().map(({ id, name }) => [game.localize(name), isBarred(id, game.reader())]), own };
}

test("K23: a complication that is renamed stays barred, and stays fitted by a style", () => {
  const { game, listed, own } = worldWith(["Feint"], ["a", "Feint"]);
  const ann = game.hero("Ann", [], { items: [style({ name: "Sly", fits: ["Feint", "trip"] })] });
  const [item] = game.library;
  Object.assign(item, { name: "Ruse", system: { ...item.system, key: complicationId(item, game.library) } });
  expect(listed()).toEqual([["Ruse", true]]);
  expect(elementsOf(game.get(ann), game.reader())[0].fits).toEqual([own()[0].id, "trip"]);
});

test("two of one name are two, in whatever order they are stored, and only the first is barred by that name", () => {
  const [first, second] = [
    ["Feint", true],
    ["Feint (2)", false],
  ];
  expect(worldWith(["Feint"], ["a", "Feint"], ["b", "Feint"]).listed()).toEqual([first, second]);
  expect(worldWith(["Feint"], ["b", "Feint"], ["a", "Feint"]).listed()).toEqual([second, first]);
});

test("a macro can bar a complication that has a key by its name", () => {
  expect(worldWith(["Feint"], ["a", "Feint", "k1"], ["b", "Ruse", "k2"]).listed()).toEqual([
    ["Feint", true],
    ["Ruse", false],
  ]);
});
