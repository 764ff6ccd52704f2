// Runs the action that docs/architecture.md works through, straight from that page.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";
import { expect, test } from "vitest";
import { overrule, undo } from "../../module/engine";
import { MemoryGame } from "../support/memory-game.js";

const blocks = marked.lexer(readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8"));
const codeIn = (language) => blocks.find(({ lang }) => lang === language).text;

/** Loads the code as if it stood among the dice pool's actions. */
async function load(code) {
  const home = new URL("../../module/games/pool/actions/", import.meta.url);
  const absolute = (_, relative) => `from ${JSON.stringify(fileURLToPath(new URL(relative, home)))}`;
  const folder = mkdtempSync(path.join(tmpdir(), "worked-action-"));
  try {
    const file = path.join(folder, "second-wind.ts");
    writeFileSync(file, code.replace(/from "(\.[^"]+)"/g, absolute));
    return await import(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const { secondWind } = await load(codeIn("ts"));

function heroWith(system) {
  const game = new MemoryGame({ actions: [secondWind], words: JSON.parse(codeIn("json")) });
  const actor = game.character("pool", "Ann", { attributes: { will: 4 }, ...system }, { owner: "ann" });
  const state = () => ({ wounds: game.system(actor).wounds.value, drama: game.system(actor).drama });
  const options = () => [...secondWind.options(game.reader(), actor, false)];
  return { game, actor, state, options };
}

test("Second Wind costs one Drama point however it is corrected, and can be undone", async () => {
  const { game, actor, state, options } = heroWith({ wounds: { value: 2 }, drama: 3 });
  expect(options()).toEqual([{ args: { actor } }]);

  // Will 4 less two wounds rolls two dice.
  game.faces = [5, 1];
  const card = await game.submit(secondWind, { actor }, { as: "ann" });
  expect([game.phrases(card).at(-1), state()]).toEqual(["One wound less", { wounds: 1, drama: 2 }]);

  await game.amend(overrule, card, { key: "will successes", value: 0 });
  expect([game.phrases(card).at(-1), state()]).toEqual(["Still hurting", { wounds: 2, drama: 2 }]);

  await game.amend(undo, card);
  expect(state()).toEqual({ wounds: 2, drama: 3 });
});

test.each([
  ["no wound", { drama: 3 }, "Ann has no wound to shrug off."],
  ["no Drama", { wounds: { value: 1 }, drama: 0 }, "Drama"],
])("with %s, Second Wind has no option and is refused", async (_, system, message) => {
  const { game, actor, options } = heroWith(system);
  expect(options()).toEqual([]);
  await expect(game.submit(secondWind, { actor }, { as: "ann" })).rejects.toThrow(message);
});
