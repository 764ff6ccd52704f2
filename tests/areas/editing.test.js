import { describe, expect, test } from "vitest";
import { group, undo } from "../../module/engine";
import { addArea, addLink, removeLink, setVisibility, typeMap } from "../../module/games/pool/areas/actions/edit-map";
import { dissolve, loadMap, removeArea, split } from "../../module/games/pool/areas/actions/reshape-map";
import { mapPageFields } from "../../module/games/pool/schema/map";
import { faces, fightOnMap } from "./support";

const names = (inn) => inn.map().areas.map(({ name }) => name);
const snapshot = ({ game }) => structuredClone([...game.entities.values()]);

describe("A1 the map", () => {
  test("typed lines add to it, and a bad line is named and changes nothing", async () => {
    const inn = await fightOnMap("Room - Hall");
    await inn.gm(typeMap, { typed: "hall → Stairs\n\nSTAIRS -- Yard" });
    expect(names(inn)).toEqual(["Room", "Hall", "Stairs", "Yard"]);
    await expect(inn.gm(typeMap, { typed: "Attic\nCellar - " })).rejects.toThrow("Line 2");
    await expect(inn.gm(typeMap, { typed: "Room - Hall" })).rejects.toThrow("on the map already");
    expect(names(inn)).toHaveLength(4);
  });

  test("only the GM edits it, and players see nothing of the edits", async () => {
    const inn = await fightOnMap("Room - Hall");
    await expect(inn.gm(addArea, { name: "Attic" }, { as: "ann" })).rejects.toThrow("Only a GM");
    expect(inn.game.view(await inn.gm(addArea, { name: "Attic" }), "ann").title).toBeNull();
  });

  test("K19: undoing an Area also removes a link to it whose own card was deleted", async () => {
    const inn = await fightOnMap("Room - Hall");
    const before = structuredClone(inn.map());
    const added = await inn.gm(addArea, { name: "Attic" });
    const linked = await inn.gm(addLink, { from: inn.id("Room"), to: inn.id("Attic") });
    await inn.game.discard(linked);
    await inn.game.amend(undo, added);
    expect(inn.map()).toEqual(before);
  });

  test("a bad value is refused by name", async () => {
    const inn = await fightOnMap("Room - Hall");
    await expect(inn.setArea("Room", { cost: { foot: 0 } })).rejects.toThrow("The cost to enter");
    await expect(inn.setArea("Room", { name: " " })).rejects.toThrow("The name");
    await expect(inn.gm(addLink, { from: inn.id("Room"), to: inn.id("Room") })).rejects.toThrow("itself");
  });

  test("500 Areas and 5,000 links work, and one more of either is refused", async () => {
    const lines = Array.from(
      { length: 5000 },
      (_, n) => `A${n % 500} - A${((n % 500) + 1 + Math.floor(n / 500)) % 500}`,
    );
    const inn = await fightOnMap(lines.join("\n"), { Ada: "A0", Goon: "A250" });
    // Each link spans at most ten, so 250 is 25 links away.
    expect(inn.distance("Ada", "Goon").range).toBe(26);
    await inn.move("Ada", "A30", faces(3, 4));
    expect(inn.where("Ada")).toBe("A30");
    await expect(inn.gm(addArea, { name: "More" })).rejects.toThrow("at most 500");
    await expect(inn.gm(addLink, { from: inn.id("A0"), to: inn.id("A99") })).rejects.toThrow(/at most 5,?000/);
  });

  test("deleting an occupied Area moves its occupants, and undo restores everything", async () => {
    const inn = await fightOnMap("Room - Hall - Yard\nIsland", { Ada: "Hall", Bo: "Hall", Goon: "Island" });
    const before = snapshot(inn);
    const places = [{ actor: inn.uuid("Bo"), area: inn.id("Yard") }];
    const card = await inn.gm(removeArea, { area: inn.id("Hall"), places });
    expect([inn.where("Ada"), inn.where("Bo")]).toEqual(["Room", "Yard"]);
    await inn.game.amend(undo, card, { also: [] });
    expect(snapshot(inn)).toEqual(before);
    await inn.gm(removeArea, { area: inn.id("Island") });
    expect(inn.where("Goon")).toBe("Room");
  });

  test("a new link does not inherit the blockers of a deleted one", async () => {
    const inn = await fightOnMap("Room - Hall", { Ada: "Room", Goon: "Hall" });
    await inn.block("Ada", "Room", "Hall");
    await inn.gm(removeLink, { link: inn.link("Room", "Hall").id });
    await inn.gm(addLink, { from: inn.id("Room"), to: inn.id("Hall") });
    await inn.move("Goon", "Room", faces(1, 4));
    expect(inn.where("Goon")).toBe("Room");
  });

  test("a saved map replaces the fight's, with its pins and starting places", async () => {
    const saved = await fightOnMap("Deck - Hold");
    const page = { format: 1, map: { ...saved.map(), pins: [{ area: saved.id("Deck"), x: 40, y: -7 }] } };
    group(mapPageFields).check(page, "system");
    const inn = await fightOnMap("Room - Hall - Yard", { Ada: "Room", Bo: "Hall" });
    const before = snapshot(inn);
    const places = [{ actor: inn.uuid("Ada"), area: saved.id("Hold") }];
    const card = await inn.gm(loadMap, { name: "Ship", map: page.map, places });
    expect(inn.map()).toEqual(page.map);
    expect([inn.where("Ada"), inn.where("Bo")]).toEqual(["Hold", undefined]);
    await inn.game.amend(undo, card, { also: [] });
    expect(snapshot(inn)).toEqual(before);
    await expect(inn.gm(loadMap, { name: "Blank", map: { areas: [] } })).rejects.toThrow("no Areas");
  });
});

