import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { STEPS } from "../../module/data/migrations/steps";
import { call, cardOf, messages, notices, stored, update, unfold } from "../support/fight.js";
import { loadDice, openTable } from "../support/table.js";
import { aged, content } from "../worlds/next-format.js";
import { documentsIn, FORMATS, migrated, savedWorld, settingIn } from "../worlds/support.js";
import { broken, surfaceOf } from "../worlds/surface.js";

const root = join(import.meta.dirname, "../..");

async function open(saved, options) {
  const table = await openTable({ saved, ...options });
  onTestFinished(() => table.close());
  return table;
}

const savedBy = (page) => page.evaluate(() => practice.saved());
const actorNamed = (world, name) => `Actor.${world.Actor.find((actor) => actor.name === name)._id}`;
const recordOf = ({ system }) => JSON.parse(system.record ?? "{}");
const cardsIn = (world, state) => world.ChatMessage.filter((message) => recordOf(message).state === state);

describe.each(FORMATS)("the saved world of format %i", (format) => {
  const world = savedWorld(format);
  const [scout, ben, count, duke] = ["Scout", "Ben", "Count", "Duke"].map((name) => actorNamed(world, name));

  test.each([13, 14])("opens whole on generation %i, and plays on", async (generation) => {
    const table = await open(world, { generation });
    const player = await table.seat("player2");
    const loaded = await player.evaluate(() => {
      const { actors: Actor, items: Item, combats: Combat, journal, messages } = game;
      // A token's own items are upgraded as its actor reads them, and not in its delta.
      const tokenAsRead = (token) => {
        const { delta } = token.toObject();
        return { delta: { items: delta?.items?.map((item) => token.actor.items.get(item._id) ?? item) } };
      };
      const Scene = game.scenes.map(({ tokens }) => ({ tokens: tokens.map(tokenAsRead) }));
      return JSON.stringify(
        { Actor, Item, Scene, Combat, JournalEntry: journal, ChatMessage: messages },
        (_, value) => value?.contents ?? value,
      );
    });
    const systems = (each) =>
      documentsIn(each).flatMap(([name, { system }]) => (name === "ChatMessage" ? [] : { ...system, format: 0 }));
    expect(systems(JSON.parse(loaded))).toMatchObject(systems(migrated(world, STEPS)));

    const gm = await table.seat("gm");
    await expect.poll(async () => (await stored(player, scout)).stun.cause).toBe("physical");
    await table.settle();
    expect(await gm.locator("#chat .pnp-card").count()).toBe(world.ChatMessage.length);
    expect(await gm.locator("#chat").innerText()).not.toMatch(/not written by a GM|PNP\./);

    // Ben's +2 beats the Count's +1, and the Count's +1 fails against his dodge. Bare hands at margin 1 do 1 harm.
    await cardOf(gm, cardsIn(world, "proposed")[0]._id).locator("[data-click=apply]").click();
    await expect.poll(async () => (await stored(player, count)).harm.physical.value).toBe(1);
    const [prompt] = await messages(player, "prompt");
    await cardOf(player, prompt).getByRole("button", { name: /Dodge/ }).click();
    await expect.poll(() => messages(player, "prompt")).toEqual([]);
    expect((await stored(player, ben)).harm.physical.value).toBe(0);

    // Zed's held 2 successes meet the Duke's Defense 2, and 3 for damage are one more than his Toughness 2.
    await loadDice(gm, [5, 5, 5], 8);
    await gm.locator("#combat-popout [data-click=landAll]").click();
    await gm.locator(".dialog").getByRole("button", { name: "Overrule", exact: true }).click();
    await expect.poll(async () => (await stored(player, duke)).wounds.value).toBe(1);
    await table.settle();

    await loadDice(gm, [5, 1, 5, 5, 1], 8);
    await cardOf(gm, (await messages(gm, "request"))[0])
      .locator("[data-click=play]")
      .click();
    await expect.poll(async () => (await stored(player, scout)).wounds.value).toBe(1);
  });
});

