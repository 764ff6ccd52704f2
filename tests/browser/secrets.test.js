import { expect, test } from "vitest";
import { openMap } from "../areas/map-window.js";
import { call, cardOf, messages, notices, openFight, setSetting, update } from "../support/fight.js";
import { loadDice } from "../support/table.js";

// tests/secrets/ checks what each card holds for each viewer. These check what reaches the page around it.

const INSIDERS = {
  public: ["gm", "gm2", "player1", "player2"],
  gm: ["gm", "gm2", "player1"],
  blind: ["gm", "gm2"],
  self: ["player1"],
};

const wholePage = (page) => page.evaluate(() => document.body.innerHTML);

/** Runs in any window: all that a message has shown, thrown or said there. */
function noticed(id) {
  const region = document.querySelector(".pnp-announcer");
  const heard = region.textContent;
  region.textContent = "";
  return {
    heard,
    shown: document.querySelector(`#chat [data-message-id="${id}"]`)?.innerHTML ?? "",
    thrown: game.dice3d.shown.some(({ message }) => message === id),
    asked: document.querySelectorAll("#chat .pnp-question").length,
  };
}

/** Gives a function that lists the seats whose window suits, once a message has reached them all. */
async function witnesses(fight, id) {
  await fight.table.settle();
  const seats = INSIDERS.public.filter((seat) => fight[seat]);
  const seen = await Promise.all(seats.map((seat) => fight[seat].evaluate(noticed, id)));
  return (suits) => seats.filter((_, at) => suits(seen[at]));
}

/** Every window is sent a private message, so its content says nothing. */
async function expectBareMessages({ gm, player1 }) {
  const stored = await gm.evaluate(() =>
    game.messages.filter(({ whisper }) => whisper.length).map(({ content, flavor }) => content + flavor),
  );
  expect(new Set(stored)).toEqual(new Set(['<div class="pnp-card-slot"></div>']));
  expect(await wholePage(player1)).not.toContain("Secret Duke");
}

test("K10: on generation 14, each privacy mode shows, throws and speaks an attack's dice to its insiders alone", async () => {
  const fight = await openFight("pool", { generation: 14, seats: ["gm2", "player1"], dice3d: true });
  const { gm, player1, zed, foe } = fight;
  await loadDice(gm, Array(12).fill(1));
  for (const [mode, all] of Object.entries(INSIDERS)) {
    const insiders = all.filter((seat) => fight[seat]);
    await setSetting(player1, "messageMode", mode, "core");
    const who = await witnesses(fight, await call(player1, "attack", zed, { targets: [foe] }));
    const reached = {
      shown: who(({ shown }) => /Masked man|pnp-die|Miss/.test(shown)),
      heard: who(({ heard }) => heard.includes("Masked man")),
      thrown: who(({ thrown }) => thrown),
    };
    expect(reached, mode).toEqual({ shown: insiders, heard: insiders, thrown: insiders });
  }
  await expectBareMessages(fight);
});

test("K10: on generation 13, each privacy mode shows a pull to its insiders, and its question to who must answer", async () => {
  const fight = await openFight("cards", { generation: 13, seats: ["player1", "player2"], dice3d: true });
  const { gm, player1, player2, zed, yara } = fight;
  const answerers = ["gm", "player2"];
  for (const [mode, all] of Object.entries(INSIDERS)) {
    const insiders = all.filter((seat) => fight[seat]);
    await setSetting(player1, "rollMode", `${mode}roll`, "core");
    const id = await call(player1, "attack", zed, { targets: [yara] });
    const who = await witnesses(fight, id);
    const reached = {
      shown: who(({ shown }) => /Yara|pnp-face/.test(shown)),
      asked: who(({ asked }) => asked),
      heard: who(({ heard }) => heard.includes("Yara")),
    };
    const heard = INSIDERS.public.filter((seat) => [...insiders, ...answerers].includes(seat));
    expect(reached, mode).toEqual({ shown: insiders, asked: answerers, heard });

    await player2.locator("#chat .pnp-question [data-value=dodge]").dispatchEvent("click");
    await expect.poll(() => player2.locator("#chat .pnp-question").count()).toBe(0);
    const settled = await witnesses(fight, id);
    expect(
      settled(({ shown }) => shown.includes("pnp-outcome")),
      mode,
    ).toEqual(insiders);
  }
  expect(await messages(gm, "prompt")).toEqual([]);
  await expectBareMessages(fight);
});

