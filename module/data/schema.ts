import type { Field, Fields } from "../engine/fields";

/** A new Foundry field each time, since one can belong to only one schema. */
export function toDataField(field: Field<unknown>): foundry.data.fields.DataField.Any {
  const { ArrayField, BooleanField, HTMLField, NumberField, SchemaField, StringField } = foundry.data.fields;
  const { fields, element, choices, range } = field;
  if (element) return new ArrayField(toDataField(element), { initial: () => [field.initial()].flat() });
  const initial = field.initial();
  if (fields && initial === null) return new SchemaField(toSchema(fields), { required: true, nullable: true, initial });
  if (fields) return new SchemaField(toSchema(fields));
  if (typeof initial === "boolean") return new BooleanField({ initial });
  if (typeof initial === "string") {
    if (choices) return new StringField({ required: true, blank: false, choices: [...choices], initial });
    if (field.isRichText) return new HTMLField({ required: true, blank: true, initial });
    return new StringField({ required: true, blank: true, trim: false, initial });
  }
  const start = initial === null ? null : Number(initial);
  return new NumberField({ required: true, integer: true, nullable: start === null, ...range, initial: start });
}

export function toSchema(fields: Fields): foundry.data.fields.DataSchema {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, toDataField(field)]));
}
