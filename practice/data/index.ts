import * as objects from "../shared/objects";
import { ArrayField, BooleanField, HTMLField, NumberField, ObjectField, SchemaField, StringField } from "./fields";
import { DataModel, TypeDataModel } from "./model";

const { deepClone, escapeHTML, expandObject, getProperty, mergeObject, randomID, setProperty } = objects;

/** The part of `foundry` that needs no browser. Assign it to `globalThis.foundry` to load data models in Node. */
export const foundry = {
  abstract: { DataModel, TypeDataModel },
  data: { fields: { ArrayField, BooleanField, HTMLField, NumberField, ObjectField, SchemaField, StringField } },
  utils: { deepClone, escapeHTML, expandObject, getProperty, mergeObject, randomID, setProperty },
};
