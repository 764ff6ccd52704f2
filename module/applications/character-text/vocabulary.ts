import { pick, uniqBy } from "es-toolkit";
import { rulings } from "../../data/settings";
import type { Rulings } from "../../engine";
import { currentUser, isA, SYSTEM_ID, translate } from "../../foundry";
import { itemStateOf } from "../../foundry/live/world";
import { nameKey } from "../../games";
import { type KnownItem, Vocabulary } from "../../games/character-text";
import { skillsInWorld } from "../known-skills";

const known = (item: Item, origin: KnownItem["origin"]): KnownItem[] =>
  itemStateOf(item).map(({ name, type, img, system }) => ({ name, type, img, system, origin, uuid: item.uuid ?? "" }));

async function inCompendiums(): Promise<KnownItem[]> {
  const packs = game.packs?.filter(({ documentName, visible }) => documentName === "Item" && visible) ?? [];
  const items = packs.map(async (pack) => {
    const documents: unknown[] = await pack.getDocuments();
    const origin = pack.collection.startsWith(`${SYSTEM_ID}.`) ? "bundled" : "compendium";
    return documents.flatMap((each) => (isA("Item", each) ? known(each, origin) : []));
  });
  return (await Promise.all(items)).flat();
}

function inWorld(): KnownItem[] {
  const items = game.items?.filter((item) => item.testUserPermission(currentUser(), "OBSERVER")) ?? [];
  // A skill that only a character has lends a new one how it is rolled, and nothing of their own.
  const skills = skillsInWorld()
    .flatMap((skill) => (skill.actor ? itemStateOf(skill) : []))
    .flatMap(({ name, type, system }): KnownItem[] =>
      type === "skill" ? [{ name, type, system: pick(system, ["attribute", "countsAs"]), origin: "sheet" }] : [],
    );
  return [...items.flatMap((item) => known(item, "world")), ...uniqBy(skills, ({ name }) => nameKey(name))];
}

/** Loads the compendiums' items. What it gives is called for each reading, and so sees the world as it is by then. */
export async function loadVocabulary(own?: Rulings): Promise<() => Vocabulary> {
  const packed = await inCompendiums();
  return () => new Vocabulary(translate, [...inWorld(), ...packed], own ?? rulings());
}
