import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFight } from "../support/fight.js";

const page = readFileSync(new URL("../../docs/macros.md", import.meta.url), "utf8");
const examples = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const CLAIM = /^(.+); \/\/ (.+)$/gm;

test("the examples of the API's page do what they say", async () => {
  const { gm, zed, foe } = await openFight("pool", { seats: [] });
  const cast = await gm.evaluate(async () => {
    const pirate = await Actor.create({ name: "Pirate", type: "cards", items: [{ type: "weapon", name: "Sword" }] });
    const guard = await Actor.create({ name: "Guard", type: "cards", system: { rank: "mook" } });
    return [pirate.uuid, guard.uuid];
  });
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    const claims = await gm.evaluate(
      async ([code, uuids]) => {
        const claims = [];
        const AsyncFunction = (async () => {}).constructor;
        await new AsyncFunction("claims", "fencer", "goon", "pirate", "guard", code)(
          claims,
          ...uuids.map((uuid) => fromUuidSync(uuid)),
        );
        return claims;
      },
      [
        example.replace(
          CLAIM,
          (line, value, claimed) => `claims.push([${JSON.stringify(line)}, ${value}, ${claimed}]);`,
        ),
        [zed, foe, ...cast],
      ],
    );
    expect(claims).toHaveLength(example.match(CLAIM).length);
    for (const [line, value, claimed] of claims) expect(value, line).toEqual(claimed);
  }
});

test("the page names every call of the API", async () => {
  const { gm } = await openFight("pool", { seats: [] });
  const names = await gm.evaluate(() => Object.keys(game.system.api));
  expect(names.filter((name) => !new RegExp(`[\`.]${name}\\b`).test(page))).toEqual([]);
});
