import { describe, expect, test } from "vitest";
import { answer, apply, overrule, undo } from "../../module/engine";
import { addEffect, endScene, withdraw } from "../../module/games/actions";
import { place } from "../../module/games/pool/areas/actions/edit-map";
import { followTokens } from "../../module/games/pool/areas/actions/follow-tokens";
import { dissolve, loadMap, split } from "../../module/games/pool/areas/actions/reshape-map";
import { cardForTokenMoves, needsCard, placeAfterTokenMove } from "../../module/games/pool/areas/token-moves";
import { areas } from "../../module/games/rules";
import { faces, fightOnMap } from "./support";

const ROW = "Room - Hall - Stairs - Yard";
const FIRE = { name: "Fire", damage: 3 };
const COVER = { name: "In cover", modifiers: [{ target: "defense", value: 1 }], when: "inside" };
const SOAKED = { name: "Soaked", modifiers: [{ target: "actions", value: -1 }], until: "rounds", rounds: 1 };
// Everyone's Toughness is 2, so two successes Stun and three also wound (P14).
const [HARMLESS, STUNS, WOUNDS] = [faces(1, 3), faces(2, 3), faces(3, 3)];

/** A fight in which the Hall carries something. */
async function hallWith(contents, places, options) {
  const inn = await fightOnMap(ROW, places, options);
  await inn.setArea("Hall", contents);
  const { game, uuid } = inn;
  const system = (name) => game.system(uuid(name));
  const cards = (kind) => game.exchanges().filter(({ intent, state }) => intent.kind === kind && state !== "undone");
  return {
    ...inn,
    cards,
    hazards: () => cards("pool.hazard"),
    hurt: (name) => [system(name).stun.cause !== "none", system(name).wounds.value],
    effects: (name) => system(name).effects.map((effect) => effect.name),
    nextRound(dice = []) {
      game.faces = [...dice];
      return game.advance(inn.fight);
    },
  };
}

describe("A7 a hazard on entering", () => {
  test("strikes at the end of a move, and goes with its undo", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Room" });
    const card = await inn.move("Ada", "Hall", [...faces(1, 4), ...WOUNDS]);
    expect([inn.where("Ada"), inn.hurt("Ada")]).toEqual(["Hall", [true, 1]]);
    await inn.game.amend(undo, card);
    expect([inn.where("Ada"), inn.hurt("Ada"), inn.hazards()]).toEqual(["Room", [false, 0], []]);
  });

  test("is avoided by its save", async () => {
    const save = { skill: "Athletics", difficulty: 2 };
    const inn = await hallWith({ hazards: [{ ...FIRE, save }] }, { Ada: "Room" });
    await inn.move("Ada", "Hall", [...faces(1, 4), ...faces(2, 4)]);
    expect(inn.game.phrases(inn.hazards()[0])).toContain("Avoided");
  });

  test("on the way, lets the mover go on unless it Stuns them (P17)", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Room", Bo: "Room" });
    await inn.move("Bo", "Yard", [...faces(3, 4), ...HARMLESS]);
    await inn.move("Ada", "Yard", [...faces(3, 4), ...STUNS]);
    expect([inn.where("Bo"), inn.where("Ada")]).toEqual(["Yard", "Hall"]);
    expect(inn.game.phrases(inn.cards("area.goOn")[1])).toContain("Stopped in Hall");

    await inn.game.amend(overrule, inn.hazards()[1], { key: `toughness ${inn.uuid("Ada")}`, value: 3 });
    expect([inn.where("Ada"), inn.hurt("Ada")]).toEqual(["Yard", [false, 0]]);
  });

  test("on the way, is met in the order of the route, and the obstacle at its end is still offered", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Room" });
    await inn.setArea("Stairs", { hazards: [{ name: "Caltrops", damage: 1 }] });
    await inn.setLink("Stairs", "Yard", { test: { trait: "Finesse", difficulty: 1 } });
    await inn.move("Ada", "Yard", [...faces(2, 4), ...HARMLESS, 1]);
    expect(inn.hazards().map(({ intent }) => intent.args.name)).toEqual(["Fire", "Caltrops"]);
    expect(inn.game.standingOffers(inn.cards("area.goOn")[0])).toMatchObject([{ kind: "area.tackle" }]);
  });

  test("on the way, holds the move up while its results wait for Apply", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Room" }, { preferences: { autoApply: false } });
    await inn.move("Ada", "Yard", [...faces(3, 4), ...STUNS]);
    await inn.game.amend(apply, inn.hazards()[0]);
    await inn.game.amend(answer, inn.cards("area.goOn")[0], { key: "applied", value: "done" });
    expect([inn.where("Ada"), inn.hurt("Ada")]).toEqual(["Hall", [true, 0]]);
  });

  test("strikes whoever gets past an obstacle", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Room" });
    await inn.setLink("Room", "Hall", { test: { trait: "Finesse", difficulty: 1 } });
    await inn.overcome("Ada", "Room", "Hall", [...faces(1, 2), ...STUNS]);
    expect(inn.hurt("Ada")).toEqual([true, 0]);
  });

  test("strikes those whom the GM places on one card, but not those who are there already", async () => {
    const inn = await hallWith({ hazards: [FIRE] }, { Ada: "Hall" });
    inn.game.faces = [...STUNS];
    await inn.gm(place, { actors: ["Ada", "Bo", "Goon"].map(inn.uuid), area: inn.id("Hall") });
    expect(inn.hazards().map(({ intent }) => intent.args.targets)).toEqual([["Bo", "Goon"].map(inn.uuid)]);
  });

  test("a route avoids it at no extra cost, unless it is secret", () => {
    const links = ["ab", "bd", "ac", "cd"].map(([from, to]) => ({ from, to }));
    const routeWith = (hazard, foot = 1) => {
      const map = { areas: [{ id: "a" }, { id: "b", hazards: [hazard] }, { id: "c", cost: { foot } }, { id: "d" }] };
      return areas.route({ ...map, links }, "a", "d");
    };
    expect(routeWith(FIRE)).toEqual({ path: ["a", "c", "d"], cost: 2 });
    expect(routeWith(FIRE, 2).path).toEqual(["a", "b", "d"]);
    expect(routeWith({ ...FIRE, secret: true }).path).toEqual(["a", "b", "d"]);
  });
});