/** Runs in the GM's window: the third thug is hidden in the hall, and the second stands in a hidden vault. */
async function lieInWait({ combat, foe, thugs }) {
  const fight = fromUuidSync(combat);
  const areas = [
    { id: "hall", name: "Hall" },
    { id: "yard", name: "Yard" },
    { id: "x", name: "Secret vault", hidden: true },
  ];
  const links = [
    { id: "a", from: "hall", to: "yard" },
    { id: "b", from: "hall", to: "x", name: "Secret hatch" },
  ];
  await fight.update({ "system.map": { areas, links } });
  await fromUuidSync(thugs[2]).token.update({ name: "Secret lurker", hidden: true });
  // A card cannot draw every token, such as a video, and must not fall back on the portrait.
  const picture = "systems/pool-and-pull/icons/fist.svg";
  await fight.combatants.find(({ actor }) => actor.uuid === foe).token.update({ "texture.src": `${picture}#.tiff` });
  await fromUuidSync(foe).update({ img: `${picture}#Secret portrait.svg` });
  const places = fight.combatants.map(({ id, actor }) => ({
    _id: id,
    "system.place.area": actor.uuid === thugs[1] ? "x" : "hall",
  }));
  await fight.updateEmbeddedDocuments("Combatant", places);
}

test("K10: a player's page holds nothing of an actor's name, a hidden combatant, a hidden Area or a foe's ratings", async () => {
  const { table, gm, player1, zed, foe, thugs, combat } = await openFight("pool");
  await player1.locator("#combat-popout").getByRole("button", { name: "Target Thug 3" }).click();
  await gm.evaluate(lieInWait, { combat, foe, thugs });
  await table.settle();

  await loadDice(gm, Array(20).fill(1));
  const ambush = await call(gm, "attack", thugs[2], { targets: [zed] });
  await call(gm, "roll", thugs[2], { attribute: "might" });
  const stale = await call(player1, "attack", zed);
  const blow = await call(player1, "attack", zed, { targets: [foe] });
  expect(await call(player1, "roll", thugs[2], { attribute: "might" })).toEqual({ refused: "You do not own Someone." });
  await openMap(table, player1);
  await player1.evaluate(
    ([zed, foe]) => void game.system.api.attack(zed, { targets: [foe], prompt: true }),
    [zed, foe],
  );
  await player1.locator(".pnp-form").waitFor();
  await table.settle();

  const titleOf = (id) => cardOf(player1, id).locator(".pnp-card-title b").textContent();
  expect([await titleOf(ambush), await titleOf(stale)]).toEqual(["Someone attacks Zed", "Zed attacks"]);
  expect(await player1.locator(".pnp-area-name").allTextContents()).toEqual(["Hall", "Yard"]);
  expect(await player1.locator("#combat-popout .pnp-fighter").count()).toBe(5);
  expect((await wholePage(player1)) + (await notices(player1))).not.toMatch(/Secret \w+/);
  expect((await wholePage(gm)).match(/Secret (Duke|lurker|vault)/g)).toEqual(
    expect.arrayContaining(["Secret Duke", "Secret lurker", "Secret vault"]),
  );

  const told = () => cardOf(player1, blow).textContent();
  expect(await told()).not.toMatch(/Defense|%/);
  await update(gm, foe, { "system.shared": true });
  await expect.poll(told).toMatch(/Defense 1.*%/s);

  // A linked foe goes by their token's name on any scene, not only the active one.
  await gm.evaluate(
    async ([combat, foe]) => {
      await fromUuidSync(combat).delete();
      await fromUuidSync(foe).update({ "prototypeToken.name": "Secret Duke" });
      await game.scenes.active.update({ active: false });
    },
    [combat, foe],
  );
  const later = await call(gm, "roll", foe, { attribute: "might" });
  await table.settle();
  expect(await titleOf(later)).toBe("Masked man rolls Might");
});