test("the cards of format 1 can be read before a GM comes, and then corrected and undone to the start", async () => {
  const world = savedWorld(1);
  const table = await open(world);
  const player = await table.seat("player1");
  expect(await player.locator("#chat").innerText()).toMatch(/Zed attacks Thug/);
  const gm = await table.seat("gm");
  await expect.poll(() => notices(gm)).toContain("This world is up to date.");
  await table.settle();

  // Ada's repulled card was overruled to +2, against a Bravo's −1. Her +3 is a margin of 3, and costs no more Drama.
  const { _id: repulled, ...message } = world.ChatMessage.find((each) => recordOf(each).inputs?.repulls.length);
  const {
    actor: ada,
    targets: [bravo],
  } = recordOf(message).intent.args;
  const { drama } = await stored(gm, ada);
  const result = (await unfold(cardOf(gm, repulled))).locator('.pnp-figure[data-key="attack result"]');
  await result.locator("summary").click();
  await result.getByRole("button", { name: "Restore" }).click();
  await expect.poll(async () => (await stored(player, bravo)).harm.physical.value).toBe(3);
  expect((await stored(gm, ada)).drama).toBe(drama);

  // Every later card of that fight has changed its turns, and cannot be worked out again.
  expect((await call(gm, "undo", repulled)).refused).toMatch(/no longer stand: .*Round 2.*covers/);
  for (const id of (await messages(gm)).reverse()) {
    const { refused = "undone" } = await call(gm, "undo", id, { all: true });
    expect(refused).toMatch(/undone/);
  }
  const [hero, foe] = [await stored(gm, ada), await stored(gm, bravo)];
  expect([hero.drama, hero.deck.out, foe.harm.physical.value, foe.deck.out]).toEqual([drama + 1, [], 0, []]);
  expect(await gm.evaluate(() => game.combats.map(({ round }) => round))).toEqual([0, 0, 0]);
});

test("a token of format 1 gets today's bar, sight and side, unless its bar was chosen on purpose", async () => {
  const world = savedWorld(1);
  world.Scene[0].tokens.find(({ name }) => name === "Yara").bar1.attribute = "drama";
  const table = await open(world);
  const gm = await table.seat("gm");
  await expect.poll(() => notices(gm)).toContain("This world is up to date.");
  await gm.evaluate(async (old) => void (await Actor.create({ ...old, name: "Imported" })), world.Actor[2]);
  await table.settle();
  const { Actor: actors, Scene: scenes } = await savedBy(gm);
  const settings = ({ bar1, sight, disposition }) => [bar1.attribute, sight.enabled, disposition];
  const named = (list, wanted) => list.find(({ name }) => name === wanted);
  const expected = {
    Zed: ["health", true, 1],
    Ada: ["health", true, 1],
    Duke: ["health", true, -1],
    Bravo: ["health", false, -1],
  };
  for (const [name, wanted] of Object.entries(expected)) {
    expect(settings(named(actors, name).prototypeToken), name).toEqual(wanted);
    expect(settings(named(scenes[0].tokens, name)), name).toEqual(wanted);
  }
  expect(settings(named(actors, "Imported").prototypeToken)).toEqual(expected.Duke);
  expect(settings(named(scenes[0].tokens, "Yara"))).toEqual(["drama", false, -1]);
  // A card of format 1 had no words of its own for an export of the chat log.
  expect(await gm.evaluate(() => game.messages.map(({ content }) => content).join())).toContain("Zed attacks Thug");
});