describe("A7 as a round ends", () => {
  const FUMES = { ...FIRE, when: "roundEnd" };

  test("one card is for all in the Area, and undoing the round takes it back", async () => {
    const inn = await hallWith({ hazards: [FUMES] }, { Ada: "Room", Bo: "Hall", Goon: "Hall", Boss: "Room" });
    await inn.move("Ada", "Hall", faces(1, 4));
    expect(inn.hazards()).toEqual([]);
    const round = await inn.nextRound(STUNS);
    expect(inn.hazards().map(({ intent }) => intent.args.targets)).toEqual([["Ada", "Bo", "Goon"].map(inn.uuid)]);
    expect(inn.hurt("Bo")).toEqual([true, 0]);
    await inn.game.amend(undo, round);
    expect([inn.hurt("Bo"), inn.hazards()]).toEqual([[false, 0], []]);
  });

  test("P18: a hazard spoils the quiet round that ends, and not the next", async () => {
    const inn = await hallWith({ hazards: [FUMES] }, { Ada: "Hall", Bo: "Room" });
    for (const name of ["Ada", "Bo"]) inn.game.edit(inn.uuid(name), { system: { stun: { cause: "physical" } } });
    await inn.nextRound(HARMLESS);
    expect([inn.hurt("Ada")[0], inn.hurt("Bo")[0]]).toEqual([true, false]);
    await inn.put("Ada", "Room");
    await inn.nextRound();
    expect(inn.hurt("Ada")[0]).toBe(false);
  });

  test("the dead, and those who have fled or surrendered, are passed over", async () => {
    const contents = { hazards: [FUMES], effects: [{ ...SOAKED, when: "roundEnd" }] };
    const inn = await hallWith(contents, { Ada: "Hall", Bo: "Hall", Goon: "Hall", Boss: "Hall" });
    inn.game.edit(inn.uuid("Boss"), { system: { wounds: { value: 4 }, mortal: { dead: true } } });
    await inn.game.submit(withdraw, { targets: [inn.uuid("Goon")], how: "surrendered" });
    await inn.game.submit(withdraw, { targets: [inn.uuid("Bo")], how: "fled" });
    await inn.nextRound(HARMLESS);
    expect(inn.hazards()[0].intent.args.targets).toEqual([inn.uuid("Ada")]);
    expect(["Ada", "Bo", "Goon", "Boss"].flatMap(inn.effects)).toEqual(["Soaked"]);
  });

  test("G2: an effect for 1 round lasts through the next", async () => {
    const inn = await hallWith({ effects: [{ ...SOAKED, when: "roundEnd" }] }, { Ada: "Hall" });
    await inn.nextRound();
    await inn.put("Ada", "Room");
    expect(inn.effects("Ada")).toEqual(["Soaked"]);
    await inn.nextRound();
    expect(inn.effects("Ada")).toEqual([]);
  });
});

