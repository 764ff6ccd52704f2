import { describe, expect, test } from "vitest";
import { FORMAT } from "../../module/data/format";
import { upgradedRulings } from "../../module/data/migrations/plan";
import { STEPS } from "../../module/data/migrations/steps";
import { toDataField } from "../../module/data/schema";
import { group, parse } from "../../module/engine";
import { ACTIONS } from "../../module/games/actions";
import { rulingFields } from "../../module/games/schema";
import { exchangeSchema, exchangesIn } from "../../module/referee/exchange";
import { exchangeFrom } from "../../module/referee/unpack";
import { foundry } from "../../practice/data";
import { documentsIn, FORMATS, migrated, recordsIn, savedWorld, settingIn } from "./support";

globalThis.foundry = foundry;
const { MODELS } = await import("../../module/data/models");

/** The paths of the fields that hold nothing but their default in any of `values`. */
function unused(field, values, path) {
  const given = values.filter((value) => value !== null);
  if (field.fields) {
    return Object.entries(field.fields)
      .filter(([key]) => key !== "format")
      .flatMap(([key, inner]) =>
        unused(
          inner,
          given.map((value) => value[key]),
          `${path}.${key}`,
        ),
      );
  }
  if (field.element) return unused(field.element, given.flat(), path);
  return values.some((value) => value !== field.clean(undefined)) ? [] : [path];
}

test("every format so far has a saved world", () => {
  expect(FORMATS.sort((a, b) => a - b)).toEqual(Array.from({ length: FORMAT }, (_, index) => index + 1));
});

describe.each(FORMATS)("the world of format %i", (format) => {
  const world = migrated(savedWorld(format), STEPS);

  test("loses no value to today's schemas", () => {
    for (const [name, { type, system }] of documentsIn(world)) {
      expect(new MODELS[name][type](system).toObject()).toMatchObject({ ...system, format: FORMAT });
    }
    const { format: _, ...rulings } = upgradedRulings(settingIn(world, "rulings"), format, STEPS);
    expect(toDataField(group(rulingFields)).clean(rulings)).toMatchObject(rulings);
  });

  test("has cards that can still be read, and worked out again", () => {
    for (const record of recordsIn(world)) {
      expect(exchangeFrom(record)).toMatchObject(record);
      for (const { intent } of exchangesIn(record))
        expect(parse(ACTIONS.get(intent.kind).args, intent.args)).toMatchObject(intent.args);
    }
  });
});

test("C20: a sweep goes on past a miss on a card of format 1, and stops in the rest of its world", () => {
  const world = migrated(savedWorld(1), STEPS);
  const rulings = upgradedRulings(settingIn(world, "rulings"), 1, STEPS);
  const onCards = recordsIn(world).map((record) => exchangeFrom(record).rulings.cards.sweepStops);
  expect([...new Set(onCards)]).toEqual([false]);
  expect(toDataField(group(rulingFields)).clean(rulings).cards.sweepStops).toBe(true);
});

describe("the world of today's format", () => {
  const world = savedWorld(FORMAT);

  test("uses every field of every model, so a new field needs a new format", () => {
    const documents = documentsIn(world);
    const idle = Object.entries(MODELS).flatMap(([name, models]) =>
      Object.entries(models).flatMap(([type, { schema }]) => {
        const systems = documents
          .filter(([each, source]) => each === name && source.type === type)
          .map(([, { system }]) => system);
        return unused(
          schema,
          systems.map((system) => schema.clean(system)),
          `${name}.${type}`,
        );
      }),
    );
    const rulings = toDataField(group(rulingFields));
    expect([...idle, ...unused(rulings, [rulings.clean(settingIn(world, "rulings"))], "rulings")]).toEqual([]);
  });

  test("has a card in every state, every kind of input, private cards and an unlinked token's own data", () => {
    const records = recordsIn(world);
    expect(new Set(records.map(({ state }) => state))).toEqual(new Set(exchangeSchema.entries.state.options));
    const inputs = Object.keys(exchangeSchema.entries.inputs.entries);
    expect(inputs.filter((key) => !records.some((record) => Object.keys(record.inputs[key]).length))).toEqual([]);
    expect(records.map(({ intent }) => intent.mode)).toEqual(expect.arrayContaining(["public", "gm", "blind"]));
    expect(records.some(({ group }) => group?.cards.length)).toBe(true);
    const deltas = world.Scene[0].tokens.map(({ delta }) => delta);
    expect(deltas.some(({ system }) => system?.wounds?.value)).toBe(true);
    expect(deltas.some(({ items }) => items?.length)).toBe(true);
  });
});
