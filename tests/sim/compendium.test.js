import { expect, test } from "vitest";
import { lookUp } from "../../module/sim/compendium";
import { withEnglishRefusals } from "../../module/sim/english";

const actors = {
  "heroes/isaude": { name: "Isaude Verrin" },
  "foes/goon": { name: "Goon" },
  "foes/rat": { name: "Rat" },
};

test.each([
  [actors, "isaude verrin", "heroes/isaude"],
  [actors, "isaude", "heroes/isaude"],
  [actors, "foes/gone", "foes/goon, foes/rat"],
  [actors, "Nobody", "heroes/…, foes/…"],
  [{ "maps/inn": {}, "maps/prison": {} }, "The Drowned Bell", "maps/inn, maps/prison"],
])("a wrong key is refused with the likeliest ones: %#", (entries, name, choices) => {
  expect(() => withEnglishRefusals(undefined, () => lookUp(entries, name))).toThrow(`Try: ${choices}.`);
});
