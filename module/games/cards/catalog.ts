import { flatMap, uniqBy } from "es-toolkit";
import { type Column, itemsOf, type ItemState, type Text, text, type TextArg, type WorldReader } from "../../engine";
import type { EffectData } from "../common/effect-fields";
import { COMPLICATIONS, type Grade, IMPROVISED } from "./rules/complications";
import type { CardCharacter } from "./schema/actor";

export interface Complication {
  /** What styles, the barred list and attacks call it. See `complicationId`. */
  id: string;
  name: TextArg;
  /** For an item, this is its description, which is HTML. */
  hint: Text | string;
  column: Column;
  grades: readonly Grade[];
  /** G2: what it leaves on the target when it takes effect, if anything. */
  effects?: EffectData[] | undefined;
  /** It is an item on the character's own sheet, so their player could have written it. */
  carried: boolean;
}

const builtIn = Object.entries({ ...COMPLICATIONS, improvised: IMPROVISED }).map(([id, grades]): Complication => {
  const words = { name: text(`PNP.Complication.${id}.Name`), hint: text(`PNP.Complication.${id}.Hint`) };
  return { id, ...words, column: "physical", grades, carried: false };
});

/** One size of a complication. Disabling had three in format 1, and old cards and macros can still name any of them. */
export function gradeAt({ grades }: Complication, index: number): Grade | undefined {
  return grades[grades === COMPLICATIONS.disabling && index < 3 ? 0 : index];
}

export const isBuiltIn = (id: string): boolean => builtIn.some((each) => each.id === id);

type ComplicationItem = ItemState<"complication">;

const usualId = ({ name, system }: ComplicationItem): string => system.key || name;
const complicationsIn = (items: readonly ItemState[]) => items.filter((item) => item.type === "complication");

/** Whether any of some items already goes by the id that this one would. */
export const isIdTaken = (item: ComplicationItem, others: readonly ItemState[]): boolean =>
  complicationsIn(others).some((other) => usualId(other) === usualId(item));

/** An item goes by its key, or by its name if it has none. Of two that would share one, the second uses its own id. */
export function complicationId(item: ComplicationItem, siblings: readonly ItemState[]): string {
  const earlier = siblings.filter(({ id }) => id < item.id);
  return isIdTaken(item, earlier) ? item.id : usualId(item);
}

function fromItems(items: readonly ItemState[], carried: boolean): Complication[] {
  return complicationsIn(items).map((item) => {
    const { description, column, grades } = item.system;
    const effects = item.system.effects.length ? item.system.effects : undefined;
    return { id: complicationId(item, items), name: item.name, hint: description, column, grades, effects, carried };
  });
}

/** Those that share a name are numbered, so that a list can tell them apart. */
function withNumber(complication: Complication, all: readonly Complication[]): Complication {
  const { id, name } = complication;
  const number = all.filter((other) => other.name === name && other.id <= id).length;
  return number > 1 ? { ...complication, name: text("PNP.Item.Numbered", { name, number }) } : complication;
}

/** C20: every complication, barred or not. The world's items replace the built-in ones; a character's never do. */
export function allComplications(world: WorldReader, character?: CardCharacter): Complication[] {
  const [ofWorld, carried] = [fromItems(world.library, false), fromItems(character?.items ?? [], true)];
  if (!ofWorld.length && !carried.length) return [...builtIn];
  const shared = new Map([...builtIn, ...ofWorld].map((each) => [each.id, each]));
  const all = uniqBy([...shared.values(), ...carried], ({ id }) => id).filter(({ grades }) => grades.length);
  return all.map((each) => withNumber(each, all));
}

/** The ids of the complications in a stored list, in which a macro or a compendium may have given one by its name. */
export function idsIn(list: readonly string[], world: WorldReader, character?: CardCharacter): string[] {
  if (list.every(isBuiltIn)) return [...list];
  const all = allComplications(world, character);
  return list.map(
    (given) => (all.find(({ id }) => id === given) ?? all.find(({ name }) => name === given))?.id ?? given,
  );
}

/** C19 */
export const isBarred = (id: string, world: WorldReader): boolean => idsIn(world.rulings.barred, world).includes(id);

/** C19: the elements of a character's Combat Styles, if the world uses styles. */
export function elementsOf(character: CardCharacter, world: WorldReader) {
  return flatMap(world.rulings.cards.styles ? itemsOf(character, "style") : [], (style) =>
    style.system.elements.map(({ name, fits }, at) => ({
      id: `${style.id}:${at}`,
      name: name || style.name,
      fits: idsIn(fits, world, character),
    })),
  );
}
