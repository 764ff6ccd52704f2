// Every screen is checked in the generated language by access.test.js.
import { rmSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readJson, writeJson } from "../../tools/files.mjs";
import { call, cardOf, stored } from "../support/fight.js";
import { disguised, generated, generateSystem, label } from "../support/generated-language.js";
import { popout, top } from "../support/page.js";
import { openTable } from "../support/table.js";
import { misfitsOn, untranslatedOn } from "../support/text-checks.js";

const { folder, options } = generateSystem();
let table, gm;

beforeAll(async () => {
  const words = readJson(options.dist, "lang/generated.json");
  delete words["PNP.Form.Cancel"];
  writeJson(path.join(options.dist, "lang/generated.json"), words);
  table = await openTable(options);
  gm = await table.seat("gm", { tracker: true });
});
afterAll(async () => {
  await table.close();
  rmSync(folder, { recursive: true, force: true });
});

const WORD = generated("Extraordinary");

test.each([
  ["English", `<input placeholder="Name">`],
  ["English", `<b data-tooltip="<i>Hint</i>"></b>`],
  ["English", `<b aria-label="Close" hidden></b>`],
  ["a raw key", `<b data-tooltip="PNP.Nothing"></b>`],
  ["cut off", `<p style="width: 50px; overflow: hidden; white-space: nowrap">${WORD}</p>`],
  ["cut off", `<p style="height: 20px; overflow: hidden">${WORD}<br>${WORD}</p>`],
  ["cut off", `<select style="width: 90px"><option>${WORD}</option></select>`],
  ["cut off", `<input style="width: 90px" placeholder="${WORD}">`],
  ["outside its box", `<p style="white-space: nowrap">${WORD} ${WORD} ${WORD}</p>`],
  ["outside its box", `<button style="width: 50px; white-space: nowrap; margin-left: 99px">${WORD}</button>`],
  ["broken in two", `<p style="width: 50px">${WORD}</p>`],
  ["overlapping", `<p>${WORD}</p><p style="margin-top: -16px">3</p>`],
])("the checks report “%s” in %s", async (fault, html) => {
  const sample = await gm.evaluateHandle((innerHTML) => {
    const style = "position: fixed; width: 300px";
    return document.body.appendChild(
      Object.assign(document.createElement("div"), { className: "pnp", innerHTML, style }),
    );
  }, html);
  const found = [...(await untranslatedOn(sample)), ...(await misfitsOn(sample))];
  await sample.evaluate((each) => each.remove());
  expect(found).toEqual([expect.stringMatching(new RegExp(`^${fault}`))]);
});

test("the table lists the language, and a key that it lacks is in English", async () => {
  expect(await gm.locator("[data-key=language] option").allTextContents()).toEqual(["English", "Generated"]);
  const said = await gm.evaluate(() => ["PNP.Form.Cancel", "PNP.Map.Tidy"].map((key) => game.i18n.localize(key)));
  expect(said).toEqual(["Cancel", generated("Tidy")]);
});

test("Babele is given the mapping when it asks", async () => {
  const given = await gm.evaluate(() => {
    const calls = [];
    const note = (each) => calls.push(...Object.keys(each));
    Hooks.callAll("babele.init", { registerConverters: note, registerMapping: note });
    return calls;
  });
  expect(given).toEqual(["poolAndPullDetails", "Actor", "Item", "JournalEntryPage"]);
});

test("names that are typed in the user's language, or in a macro's English, mean what they say", async () => {
  const bram = await gm.evaluate(async (name) => {
    const combat = await game.system.api.setUpSample("pool");
    return combat.combatants.getName(name).actor.uuid;
  }, disguised("Bram Oakhallow"));
  await call(gm, "addEffect", bram, "Blinded");
  expect((await stored(gm, bram)).effects).toMatchObject([{ name: disguised("Blinded") }]);

  const press = async (within, name) => {
    await within
      .getByRole("button", { name: label(name) })
      .first()
      .dispatchEvent("click");
    await table.settle();
  };
  await press(popout(gm), "Areas");
  await press(gm.locator(".pnp-map"), /Room – Alley/);
  const trait = top(gm).locator("[data-path='opens.trait']");
  expect(await trait.inputValue()).toBe(generated("Might"));
  await trait.fill(` ${generated("Will").toUpperCase()}`);
  await trait.press("Tab");
  await table.settle();
  const opens = () => game.combat.system.map.links.find((link) => link.opens).opens.trait;
  expect([await gm.evaluate(opens), await trait.inputValue()]).toEqual(["will", generated("Will")]);

  const id = await gm.evaluate(
    async ([content, uuid]) => {
      practice.select(fromUuidSync(uuid).getActiveTokens()[0].id);
      return (await ChatMessage.create({ content })).id;
    },
    [`@Roll[${generated("Might")}]`, bram],
  );
  await cardOf(gm, id).locator(".pnp-roll-link").dispatchEvent("click", { shiftKey: true });
  await table.settle();
  // Bram has Might 4. An unknown skill would be rolled with his Finesse of 2.
  expect(await gm.locator("#chat .chat-message").last().locator(".pnp-die").count()).toBe(4);
});

test("the text parser reads the words and the compendium names of the user's language, and not the English", async () => {
  const [minor, might, fighting] = ["minor", "Might", "Fighting"].map(generated);
  await gm.locator("[data-open=text]").dispatchEvent("click");
  const form = gm.locator(".pnp-text-form");
  await form.locator("textarea").fill(`Ñéð (${minor}): ${might} 5, ${fighting} 3, Will 4; ${disguised("Cutlass")}`);
  await table.settle();
  await top(gm).locator("[type=submit]").dispatchEvent("click");
  await table.settle();
  const { system, items } = await gm.evaluate(() => game.actors.getName("Ñéð").toObject());
  expect(system).toMatchObject({ rank: "minor", attributes: { might: 5, will: 2 } });
  expect(items.map(({ system }) => system)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ countsAs: "fighting", rating: 3 }),
      expect.objectContaining({ kind: "melee", description: expect.stringContaining(disguised("crowded deck")) }),
    ]),
  );
});