describe("A5 range", () => {
  test("it counts both ends, and says which Areas", async () => {
    const inn = await fightOnMap("Room - Hall - Yard", { Ada: "Room", Bo: "Room", Goon: "Yard" });
    await inn.setArea("Hall", { cost: { foot: 5 } });
    const why = "Areas on the line of sight: Room, Hall, Yard";
    expect(inn.distance("Ada", "Goon")).toEqual({ known: true, sameArea: false, range: 3, why });
    expect(inn.distance("Ada", "Bo")).toMatchObject({ sameArea: true, range: 1 });
    expect(inn.distance("Ada", "Boss")).toEqual({ known: false, why: "Boss is not on the Area map." });
  });

  test("the visibility of the fight, or of an Area on the line, limits it", async () => {
    const inn = await fightOnMap("Room - Hall - Yard", { Ada: "Room", Boss: "Hall", Goon: "Yard" });
    await inn.gm(setVisibility, { visibility: 1 });
    expect(inn.distance("Ada", "Boss").range).toBe(2);
    expect(inn.distance("Ada", "Goon")).toMatchObject({ range: null, why: expect.stringContaining("visibility") });
    await inn.setArea("Hall", { visibility: 0 });
    expect(inn.distance("Ada", "Boss").range).toBeNull();
  });

  test("K10: a hidden Area counts, but is not named", async () => {
    const inn = await fightOnMap("Room - Gallery - Yard", { Ada: "Room", Goon: "Yard", Boss: "Gallery" });
    await inn.setArea("Gallery", { hidden: true });
    expect(inn.distance("Goon", "Ada").range).toBe(3);
    expect(inn.distance("Goon", "Ada").why).not.toContain("Gallery");
    await inn.gm(setVisibility, { visibility: 0 });
    expect(inn.distance("Ada", "Boss").why).not.toContain("Gallery");
  });
});

test("K10: range says nothing of where a hidden combatant stands", async () => {
  const inn = await fightOnMap("Room - Hall - Yard", { Ada: "Room", Goon: "Yard" });
  inn.hide("Goon");
  expect(inn.distance("Goon", "Ada")).toMatchObject({ range: 3, why: expect.not.stringContaining("Yard") });
  await inn.gm(setVisibility, { visibility: 0 });
  expect(inn.distance("Goon", "Ada")).toMatchObject({ range: null, why: expect.not.stringContaining("Yard") });
});

