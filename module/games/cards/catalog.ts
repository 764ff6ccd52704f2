import { uniqBy } from "es-toolkit";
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
  /** It is an item on the character's own sheet, so their player could have written it. */
  carried: boolean;
}

const builtIn = Object.entries({ ...COMPLICATIONS, improvised: IMPROVISED }).map(([id, grades]): Complication => {
  const words = { name: text(`PNP.Complication.${id}.Name`), hint: text(`PNP.Complication.${id}.Hint`) };
  return { id, ...words, column: "physical", grades, carried: false };
});

function fromItem({ name, system }: ItemState<"complication">, carried: boolean): Complication {
  const { key, description, column, grades } = system;
  return { id: key || name, name, hint: description, column, grades, carried };
}

/** C20: every complication, barred or not. The world's items replace the built-in ones; a character's never do. */
export function allComplications(world: WorldReader, character?: CardCharacter): Complication[] {
  const inWorld = world.library.flatMap((item) => (item.type === "complication" ? fromItem(item, false) : []));
  const carried = character ? itemsOf(character, "complication").map((item) => fromItem(item, true)) : [];
  const shared = new Map([...builtIn, ...inWorld].map((each) => [each.id, each]));
  return uniqBy([...shared.values(), ...carried], ({ id }) => id).filter(({ grades }) => grades.length);
}

/** C19 */
export const isBarred = (id: string, { rulings }: WorldReader): boolean => rulings.barred.includes(id);

/** C19: the elements of a character's Combat Styles, if the world uses styles. */
export function elementsOf(character: CardCharacter, { rulings }: WorldReader) {
  return (rulings.cards.styles ? itemsOf(character, "style") : []).flatMap((style) =>
    style.system.elements.map(({ name, fits }, at) => ({ id: `${style.id}:${at}`, name: name || style.name, fits })),
  );
}
