import { type Column, itemsOf, type ItemState, text, type TextArg, type WorldReader } from "../../engine";
import { COMPLICATIONS, type Grade, IMPROVISED } from "./rules/complications";
import type { CardCharacter } from "./schema/actor";

export interface Complication {
  /** What styles and the barred list call it: the key of a built-in one, or the name of a GM's own. */
  id: string;
  name: TextArg;
  hint: TextArg;
  column: Column;
  grades: readonly Grade[];
  /** It is on a character, whose owner could have written it. */
  carried: boolean;
}

const builtIn = Object.entries({ ...COMPLICATIONS, improvised: IMPROVISED }).map(([id, grades]): Complication => {
  const words = { name: text(`PNP.Complication.${id}.Name`), hint: text(`PNP.Complication.${id}.Hint`) };
  return { id, ...words, column: "physical", grades, carried: false };
});

export const complicationId = ({ name, system }: Pick<ItemState<"complication">, "name" | "system">): string =>
  system.key || name;

function fromItem(item: ItemState<"complication">, carried: boolean): Complication {
  const { description, column, grades } = item.system;
  return { id: complicationId(item), name: item.name, hint: description, column, grades, carried };
}

/** C20: every complication, barred or not. The world's items replace the built-in ones; a character's never do. */
export function allComplications(world: WorldReader, character?: CardCharacter): Complication[] {
  const inWorld = world.library.flatMap((item) => (item.type === "complication" ? fromItem(item, false) : []));
  const byId = new Map([...builtIn, ...inWorld].map((each) => [each.id, each]));
  for (const item of character ? itemsOf(character, "complication") : []) {
    if (!byId.has(complicationId(item))) byId.set(complicationId(item), fromItem(item, true));
  }
  return [...byId.values()].filter(({ grades }) => grades.length);
}

/** C19 */
export const isBarred = (id: string, { rulings }: WorldReader): boolean => rulings.barred.includes(id);

export interface StyleElement {
  id: string;
  name: string;
  fits: readonly string[];
}

/** C19: the elements of a character's Combat Styles, if the world uses styles. */
export function elementsOf(character: CardCharacter, { rulings }: WorldReader): StyleElement[] {
  return (rulings.cards.styles ? itemsOf(character, "style") : []).flatMap((style) =>
    style.system.elements.map(({ name, fits }, at) => ({ id: `${style.id}:${at}`, name: name || style.name, fits })),
  );
}
