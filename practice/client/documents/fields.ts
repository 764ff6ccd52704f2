import { BooleanField, NumberField, ObjectField, SchemaField, StringField } from "../../data/fields";
import { isId } from "../../shared/objects";

/** A document given where its id is wanted stands for that id. */
class IdField extends StringField {
  protected override cast(value: unknown): unknown {
    return super.cast(typeof value === "object" && value !== null && "id" in value ? value.id : value);
  }
}

const IMAGE = /^data:image\/|\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?.*)?$/i;
const BAD_ID = "must be a valid 16-character alphanumeric ID";

/** The kinds of field that core documents are made of. */
export const field = {
  id: (initial?: () => string) =>
    new IdField({ required: true, nullable: true, blank: false, initial, validate: isId, validationError: BAD_ID }),
  name: () => new StringField({ required: true, blank: false }),
  text: (initial = "") => new StringField({ required: true, initial }),
  optionalText: (initial: () => string | undefined | null = () => null) =>
    new StringField({ required: true, nullable: true, initial }),
  image: (initial: string | null = null) =>
    new StringField({
      required: true,
      nullable: true,
      initial,
      validate: (path) => IMAGE.test(path as string),
      validationError: "does not have a valid file extension",
    }),
  flag: (initial = false) => new BooleanField({ initial }),
  number: (initial = 0) => new NumberField({ required: true, nullable: false, initial }),
  object: () => new ObjectField(),
  ownership: (level = 0) => new ObjectField({ initial: { default: level } }),
  stats: () =>
    new SchemaField({
      coreVersion: field.optionalText(),
      systemId: field.optionalText(),
      systemVersion: field.optionalText(),
      createdTime: new NumberField({ required: true }),
      modifiedTime: new NumberField({ required: true }),
      lastModifiedBy: field.optionalText(),
      compendiumSource: field.optionalText(),
      duplicateSource: field.optionalText(),
    }),
};

export const common = () => ({ _id: field.id(), flags: field.object(), _stats: field.stats() });
export const typed = (initial?: string) => ({
  type: new StringField({ required: true, blank: false, initial }),
  system: field.object(),
});
export const filed = () => ({
  name: field.name(),
  folder: field.id(),
  sort: field.number(),
  ownership: field.ownership(),
});
