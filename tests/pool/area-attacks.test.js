import { describe, expect, test } from "vitest";
import { apply, overrule, retarget, undo } from "../../module/engine";
import { poolActions, withdraw } from "../../module/games/actions";
import { diceLines, faces, modifier, PoolGame, skill, STUNNED, UNHURT, weapon } from "./support";

const HURT = (wounds) => ({ stunned: true, wounds });
const KIT = [skill("Athletics", 3), weapon("Grenade", "thrown", { area: true }), weapon("Sword", "melee")];

/** Ann throws 6 dice, and 4 for damage. Bo, Cy and Di have Toughness 2, 3 and 5, and stand two Areas away. */
async function fight({ map = true, rulings, preferences, bo } = {}) {
  const game = new PoolGame(rulings, preferences);
  const ann = game.add("Ann", { owner: "ann", items: KIT });
  const foes = [
    game.add("Bo", { attributes: { might: 2 }, ...bo }),
    game.add("Cy"),
    game.add("Di", { attributes: { might: 5 } }),
  ];
  await (map
    ? game.beginOnMap({ [ann]: 0, ...Object.fromEntries(foes.map((foe) => [foe, 2])) })
    : game.begin([ann, ...foes]));
  const hurl = (dice, args, options) =>
    game.do("attack", { actor: ann, weapon: "Grenade", targets: foes, ...args }, dice, { as: "ann", ...options });
  return { game, ann, foes, hurl, injuries: () => foes.map((foe) => game.injuries(foe)) };
}

const HIT = [faces(3, 6), faces(3, 4)];

