import { expect, test } from "vitest";
import { compare, fileReferences, keyReferences } from "./references.js";

test("keys are found missing and unused, whether written whole or in part", () => {
  const source = [
    'say("PNP.Hit"); say("PNP.Typo"); say(`PNP.Skill.${skill.id}.Name`); say(`PNP.Gone.${id}`);',
    'tabs = { labelPrefix: "PNP.Tab" }; say("PNP.Area");',
    '{{localize (concat "PNP.Column." id)}}',
  ].join("\n");
  const keys = ["Hit", "Hits", "Skill.a.Name", "Skill.a.Hint", "Tab.gear", "Area.Name", "Column.social"];
  const names = keys.map((key) => `PNP.${key}`);
  expect(compare(keyReferences("a.ts", source), names)).toEqual({
    missing: ["a.ts: PNP.Typo", "a.ts: PNP.Gone.${id}", "a.ts: PNP.Area"],
    unused: ["PNP.Hits", "PNP.Skill.a.Hint", "PNP.Area.Name"],
  });
});

test("files are found missing and unused", () => {
  const source = [
    'const template = (name) => asset(`templates/${name}.hbs`); asset("assets/map.svg");',
    'template("card"); template("typo"); template(`item/${type}`); "systems/pool-and-pull/tours/pool.json";',
    "{{> pnp-dice}} {{#> pnp-row}}",
  ].join("\n");
  const files = [
    "templates/parts/dice.hbs",
    "templates/chat/parts/row.hbs",
    "templates/card.hbs",
    "templates/item/deck.hbs",
    "templates/old.hbs",
  ];
  expect(compare(fileReferences("a.ts", source), files)).toEqual({
    missing: ["a.ts: tours/pool.json", "a.ts: assets/map.svg", "a.ts: templates/typo.hbs"],
    unused: ["templates/old.hbs"],
  });
});
