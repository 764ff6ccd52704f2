import { expect, test } from "vitest";
import { foundry } from "../../lib/practice/data.js";

const { ArrayField, BooleanField, NumberField, ObjectField, SchemaField, StringField } = foundry.data.fields;

function modelOf(schema, statics = {}) {
  class Model extends foundry.abstract.TypeDataModel {}
  return Object.assign(Model, { defineSchema: () => schema }, statics);
}

const stored = (field, value) => new (modelOf({ field }))({ field: value }).toObject().field;

test.for([
  ["an optional number stays undefined", new NumberField(), undefined, undefined],
  ["a required number starts null", new NumberField({ required: true }), undefined, null],
  ["a number is cast and rounded", new NumberField({ integer: true }), "2.6", 3],
  ["a number is clamped", new NumberField({ min: 1, max: 5 }), 9, 5],
  ["a null that is not allowed becomes the initial value", new NumberField({ nullable: false, initial: 2 }), null, 2],
  ["a required string starts blank", new StringField({ required: true }), undefined, ""],
  ["a string is trimmed", new StringField(), " a ", "a"],
  ["a boolean starts false", new BooleanField(), undefined, false],
  ["a form's rows become an array", new ArrayField(new NumberField()), { 1: "7", 0: "4" }, [4, 7]],
  ["an unknown key is dropped", new SchemaField({ a: new BooleanField() }), { b: 1 }, { a: false }],
  ["a dotted key is expanded, even in an array", new ArrayField(new ObjectField()), [{ "a.b": 1 }], [{ a: { b: 1 } }]],
])("%s", ([, field, given, expected]) => {
  expect(stored(field, given)).toEqual(expected);
});

test.for([
  ["must be a finite number", new NumberField(), "many"],
  ["is not a valid choice", new StringField({ choices: ["a"] }), "b"],
  ["may not be a blank string", new StringField({ choices: ["a"] }), ""],
  [
    "field.1: may not be null",
    new ArrayField(new StringField({ required: true, blank: false, initial: null })),
    ["a", null],
  ],
])("validation says: %s", ([message, field, given]) => {
  expect(() => stored(field, given)).toThrow(message);
});

test("objects merge and arrays are replaced", () => {
  const model = new (modelOf({ bag: new ObjectField(), list: new ArrayField(new NumberField()) }))({
    bag: { a: 1 },
    list: [1, 2],
  });
  model.updateSource({ bag: { b: 2 }, list: [3] });
  expect(model.toObject()).toEqual({ bag: { a: 1, b: 2 }, list: [3] });
});

test("a field belongs to one schema, and a migration must return its data", () => {
  const field = new NumberField();
  expect(() => new SchemaField({ a: field, b: field })).toThrow("already belongs");
  expect(() => new (modelOf({}, { migrateData() {} }))()).toThrow("must return the data");
});