describe("P24 area attacks", () => {
  test("one roll against the range and one damage roll against each Toughness are one action, and one undo", async () => {
    const { game, ann, foes, hurl, injuries } = await fight();
    const card = await hurl([faces(4, 6), faces(3, 5)]);
    expect(diceLines(card).map(({ against }) => against?.value)).toEqual([3, undefined]);
    expect([injuries(), game.roundActions(ann).used]).toEqual([[HURT(1), HURT(0), UNHURT], 1]);
    await game.amend(overrule, card, { key: `toughness ${foes[2]}`, value: 1 });
    expect(injuries()).toEqual([HURT(1), HURT(0), HURT(2)]);
    await game.amend(undo, card);
    expect(injuries()).toEqual([UNHURT, UNHURT, UNHURT]);
  });

  test("in one's own Area, or with no map, the difficulty is 1 and not Defense, unless another is typed", async () => {
    const against = (card) => diceLines(card)[0].against.value;
    const near = await fight();
    near.game.place(near.ann, 2);
    expect(against(await near.hurl(faces(0, 6), { targets: [near.foes[0]] }))).toBe(1);
    const { hurl } = await fight({ map: false });
    expect(against(await hurl(faces(0, 5), { actions: 2 }))).toBe(1);
    expect(against(await hurl(faces(0, 5), { difficulty: 4 }))).toBe(4);
  });

  test("refuses targets in different Areas by name, an Area out of sight, and several for another weapon", async () => {
    const { game, foes, hurl } = await fight();
    await expect(hurl([], { weapon: "Sword" })).rejects.toThrow("3 are chosen");
    game.edit(game.combat, { system: { map: { visibility: 1 } } });
    await expect(hurl(faces(0, 6))).rejects.toThrow("Bo cannot be seen");
    game.place(foes[1], 1);
    await expect(hurl([])).rejects.toThrow("Bo (c), Cy (b), Di (c)");
  });

  test("the odds are exact for each target whose ratings the viewer knows", async () => {
    const { game, ann, foes } = await fight({ map: false });
    game.edit(ann, { system: { attributes: { might: 0 } } });
    const args = { actor: ann, weapon: "Grenade", targets: foes, bonus: -5 };
    const { odds, byTarget } = game.preview("attack", args, (uuid) => uuid === foes[0]);
    // One die hits on 4 or 5 for one damage die, or on 6 for two. Those reach Toughness 2 in 1 of 6 and 15 of 36.
    expect(odds.chances).toEqual({ succeed: expect.closeTo(1 / 2) });
    expect(byTarget).toMatchObject([
      { target: foes[0], stun: expect.closeTo((2 / 6) * (1 / 6) + (1 / 6) * (15 / 36)) },
    ]);
  });

  test("its options take in everyone who can be seen in an Area, and nobody who has fled", async () => {
    const { game, ann, foes } = await fight();
    const groups = (byGM) =>
      [...poolActions.attack.options(game.reader(), ann, byGM)].flatMap(({ args }) =>
        args.targets.length > 1 ? [[args.weapon, ...args.targets]] : [],
      );
    game.edit(foes[0], { hidden: true });
    expect([groups(true), groups(false)]).toEqual([[["Grenade", ...foes]], [["Grenade", foes[1], foes[2]]]]);
    await game.submit(withdraw, { targets: [foes[1]], how: "fled" });
    expect(groups(false)).toEqual([]);
  });

  test("a miss spoils the quiet round of each (P18)", async () => {
    const { game, foes, hurl } = await fight({ bo: { stun: STUNNED } });
    await hurl(faces(0, 6));
    await game.advance(game.combat);
    expect(game.injuries(foes[0]).stunned).toBe(true);
  });

  test("only the GM hears of someone hidden in the Area, and can take them in", async () => {
    const { game, foes, hurl } = await fight({ bo: { hidden: true } });
    const card = await hurl(HIT, { targets: foes.slice(1) });
    expect(game.phrases(card)[0]).toContain("Hidden in that Area, and not attacked: Bo");
    const seen = () => JSON.stringify([game.view(card, "ann").title, game.view(card, "ann").lines]);
    const before = seen();
    await game.amend(retarget, card, { targets: foes });
    expect([game.injuries(foes[0]), seen()]).toEqual([HURT(1), before]);
    expect(before).not.toContain(foes[0]);
  });

  test("an Area that looks empty still has its range, and a hidden one cannot be named by a player", async () => {
    const { game, hurl } = await fight();
    await expect(hurl([], { targets: [], area: "nowhere" })).rejects.toThrow("nowhere");
    const { areas } = game.system(game.combat).map;
    game.edit(game.combat, { system: { map: { areas: areas.map((each) => ({ ...each, hidden: each.id === "d" })) } } });
    await expect(hurl([], { targets: [], area: "d" })).rejects.toThrow("“d”");
    expect(diceLines(await hurl(faces(0, 6), { targets: [], area: "b" }))[0].against.value).toBe(2);
  });

  test("results wait for one Apply, and a target who is deleted meanwhile does not spare the rest", async () => {
    const { game, foes, hurl, injuries } = await fight({ preferences: { autoApply: false } });
    const card = await hurl(HIT);
    expect(injuries()).toEqual([UNHURT, UNHURT, UNHURT]);
    game.entities.delete(foes[0]);
    await game.amend(apply, card);
    expect(game.injuries(foes[1])).toEqual(HURT(0));
  });

  test("in a clash, whoever leaves the Area or the fight first gets away", async () => {
    const { game, foes, hurl, injuries } = await fight({ rulings: { roundsStartAsClash: true } });
    const card = await hurl(faces(3, 6));
    await game.do("move", { actor: foes[0], to: "d", bonus: 1 }, faces(4, 4));
    await game.submit(withdraw, { targets: [foes[2]], how: "fled" });
    await game.do("pass", { actor: foes[1] });
    await game.land("all", faces(3, 4));
    expect(injuries()).toEqual([UNHURT, HURT(0), UNHURT]);
    expect(game.phrases(card)).toContain("Bo got away before it landed (P24).");
  });

  test("a late clash takes the whole attack back, and it waits for every target who calls one", async () => {
    const { game, foes, hurl, injuries } = await fight();
    const [bo, cy] = foes;
    const card = await hurl(HIT);
    await game.do("callLateClash", { actor: bo });
    expect(injuries()).toEqual([UNHURT, UNHURT, UNHURT]);
    await game.do("move", { actor: bo, to: "d", bonus: 1 }, faces(4, 4));
    expect(injuries()).toEqual([UNHURT, HURT(0), UNHURT]);

    await game.do("callLateClash", { actor: cy });
    expect([game.now(card).state, injuries()]).toEqual(["held", [UNHURT, UNHURT, UNHURT]]);
    await game.do("pass", { actor: cy });
    expect([game.now(card).state, injuries()]).toEqual(["settled", [UNHURT, HURT(0), UNHURT]]);
  });

  test("G2: the weapon's effects are left on each target that it hits, whatever the damage, and not on a miss", async () => {
    const { game, ann, foes, hurl } = await fight();
    const dazzled = { name: "Dazzled", img: "", modifiers: [modifier("actions", -1)], damage: 0, harm: 0 };
    game.get(ann).items[1].system.effects.push({ ...dazzled, until: "scene", rounds: 1 });
    const names = () => foes.flatMap((foe) => game.system(foe).effects.map(({ name }) => name));
    const card = await hurl(HIT);
    expect(names()).toEqual(["Dazzled", "Dazzled", "Dazzled"]);
    await game.amend(overrule, card, { key: "action successes", value: 2 });
    expect(names()).toEqual([]);
  });
});
