import { describe, expect, test } from "vitest";
import { overrule, undo } from "../../module/engine";
import { block } from "../../module/games/pool/areas/actions/block";
import { move } from "../../module/games/pool/areas/actions/move";
import { chanceToForce, overcomeObstacle } from "../../module/games/pool/areas/actions/overcome-obstacle";
import { obstacleOn, positionOf } from "../../module/games/pool/areas/position";
import { faces, fightOnMap } from "./support";

const ROW = "Room - Hall - Stairs - Yard";
const lineOf = (card, type) => card.lines.find((line) => line.type === type);

describe("A2 moving", () => {
  test.each([
    [0, "Room"],
    [1, "Hall"],
    [2, "Stairs"],
    [3, "Yard"],
    [4, "Yard"],
  ])("%i successes reach %s", async (successes, area) => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.move("Ada", "Yard", faces(successes, 4));
    expect(inn.where("Ada")).toBe(area);
  });

  test("the card gives the cost, the exact chance and how far they got", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    const card = await inn.move("Ada", "Stairs", faces(1, 4));
    expect(inn.game.phrases(card)).toEqual(["Gets as far as Hall", "Short of Stairs."]);
    expect(lineOf(card, "dice").against.value).toBe(2);
    // Four dice fall short with no success, or with exactly one 4 or 5.
    expect(lineOf(card, "odds").chance).toBeCloseTo(1 - 0.5 ** 4 - 4 * (1 / 3) * 0.5 ** 3, 12);
  });

  test("it is an action, with one movement roll a round", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.move("Ada", "Hall", faces(1, 3), { actions: 2 });
    await expect(inn.move("Ada", "Stairs", faces(1, 3))).rejects.toThrow("Ada has made this round’s movement roll");
    await inn.game.advance(inn.fight);
    await inn.move("Ada", "Stairs", faces(1, 4));
    expect(inn.where("Ada")).toBe("Stairs");
  });

  test("P4: a mover always has a die", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.move("Ada", "Hall", [4], { bonus: -9 });
    expect(inn.where("Ada")).toBe("Hall");
  });

  test("P16, P17: a Stunned or grappled character cannot move unless the GM overrules it", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room", Bo: "Room", Goon: "Room" });
    inn.game.edit(inn.uuid("Ada"), { system: { stun: { cause: "physical" } } });
    inn.game.edit(inn.uuid("Bo"), { system: { heldBy: inn.uuid("Goon") } });
    await expect(inn.move("Ada", "Hall", faces(1, 3))).rejects.toThrow("Stunned");
    await expect(inn.move("Bo", "Hall", faces(1, 4))).rejects.toThrow("held");
    await inn.move("Ada", "Hall", faces(1, 3), {}, { as: "gm", force: true });
    expect(inn.where("Ada")).toBe("Hall");
  });

  test("P16: a hold ends when the holder leaves", async () => {
    const inn = await fightOnMap(ROW, { Bo: "Room", Goon: "Room" });
    inn.game.edit(inn.uuid("Bo"), { system: { heldBy: inn.uuid("Goon") } });
    await inn.move("Goon", "Hall", faces(1, 4));
    expect(inn.game.system(inn.uuid("Bo")).heldBy).toBe("");
  });

  test("P6: the complications of the Area that they start in cost dice", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    const complications = [
      { name: "Ice", movement: true, melee: false, ranged: false },
      { name: "Smoke", movement: false, melee: false, ranged: true },
    ];
    await inn.setArea("Room", { complications });
    const { pool } = lineOf(await inn.move("Ada", "Hall", faces(1, 3)), "dice");
    expect(pool.value).toBe(3);
    expect(inn.game.localize(pool.parts.at(-1).label)).toBe("Ice (Room)");
  });

  test("a move is refused with its reason when there is no route, no such Area or no starting Area", async () => {
    const inn = await fightOnMap(`${ROW}\nIsland`, { Ada: "Room" });
    await expect(inn.move("Ada", "Island", [])).rejects.toThrow("There is no route from Room to Island.");
    await expect(inn.move("Ada", "Hall", [], { to: "attic" })).rejects.toThrow("The map has no Area “attic”.");
    await expect(inn.move("Ada", "Room", [])).rejects.toThrow("Ada is already in Room.");
    await expect(inn.move("Bo", "Hall", [])).rejects.toThrow("Bo is not on the Area map.");
  });

  test("K6, K11: only an owner moves them, and only by the route that was shown", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await expect(inn.move("Ada", "Hall", [], {}, { as: "ben" })).rejects.toThrow("You do not own Ada.");
    const path = ["Room", "Yard"].map(inn.id);
    await expect(inn.move("Ada", "Yard", [], { path })).rejects.toThrow("The way has changed");
  });

  test("overruling a number redoes the move from its start, and undo allows another roll", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    const card = await inn.move("Ada", "Yard", faces(1, 4));
    await inn.game.amend(overrule, card, { key: "action successes", value: 2 });
    expect(inn.where("Ada")).toBe("Stairs");
    await inn.game.amend(overrule, card, { key: "cost", value: 2 });
    expect(inn.where("Ada")).toBe("Yard");
    await inn.game.amend(undo, card, { also: [] });
    expect(inn.where("Ada")).toBe("Room");
    await inn.move("Ada", "Hall", faces(1, 4));
    expect(inn.where("Ada")).toBe("Hall");
  });
});

