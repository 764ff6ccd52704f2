import { type Field, type ItemState, text } from "../../engine";
import { localize, translate } from "../../foundry";

/** What the `pnp-field` partial draws. A choice is named by `PNP.Choice.<last step of the path>.<choice>`. */
export function fieldView(field: Field<unknown>, path: string, value: unknown, label: string) {
  const name = path.split(".").at(-1) ?? "";
  const options =
    field.choices && selectOptions(field.choices, value, (choice) => translate(`PNP.Choice.${name}.${choice}`));
  const control = options ? "select" : field.range ? "number" : typeof value === "boolean" ? "checkbox" : "text";
  return { path, label, value, control, options, range: field.range };
}

/** The options of a `select`. */
export const selectOptions = (values: readonly string[], chosen: unknown, label: (value: string) => string) =>
  values.map((value) => ({ value, label: label(value), selected: value === chosen }));

/** An item's name for a list. Those that share a name are numbered from the second on, in the order of the sheet. */
export function listedName(item: ItemState, all: readonly ItemState[]): string {
  const number = all.filter(({ name }) => name === item.name).indexOf(item) + 1;
  return number > 1 ? localize(text("PNP.Item.Numbered", { name: item.name, number })) : item.name;
}
