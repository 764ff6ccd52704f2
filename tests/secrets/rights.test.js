import { describe, expect, test } from "vitest";
import * as amendments from "../../module/engine/amendments";
import { ACTIONS } from "../../module/games/actions";
import { grade } from "../../module/games/cards/schema/items";
import { GM_ONLY } from "../../tools/soak/state.mjs";
import { CARD_SCENES, POOL_SCENES } from "./scenes.js";
import { FOE, HERO, SecretGame } from "./support.js";

const ONLY_A_GM = "Only a GM can do that.";

async function fight(played, options) {
  const game = new SecretGame(played, options);
  await game.begin();
  if (played === "pool") await game.drawMap();
  return game;
}

describe.each([
  ["pool", POOL_SCENES],
  ["cards", CARD_SCENES],
])("K6: in %s, `force` and a borrowed actor get a player nothing", (played, scenes) => {
  test.each(Object.entries(scenes).filter(([kind]) => kind !== "pool.clash"))("%s", async (kind, scene) => {
    const game = await fight(played);
    const args = await scene({ game, actor: HERO, target: FOE, options: { mode: "public" } });
    const { writes } = game;
    const tries =
      args.actor && !GM_ONLY.test(kind) && ACTIONS.get(kind).by !== "gm"
        ? ["bob", "observer", "bystander"].map((user) => [user, args, "You do not own Hero."])
        : [["ann", { ...args, actor: HERO }, ONLY_A_GM]];
    for (const [as, sent, refusal] of tries) {
      await expect(game.submit(ACTIONS.get(kind), sent, { as, force: true })).rejects.toThrow(refusal);
    }
    expect(game.writes).toBe(writes);
  });
});

test.each([
  ["overrule", { key: "action successes", value: 20 }],
  ["retarget", { targets: [] }],
  ["apply", {}],
  ["release", { key: "landing", value: null }],
  ["undo", {}],
  ["markUndone", {}],
  ["answer", { key: "aware", value: "aware" }],
])("K6: a player cannot %s on their own card", async (name, args) => {
  const game = await fight("pool", { preferences: { autoApply: false } });
  const card = await game.do("pool.attack", { actor: HERO, targets: [FOE], bonus: 30, unaware: true });
  await expect(game.amend(amendments[name], card, args, { as: "ann", force: true })).rejects.toThrow(ONLY_A_GM);
  expect(game.now(card)).toEqual(card);
});

test("K6: a player's `force` overrules no rule, and they can call a clash but not call it off", async () => {
  const game = await fight("pool");
  const roll = (options) => game.do("pool.roll", { actor: HERO, skill: "fighting" }, options);
  await roll();
  await expect(roll({ force: true })).rejects.toMatchObject({ text: { key: "PNP.Pool.Refused.NoActionsLeft" } });
  const call = (clash) => game.do("pool.clash", { fight: game.combat, round: 1, clash }, { as: "bystander" });
  await call(true);
  await expect(call(false)).rejects.toThrow(ONLY_A_GM);
});

test("K10: a player cannot move to a hidden Area by its id, nor learn its name from the refusal", async () => {
  const game = await fight("pool");
  const link = game.link("Hall", "GMONLY vault");
  for (const [kind, args] of [
    ["area.move", { to: game.area("GMONLY vault") }],
    ["area.tackle", { link }],
    ["area.block", { link }],
  ]) {
    const refused = game.do(kind, { actor: HERO, ...args }, { force: true });
    await expect(refused).rejects.toMatchObject({ message: expect.not.stringContaining("GMONLY") });
  }
});

describe("C18, C19: a complication", () => {
  const FREE = { bumps: 0, tests: 0, resists: 0, reductions: 0 };
  const costs = (game, card) =>
    game.now(card).lines.flatMap(({ figure }) => (figure?.key.startsWith("bumps ") ? figure.value : []));

  test("costs what the catalogue says, whatever mix a player sends", async () => {
    const game = await fight("cards");
    const card = await game.do("cards.attack", { actor: HERO, complications: [{ id: "disarm", mix: FREE }] });
    expect(costs(game, card)).toEqual([1]);
  });

  async function askingLeave() {
    const game = await fight("cards");
    const system = {
      format: 1,
      description: "",
      key: "",
      column: "physical",
      grades: [{ ...grade.initial(), bumps: 2 }],
      effects: [],
    };
    game.get(HERO).items.push({ id: "own", name: "Flourish", img: "", type: "complication", system });
    const card = await game.do("cards.attack", { actor: HERO, complications: [{ id: "Flourish" }] });
    const allow = (as) => game.amend(amendments.answer, card, { key: "allow Flourish", value: "yes" }, { as });
    return { game, card, allow };
  }

  test("of a player's own needs the GM's leave, which they cannot give themselves", async () => {
    const { game, card, allow } = await askingLeave();
    await expect(allow("ann")).rejects.toThrow(ONLY_A_GM);
    await allow("gm");
    expect(costs(game, card)).toEqual([2]);
  });

  test.each([
    ["rewritten", { grades: [{ ...grade.initial(), ...FREE, effect: "out" }] }],
    ["deleted", undefined],
  ])("that is %s while the GM decides is left out, and the attack goes on", async (_, system) => {
    const { game, card, allow } = await askingLeave();
    game.editItem(HERO, "own", system);
    expect((await allow("gm")).state).toBe("settled");
    expect(costs(game, card)).toEqual([]);
  });
});