describe("A3 hard going", () => {
  test.each([
    ["foot", "Oil"],
    ["flight", "More oil"],
  ])("two oily Areas and 3 successes, by %s, reach %s", async (mode, area) => {
    const inn = await fightOnMap("Door - Oil - More oil", { Ada: "Door" });
    for (const name of ["Oil", "More oil"]) await inn.setArea(name, { cost: { foot: 2 } });
    await inn.move("Ada", "More oil", faces(3, 4), { mode });
    expect(inn.where("Ada")).toBe(area);
  });

  test("the cheapest route is taken, not the shortest", async () => {
    const inn = await fightOnMap("Gate - Bog - Keep\nGate - Road - Bridge - Keep", { Ada: "Gate" });
    await inn.setArea("Bog", { cost: { foot: 3 } });
    await inn.move("Ada", "Keep", faces(2, 4));
    expect(inn.where("Ada")).toBe("Bridge");
  });
});

describe("A4 obstacles", () => {
  const finesse = { trait: "Finesse", difficulty: 2 };

  test("a wall takes more successes", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room", Bo: "Room" });
    await inn.setLink("Room", "Hall", { extraCost: 2 });
    await inn.move("Ada", "Hall", faces(2, 4));
    await inn.move("Bo", "Hall", faces(3, 4));
    expect([inn.where("Ada"), inn.where("Bo")]).toEqual(["Room", "Hall"]);
  });

  test("a move stops at a test, which is its own action and carries them through", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.setLink("Hall", "Stairs", { test: { trait: "Athletics", difficulty: 2 } });
    const card = await inn.move("Ada", "Yard", faces(3, 3), { actions: 2 });
    expect(inn.where("Ada")).toBe("Hall");
    inn.game.faces = faces(2, 3);
    await inn.game.submit(overcomeObstacle, lineOf(card, "offer").args, { as: "ann" });
    expect(inn.where("Ada")).toBe("Stairs");
  });

  test("a failed test leaves them where they were", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.setLink("Room", "Hall", { test: finesse });
    await expect(inn.move("Ada", "Hall", [])).rejects.toThrow("takes Finesse at difficulty 2");
    expect(inn.game.phrases(await inn.overcome("Ada", "Room", "Hall", [4, 1]))).toEqual([
      "No way through",
      "Still in Room",
    ]);
    expect(inn.where("Ada")).toBe("Room");
  });

  test("a shut link stops movement and sight until its test opens it", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room", Goon: "Hall" });
    await inn.setLink("Room", "Hall", { shut: true, opens: { trait: "Might", difficulty: 1 } });
    expect(inn.distance("Ada", "Goon")).toMatchObject({
      range: null,
      why: expect.stringContaining("no line of sight"),
    });
    await expect(inn.move("Ada", "Hall", [])).rejects.toThrow("is shut");
    await inn.overcome("Ada", "Room", "Hall", [4, 1]);
    expect([inn.where("Ada"), inn.distance("Ada", "Goon").range]).toEqual(["Room", 2]);
  });

  test("a shut link with no test cannot be rolled against, but the GM can overrule it", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.setLink("Room", "Hall", { shut: true });
    await expect(inn.overcome("Ada", "Room", "Hall", [])).rejects.toThrow("only the GM can open it");
    await inn.move("Ada", "Stairs", faces(2, 4), {}, { as: "gm", force: true });
    expect(inn.where("Ada")).toBe("Stairs");
  });

  test("only a link of their own Area can be overcome or blocked", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room" });
    await inn.setLink("Hall", "Stairs", { test: finesse });
    await expect(inn.overcome("Ada", "Hall", "Stairs", [])).rejects.toThrow("does not lead out");
    await expect(inn.block("Ada", "Hall", "Stairs")).rejects.toThrow("does not lead out");
  });
});

