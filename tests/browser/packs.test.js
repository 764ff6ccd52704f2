import { expect, test } from "vitest";
import { everyOf } from "../packs/support.js";
import { openTable } from "../support/table.js";

const setUp = (page, played) => page.evaluate(async (name) => (await game.system.api.setUpSample(name)).id, played);

/** Who fights in the encounter on view, in the order of their names. */
const fighters = (page) =>
  page.evaluate(() =>
    game.combat.combatants
      .map(({ actor, token, system }) => ({
        name: (token ?? actor).name,
        linked: token?.actorLink,
        area: system.place.area,
        owners: game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER")).length,
      }))
      .sort((a, b) => a.name.localeCompare(b.name)),
  );

const census = (page) =>
  page.evaluate(() => ({
    actors: game.actors.size,
    folders: game.folders.size,
    combats: game.combats.size,
    tokens: game.scenes.active?.tokens.size,
  }));

test("the inn fight is set up once however often it is asked for, and afresh after it has ended", async () => {
  const table = await openTable();
  const gm = await table.seat("gm");
  const [first, second] = await Promise.all([setUp(gm, "pool"), setUp(gm, "pool")]);
  expect(second).toBe(first);
  const cast = [
    { name: "Bram Oakhallow", linked: true, area: "room", owners: 1 },
    { name: "Captain Roake", linked: true, area: "hallway", owners: 0 },
    ...[1, 2, 3].map((number) => ({ name: `Goon ${number}`, linked: false, area: "hallway", owners: 0 })),
    { name: "Isaude Verrin", linked: true, area: "room", owners: 1 },
    { name: "Pip Larkspur", linked: true, area: "room", owners: 0 },
  ];
  expect(await fighters(gm)).toEqual(cast);
  expect(await gm.evaluate(() => [game.combat.round, game.combat.active])).toEqual([0, true]);

  await gm.evaluate(async () => {
    await game.scenes.active.tokens.getName("Goon 2").actor.update({ "system.wounds.value": 1 });
    await game.combat.delete();
  });
  expect(await setUp(gm, "pool")).not.toBe(first);
  expect(await fighters(gm)).toEqual(cast);
  expect(await gm.evaluate(() => game.scenes.active.tokens.getName("Goon 2").actor.system.wounds.value)).toBe(0);
  expect(await census(gm)).toEqual({ actors: 5, folders: 1, combats: 1, tokens: 7 });

  const player = await table.seat("player1");
  await expect(setUp(player, "cards")).rejects.toThrow("Only a GM");
  const visible = await player.evaluate(() => game.packs.filter((pack) => pack.visible).map((pack) => pack.title));
  expect(visible).toContain("Dice Pool Heroes");
  expect(visible.filter((title) => title.includes("Foes"))).toEqual([]);
  await table.close();
});

test("with no scene, each mook of the masquerade is an actor of its own", async () => {
  const table = await openTable({ generation: 13 });
  const gm = await table.seat("gm");
  await gm.evaluate(() => void game.scenes.active.update({ active: false }));
  await table.settle();
  await setUp(gm, "cards");
  expect((await fighters(gm)).map(({ name }) => name)).toEqual([
    ...[1, 2, 3, 4, 5].map((number) => `Bravo ${number}`),
    "Count Orsolo",
    "Marisol Quill",
    "Tam Ironside",
  ]);
  expect(await census(gm)).toEqual({ actors: 8, folders: 1, combats: 1, tokens: undefined });
  await table.close();
});

test("every compendium actor can be imported with all its items, and can attack", async () => {
  const table = await openTable();
  const gm = await table.seat("gm");
  const imported = await gm.evaluate(async () => {
    const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
    const actors = await Promise.all(
      packs.flatMap((pack) => pack.index.map(({ _id }) => game.actors.importFromCompendium(pack, _id))),
    );
    const messages = await Promise.all(actors.map((actor) => game.system.api.attack(actor)));
    return actors.map(({ name, items }, at) => [name, items.size, messages[at].rolls.length > 0]);
  });
  const expected = everyOf("Actor").map(({ name, items }) => [name, items.length, true]);
  expect(imported.sort()).toEqual(expected.sort());
  await table.close();
});

test("each journal opens with no broken link, and each macro calls something that exists", async () => {
  const table = await openTable();
  const gm = await table.seat("gm");
  const { links, calls } = await gm.evaluate(async () => {
    const contents = (name) => game.packs.get(`pool-and-pull.${name}`).getDocuments();
    const holder = document.createElement("div");
    for (const entry of [...(await contents("rules")), ...(await contents("maps"))]) {
      for (const { text } of entry.pages) {
        holder.innerHTML += await foundry.applications.ux.TextEditor.implementation.enrichHTML(text.content);
      }
      await entry.sheet.render({ force: true });
    }
    const called = (await contents("macros")).map(({ command }) => /api\.(\w+)\(/.exec(command)[1]);
    return {
      links: [...holder.querySelectorAll("a.content-link")].map(({ className }) => className),
      calls: called.map((name) => typeof game.system.api[name]),
    };
  });
  expect(new Set(links)).toEqual(new Set(["content-link"]));
  // Foundry disables the buttons in a locked journal.
  expect(await gm.getByRole("button", { name: "Load into the encounter", disabled: false }).count()).toBe(6);
  expect(calls).toEqual(Array(7).fill("function"));
  await table.close();
});