describe("A6 Areas change", () => {
  const doorway = (inn, more) => inn.gm(split, { link: inn.link("Room", "Hall").id, name: "Doorway", ...more });

  test("a shot from the hallway is 2, then 3 across the doorway, then 2 again", async () => {
    const inn = await fightOnMap("Room - Hall", { Ada: "Room", Bo: "Room", Boss: "Hall", Goon: "Hall" });
    expect(inn.distance("Boss", "Bo").range).toBe(2);
    await doorway(inn, { actors: [inn.uuid("Ada"), inn.uuid("Goon")] });
    expect(inn.distance("Boss", "Bo").range).toBe(3);
    expect([inn.distance("Ada", "Goon").sameArea, inn.distance("Ada", "Bo").sameArea]).toEqual([true, false]);
    await inn.gm(dissolve, { area: inn.id("Doorway"), places: [{ actor: inn.uuid("Goon"), area: inn.id("Hall") }] });
    expect(inn.distance("Boss", "Bo").range).toBe(2);
    expect([inn.where("Ada"), inn.where("Goon")]).toEqual(["Room", "Hall"]);
  });

  test("the obstacle stays on the side that the GM picks", async () => {
    const inn = await fightOnMap("Room - Hall");
    await inn.setLink("Room", "Hall", { extraCost: 2 });
    await doorway(inn, { obstacleSide: inn.id("Hall") });
    expect([inn.link("Room", "Doorway").extraCost, inn.link("Doorway", "Hall").extraCost]).toEqual([0, 2]);
  });

  test("each is one step, undone whole even after an Area has been dragged", async () => {
    const inn = await fightOnMap("Room - Hall", { Ada: "Room" });
    const pins = [{ area: inn.id("Room"), x: 5, y: 5 }];
    const { areas, links } = inn.map();
    const made = await doorway(inn, { actors: [inn.uuid("Ada")] });
    const gone = await inn.gm(dissolve, { area: inn.id("Doorway") });
    inn.game.edit(inn.fight, { system: { map: { pins } } });
    await inn.game.amend(undo, gone, { also: [] });
    expect(inn.where("Ada")).toBe("Doorway");
    await inn.game.amend(undo, made, { also: [] });
    expect([inn.where("Ada"), inn.map()]).toEqual(["Room", { areas, links, pins, visibility: null }]);
  });

  test("blockers go on guarding their Area, from inside the doorway or behind it", async () => {
    const inn = await fightOnMap("Room - Hall", { Ada: "Room", Bo: "Room", Goon: "Hall" });
    for (const name of ["Ada", "Bo"]) await inn.block(name, "Room", "Hall");
    await doorway(inn, { actors: [inn.uuid("Ada"), inn.uuid("Goon")], obstacleSide: inn.id("Hall") });
    await expect(inn.move("Goon", "Room", [])).rejects.toThrow("Blocking the way to Room: Ada, Bo.");
    await inn.gm(dissolve, { area: inn.id("Doorway"), places: [{ actor: inn.uuid("Goon"), area: inn.id("Hall") }] });
    await expect(inn.move("Goon", "Room", [])).rejects.toThrow("Blocking the way to Room: Bo.");
  });

  test("K10: an Area split off beside a hidden one is hidden too", async () => {
    const inn = await fightOnMap("Room - Hall");
    await inn.setArea("Hall", { hidden: true });
    expect(inn.game.view(await doorway(inn), "ann").title).toBeNull();
    expect(inn.map().areas.at(-1).hidden).toBe(true);
  });
});

describe("Regions", () => {
  async function battleMap() {
    const inn = await fightOnMap("Room - Hall - Roof", { Goon: "Hall" });
    await inn.setArea("Room", { region: "room" });
    await inn.setArea("Hall", { region: "hall" });
    return inn;
  }

  test("a token in a tied Region is in its Area, whatever other Regions it is in", async () => {
    const inn = await battleMap();
    inn.token("Ada", ["lamplight", "room"]);
    expect(inn.distance("Ada", "Goon").range).toBe(2);
    inn.token("Ada", ["hall"]);
    expect(inn.distance("Ada", "Goon").sameArea).toBe(true);
  });

  test("a token in none, or in several, gives no range and says why", async () => {
    const inn = await battleMap();
    inn.token("Ada", ["room"]);
    await inn.put("Ada", "Room");
    inn.token("Ada", []);
    expect(inn.distance("Ada", "Goon")).toEqual({ known: false, why: expect.stringContaining("in no Region") });
    inn.token("Ada", ["room", "hall"]);
    expect(inn.distance("Goon", "Ada")).toEqual({ known: false, why: expect.stringContaining("several Areas") });
    await inn.put("Ada", "Hall");
    expect(inn.location("Ada")).toMatchObject({ area: { name: "Hall" }, tokenElsewhere: false });
  });

  test("after a move they are in the new Area, until their token changes Region", async () => {
    const inn = await battleMap();
    inn.token("Ada", ["room"]);
    await inn.move("Ada", "Hall", faces(1, 4));
    expect(inn.location("Ada")).toMatchObject({ area: { name: "Hall" }, tokenElsewhere: true });
    await inn.put("Ada", "Roof");
    expect(inn.where("Ada")).toBe("Roof");
    inn.token("Ada", ["hall"]);
    expect(inn.where("Ada")).toBe("Hall");
  });
});