describe("A7 effects", () => {
  test("one on entering stays with whoever passes through, and one for those inside does not", async () => {
    const inn = await hallWith({ effects: [COVER, { ...SOAKED, when: "enter" }] }, { Ada: "Room" });
    await inn.move("Ada", "Stairs", faces(2, 4));
    expect(inn.effects("Ada")).toEqual(["Soaked"]);
  });

  test("one for those inside comes and goes with them, and with the GM's edits", async () => {
    const inn = await hallWith({ effects: [COVER] }, { Ada: "Hall", Bo: "Room" });
    await inn.move("Bo", "Hall", faces(1, 4));
    expect([inn.effects("Ada"), inn.effects("Bo")]).toEqual([["In cover"], ["In cover"]]);
    const leaving = await inn.move("Ada", "Room", faces(1, 4));
    expect(inn.effects("Ada")).toEqual([]);
    await inn.game.amend(undo, leaving);
    expect(inn.effects("Ada")).toEqual(["In cover"]);
    await inn.setArea("Hall", { effects: [] });
    expect([inn.effects("Ada"), inn.effects("Bo")]).toEqual([[], []]);
  });

  test("the same effect from elsewhere counts once, outlasts the Area, and gives way to it when it ends", async () => {
    const inn = await hallWith({ effects: [COVER] }, { Ada: "Hall", Bo: "Hall" });
    const effect = { name: COVER.name, modifiers: COVER.modifiers, until: "rounds", rounds: 0 };
    await inn.game.submit(addEffect, { targets: ["Ada", "Bo"].map(inn.uuid), effect });
    await inn.put("Bo", "Room");
    expect([inn.effects("Ada"), inn.effects("Bo")]).toEqual([["In cover"], ["In cover"]]);
    await inn.nextRound();
    expect([inn.effects("Ada"), inn.effects("Bo")]).toEqual([["In cover"], []]);
    await inn.gm(endScene);
    expect(inn.effects("Ada")).toEqual([]);
  });

  test("setting up hurts nobody, and the first round gives only what is for those inside", async () => {
    const contents = { effects: [COVER, { ...SOAKED, when: "both" }], hazards: [{ ...FIRE, when: "both" }] };
    const inn = await hallWith(contents, { Bo: "Room" });
    await inn.game.amend(undo, inn.cards("fight.advance")[0], { withLater: true });
    await inn.put("Ada", "Hall");
    await inn.move("Bo", "Stairs", faces(2, 4));
    expect([inn.effects("Ada"), inn.where("Bo")]).toEqual([[], "Stairs"]);
    await inn.nextRound();
    expect([inn.effects("Ada"), inn.effects("Bo"), inn.hazards()]).toEqual([["In cover"], [], []]);
  });
});

describe("A7 as the map changes", () => {
  test("A6: a split carries what both ends do, and stepping in or being moved out is entering", async () => {
    const inn = await hallWith({ hazards: [FIRE], effects: [COVER] }, { Ada: "Hall" });
    await inn.setArea("Room", { hazards: [FIRE] });
    inn.game.faces = [...HARMLESS, ...STUNS];
    await inn.gm(split, { link: inn.link("Room", "Hall").id, name: "Doorway", actors: [inn.uuid("Ada")] });
    expect([inn.hazards().length, inn.effects("Ada")]).toEqual([1, []]);
    await inn.gm(dissolve, { area: inn.id("Doorway"), places: [{ actor: inn.uuid("Ada"), area: inn.id("Hall") }] });
    expect([inn.hurt("Ada"), inn.effects("Ada")]).toEqual([[true, 0], ["In cover"]]);
  });

  test("a saved map keeps them, and loading it is not entering", async () => {
    const saved = (await hallWith({ hazards: [{ ...FIRE, secret: true }], effects: [COVER] })).map();
    const inn = await hallWith({});
    await inn.gm(loadMap, { name: "Inn", map: saved, places: [{ actor: inn.uuid("Ada"), area: inn.id("Hall") }] });
    expect([inn.map().areas, inn.effects("Ada"), inn.hazards()]).toEqual([saved.areas, ["In cover"], []]);
  });

  test.each([
    [{ hazards: [{ ...FIRE, damage: 0 }] }, /hazards\.damage .*from 1 to 99/],
    [{ hazards: [{ ...FIRE, name: " " }] }, /Hall: hazard\.name/],
    [{ hazards: [{ ...FIRE, when: "inside" }] }, /hazards\.when/],
    [{ hazards: [{ ...FIRE, save: { attribute: "luck" } }] }, /Hall: .*luck/],
    [{ hazards: [{ ...FIRE, save: { difficulty: 2 } }] }, /Hall: .*skill/],
    [{ effects: [{ ...COVER, modifiers: [{ target: "skill" }] }] }, /Hall: .*names none/],
    [{ effects: Array(6).fill(COVER) }, /effects .*5/],
  ])("%j is refused", async (contents, message) => {
    await expect(hallWith(contents)).rejects.toThrow(message);
  });
});