describe("A4 blocking", () => {
  async function withBlockers() {
    const inn = await fightOnMap(ROW, { Ada: "Room", Bo: "Room", Goon: "Hall", Boss: "Hall" });
    for (const name of ["Ada", "Bo"]) await inn.block(name, "Room", "Hall");
    return inn;
  }

  test("a foe must beat the best blocker, whose roll stands for the round", async () => {
    const inn = await withBlockers();
    await expect(inn.move("Goon", "Room", [])).rejects.toThrow("Blocking the way to Room: Ada, Bo.");
    await inn.overcome("Goon", "Hall", "Room", [...faces(2, 3), ...faces(1, 3), ...faces(2, 3)]);
    expect(inn.where("Goon")).toBe("Hall");
    await inn.overcome("Boss", "Hall", "Room", faces(3, 3));
    expect(inn.where("Boss")).toBe("Room");
    await inn.game.advance(inn.fight);
    await inn.overcome("Goon", "Hall", "Room", [...faces(1, 3), ...faces(0, 6)]);
    expect(inn.where("Goon")).toBe("Room");
  });

  test("it costs no action, stops no friend, and ends when the blocker leaves", async () => {
    const inn = await withBlockers();
    await inn.move("Ada", "Hall", faces(1, 4));
    await inn.game.submit(block, { actor: inn.uuid("Bo"), link: "" }, { as: "ben" });
    await inn.move("Goon", "Room", faces(1, 4));
    expect([inn.where("Ada"), inn.where("Goon")]).toEqual(["Hall", "Room"]);
  });

  test("an ally whom no player owns is on the players' side", async () => {
    const inn = await withBlockers();
    inn.game.edit(inn.game.fighter(inn.uuid("Boss")).uuid, { friendly: true });
    await inn.move("Boss", "Room", faces(1, 4));
    expect(inn.where("Boss")).toBe("Room");
  });

  test("wounds and Stun cost a blocker dice, and one who is out blocks nobody", async () => {
    const inn = await withBlockers();
    inn.game.edit(inn.uuid("Ada"), { system: { wounds: { value: 1 }, stun: { cause: "physical" } } });
    inn.game.edit(inn.uuid("Bo"), { system: { wounds: { value: 4 } } });
    const card = await inn.overcome("Goon", "Hall", "Room", [...faces(1, 3), 1]);
    expect(card.lines.filter(({ type }) => type === "dice").map(({ pool }) => pool.value)).toEqual([3, 1]);
    expect(inn.where("Goon")).toBe("Room");
  });

  test("beating the blockers of a link with a test leaves the test", async () => {
    const inn = await withBlockers();
    await inn.setLink("Room", "Hall", { test: { trait: "Finesse", difficulty: 1 } });
    await inn.overcome("Goon", "Hall", "Room", [...faces(1, 2), ...faces(0, 6)], { actions: 2 });
    expect(inn.where("Goon")).toBe("Hall");
    await inn.overcome("Goon", "Hall", "Room", [4]);
    expect(inn.where("Goon")).toBe("Room");
  });

  test("the chance to force past two blockers matches a count of every roll", async () => {
    const inn = await withBlockers();
    const worth = [0, 0, 0, 1, 1, 2];
    const sums = worth.flatMap((a) => worth.flatMap((b) => worth.map((c) => a + b + c)));
    const wins = sums.reduce((sum, own) => sum + sums.filter((other) => other < own).length ** 2, 0);
    const world = inn.game.reader();
    const position = positionOf(world, world.character(inn.uuid("Goon"), "pool"), true);
    const obstacle = obstacleOn(position, inn.link("Hall", "Room"));
    expect(chanceToForce(world, position, obstacle, 3)).toBeCloseTo(wins / 216 ** 3, 12);
  });
});