describe("a release with one more format", () => {
  const { Setting, ...documents } = savedWorld(Math.max(...FORMATS));
  // With nothing half done, the referee writes nothing of its own.
  documents.ChatMessage = documents.ChatMessage.filter(({ system }) => system.progress !== "planned");
  const world = { ...documents, Setting };
  const zed = actorNamed(world, "Zed");
  let next;

  beforeAll(async () => {
    next = { dist: mkdtempSync(join(tmpdir(), "next-release-")), packs: join(root, "lib/packs") };
    cpSync(join(root, "dist"), next.dist, { recursive: true });
    const added = `import { STEPS as ADDED } from ${JSON.stringify(join(root, "tests/worlds/next-format.js"))};`;
    const transform = (code, id) =>
      id.endsWith("migrations/steps.ts")
        ? `${added}${code.replace("export const STEPS", "const RELEASED")}\nexport const STEPS = [...RELEASED, ...ADDED];`
        : null;
    const plugins = [{ name: "one-more-step", enforce: "pre", transform }];
    await build({ root, plugins, build: { outDir: next.dist, sourcemap: false } });
  });
  afterAll(() => rmSync(next.dist, { recursive: true, force: true }));

  const FORMAT = STEPS.length + 2;

  test("migrates, though its GM drops out twice; the older release then leaves it alone", async () => {
    const table = await open(aged(world), next);
    const player = await table.seat("player1");
    expect((await stored(player, zed)).drama).toBe(2);
    await update(player, zed, { "system.drama": 1 });
    expect((await notices(player)).at(-1)).toMatch(/not yet updated/);
    expect(await player.evaluate(() => practice.counters.writes)).toBe(0);

    // The first drop is among the actors, and the second after the tokens.
    for (const dropAfterWrites of [4, 14]) {
      const dropping = await table.seat("gm", { mischief: { dropAfterWrites } });
      await player.waitForFunction(() => !game.users.activeGM);
      await dropping.close();
      expect(settingIn(await savedBy(player), "format")).toEqual({ reached: FORMAT - 1, begun: FORMAT });
    }
    expect((await savedBy(player)).Scene[0].tokens[0].flags["pool-and-pull"].format).toBe(FORMAT);
    const gm = await table.seat("gm");
    await expect.poll(() => notices(gm)).toContain("This world is up to date.");
    await table.settle();
    const after = await savedBy(player);
    expect(content({ ...after, Setting: [] })).toEqual(content({ ...world, Setting: [] }));
    expect(new Set(documentsIn(after).map(([, { system }]) => system.format))).toEqual(new Set([FORMAT]));
    expect(settingIn(after, "rulings")).toEqual({ ...settingIn(world, "rulings"), format: FORMAT });
    const [proposed] = cardsIn(world, "proposed");
    await cardOf(gm, proposed._id).locator("[data-click=apply]").click();
    await expect.poll(async () => (await stored(player, actorNamed(world, "Count"))).harm.physical.value).toBe(1);

    const older = await open(after);
    const late = await older.seat("gm");
    expect(await notices(late)).toEqual([expect.stringMatching(/saved by a newer version/)]);
    expect((await call(late, "roll", zed, { attribute: "might" })).refused).toMatch(/saved by a newer version/);
    await update(late, zed, { "system.drama": 1 });
    await late.evaluate(() => Actor.create({ name: "New", type: "pool" }));
    await older.settle();
    expect(await savedBy(late)).toEqual(after);
  });

  test("upgrades what comes in from an older compendium or file, and refuses what comes from a newer one", async () => {
    const table = await open(undefined, next);
    const gm = await table.seat("gm");
    const { packed, imported } = await gm.evaluate(async () => {
      const pack = game.packs.get("pool-and-pull.pool-heroes");
      const { documents } = await (await fetch("packs/pool-heroes.json")).json();
      const actor = await game.actors.importFromCompendium(pack, documents[0]._id);
      const token = { actorId: actor.id, actorLink: false, delta: { system: { drama: 4 } } };
      await Scene.create({ name: "Imported", tokens: [token] });
      await game.scenes.active.createEmbeddedDocuments("Token", [token]);
      await Actor.create({ name: "From the future", type: "pool", system: { format: 99 } });
      return { packed: documents[0].system.drama, imported: actor.uuid };
    });
    expect(packed).toBeGreaterThan(0);
    expect(await stored(gm, imported)).toMatchObject({ format: FORMAT, drama: 2 * packed });
    const dramas = () => gm.evaluate(() => game.scenes.map(({ tokens }) => tokens.contents[0].actor.system.drama));
    await expect.poll(dramas).toEqual([4, 8]);
    expect((await notices(gm)).at(-1)).toMatch(/That was saved by a newer version/);
    expect(await gm.evaluate(() => game.actors.size)).toBe(1);
  });
});

test("every public name of an earlier release is still there", async () => {
  const promised = JSON.parse(readFileSync(join(root, "tests/worlds/public-names.json"), "utf8"));
  const surface = await surfaceOf(await (await open()).seat("player1"));
  expect(broken(promised, surface)).toEqual([]);
  expect(Object.keys(promised)).toEqual(Object.keys(surface));
  expect(broken(promised, { ...surface, rollClasses: ["PoolRoll", "CardRoll"] })).toEqual(["rollClasses: PullRoll"]);
});