describe("A7 secrets", () => {
  const PIT = { name: "Pit trap", damage: 3, secret: true };
  const isSecret = (inn) => inn.map().areas[1].hazards[0].secret;
  const allSeenBy = (inn, user) =>
    inn.game
      .exchanges()
      .map((each) => inn.seenBy(user, each))
      .join();

  test("a secret hazard is known once it strikes someone whom the players can see, until that is undone", async () => {
    const inn = await hallWith({ hazards: [PIT] }, { Ada: "Room", Goon: "Room" });
    inn.hide("Goon");
    await inn.move("Goon", "Yard", [...faces(3, 4), ...HARMLESS]);
    expect(isSecret(inn)).toBe(true);
    expect(allSeenBy(inn, "ann")).not.toMatch(/Pit trap|Goon/);
    const card = await inn.move("Ada", "Hall", [...faces(1, 4), ...HARMLESS]);
    expect(isSecret(inn)).toBe(false);
    await inn.game.amend(undo, card);
    expect(isSecret(inn)).toBe(true);
  });

  test("no card names a hidden Area or its hazard to a player", async () => {
    const inn = await hallWith({ hidden: true, hazards: [{ ...PIT, when: "both" }] }, { Goon: "Room" });
    await inn.move("Goon", "Stairs", [...faces(2, 4), ...STUNS]);
    await inn.nextRound(HARMLESS);
    expect([inn.hazards().length, isSecret(inn)]).toEqual([2, true]);
    expect(allSeenBy(inn, "ann")).not.toMatch(/Pit trap|Hall/);
    expect(inn.seenBy("gm", inn.cards("area.move")[0])).toContain("Pit trap");
  });
});

describe("A7 a token that is dragged", () => {
  async function tiedInn() {
    const inn = await hallWith({ region: "East", hazards: [FIRE], effects: [COVER] });
    await inn.setArea("Room", { region: "West" });
    const fighter = () => inn.game.fighter(inn.uuid("Ada"));
    const fight = () => inn.game.get(inn.fight);
    /** Does what the referee does after any write, and gives the card if there is one. */
    async function settle() {
      const card = needsCard(fight(), fighter())
        ? await inn.game.submit(followTokens, cardForTokenMoves(fight(), [fighter()]).args)
        : undefined;
      inn.game.edit(fighter().uuid, { system: { place: placeAfterTokenMove(inn.map(), fighter()) } });
      return card;
    }
    function drag(regions, dice = []) {
      inn.game.faces = [...dice];
      inn.token("Ada", regions);
      return settle();
    }
    return { ...inn, settle, drag };
  }

  test("enters once, and not again as it follows an undo or a move", async () => {
    const inn = await tiedInn();
    expect(await inn.drag(["West"])).toBeUndefined();
    const card = await inn.drag(["East"], STUNS);
    expect([inn.hurt("Ada"), inn.effects("Ada"), await inn.settle()]).toEqual([[true, 0], ["In cover"], undefined]);

    await inn.game.amend(undo, card);
    expect([inn.where("Ada"), inn.location("Ada").tokenElsewhere, inn.hurt("Ada")]).toEqual(["Room", true, [false, 0]]);
    expect(await inn.drag(["West"])).toBeUndefined();
    await inn.move("Ada", "Hall", [...faces(1, 4), ...HARMLESS]);
    expect([await inn.drag(["East"]), inn.hazards().length]).toEqual([undefined, 1]);
  });

  test.each([[[]], [["West", "East"]]])("to and from the Regions %j, is not struck again by an undo", async (none) => {
    const inn = await tiedInn();
    await inn.drag(["East"], HARMLESS);
    const leaving = await inn.drag(none);
    expect(inn.effects("Ada")).toEqual([]);
    await inn.game.amend(undo, leaving);
    expect([await inn.settle(), inn.where("Ada"), inn.effects("Ada")]).toEqual([undefined, "Hall", ["In cover"]]);

    await inn.drag(["East"]);
    await inn.drag(none);
    await inn.game.amend(undo, await inn.drag(["East"], STUNS));
    expect([await inn.settle(), inn.hurt("Ada")]).toEqual([undefined, [false, 0]]);
  });
});