describe("P10 moving in a clash", () => {
  async function withHeldMove() {
    const rulings = { pool: { roundsStartAsClash: true } };
    const inn = await fightOnMap(ROW, { Ada: "Room", Goon: "Stairs" }, { rulings });
    const card = await inn.move("Ada", "Yard", faces(3, 4));
    expect([card.state, inn.where("Ada")]).toEqual(["held", "Room"]);
    return { inn, card, land: () => inn.gm({ kind: "pool.land" }, { round: 1, how: "all" }, { force: true }) };
  }

  test("a held move stops where the way has since been blocked", async () => {
    const { inn, card, land } = await withHeldMove();
    await inn.block("Goon", "Stairs", "Hall");
    await land();
    expect(inn.where("Ada")).toBe("Hall");
    expect(inn.game.phrases(card)).toContain("The way was cut off first (P10).");
  });

  test("it is lost if the mover has been put elsewhere", async () => {
    const { inn, card, land } = await withHeldMove();
    await inn.put("Ada", "Stairs");
    await land();
    expect(inn.where("Ada")).toBe("Stairs");
    expect(inn.game.phrases(card)).toContain("Ada is no longer where the action began.");
  });
});

describe("K10 secrets", () => {
  test("a player's route never uses a hidden Area, and moving to one is refused as if it did not exist", async () => {
    const inn = await fightOnMap("Room - Tunnel - Yard\nRoom - Hall - Stairs - Yard", { Ada: "Room" });
    await inn.setArea("Tunnel", { hidden: true });
    await expect(inn.move("Ada", "Tunnel", [])).rejects.toThrow(`The map has no Area “${inn.id("Tunnel")}”.`);
    await inn.move("Ada", "Yard", faces(2, 4));
    expect(inn.where("Ada")).toBe("Stairs");
  });

  test("a foe's move through or into a hidden Area names it to the GM alone", async () => {
    const inn = await fightOnMap("Room - Tunnel - Yard", { Goon: "Room", Boss: "Room" });
    await inn.setArea("Tunnel", { hidden: true });
    await inn.setLink("Room", "Tunnel", { name: "Trapdoor", extraCost: 1 });
    for (const card of [await inn.move("Goon", "Yard", faces(3, 4)), await inn.move("Boss", "Tunnel", faces(2, 4))]) {
      expect(inn.seenBy("gm", card)).toContain("Tunnel");
      expect(inn.seenBy("ann", card)).not.toMatch(/Tunnel|Trapdoor/);
    }
  });

  test("a player's character can leave a hidden Area without learning its name", async () => {
    const inn = await fightOnMap("Pit - Yard", { Ada: "Pit" });
    await inn.setArea("Pit", { hidden: true });
    await inn.setLink("Pit", "Yard", { name: "Trapdoor", extraCost: 1 });
    const card = await inn.move("Ada", "Yard", faces(2, 4));
    expect(inn.where("Ada")).toBe("Yard");
    expect(inn.seenBy("ben", card)).not.toMatch(/Pit|Trapdoor/);
  });

  test("a hidden combatant's block is not announced, and stops nobody", async () => {
    const inn = await fightOnMap(ROW, { Ada: "Room", Goon: "Hall" });
    inn.hide("Goon");
    expect(inn.game.view(await inn.block("Goon", "Hall", "Room"), "ann").title).toBeNull();
    inn.game.faces = faces(1, 4);
    await inn.game.submit(move, { actor: inn.uuid("Ada"), to: inn.id("Hall") }, { as: "ann" });
    expect(inn.where("Ada")).toBe("Hall");
  });
});
