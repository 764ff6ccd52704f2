import { isRecord, type ItemState, type ItemType, Refusal } from "../engine";
import { addToUpdate, type Data, EFFECT_IMAGE, icon, translate, writable } from "../foundry";
import { itemStateOf } from "../foundry/live/world";
import { complicationId, isIdTaken, renamedSkill } from "../games";
import { withWholeSystem } from "./compendium-entry";
import { checkUpdate, showRefusal } from "./refusals";

const ITEM_ICONS: Partial<Record<string, string>> = {
  skill: icon("skills"),
  talent: icon("star-swirl"),
  weapon: icon("broadsword"),
  armor: icon("breastplate"),
  gear: icon("knapsack"),
  ability: icon("embrassed-energy"),
  complication: icon("tripwire"),
  style: icon("sword-spin"),
  deck: icon("poker-hand"),
  effect: EFFECT_IMAGE,
} satisfies Record<ItemType, string>;

/** The other items of its actor, or of the world. */
function siblingsOf({ actor, pack }: Item): ItemState[] {
  const items: Item[] = actor?.items.contents ?? (pack ? [] : (game.items?.contents ?? []));
  return items.flatMap(itemStateOf);
}

/** Whether it has the name that a new item is given, which Foundry may have numbered. */
const isUnnamed = ({ name, type }: Item): boolean => name.replace(/ \(\d+\)$/, "") === translate(`TYPES.Item.${type}`);

/** What an item must store as it is renamed, so that whatever names it still means it. */
function renamed(item: Item, name: string): Data {
  const [state] = itemStateOf(item);
  if (state?.type === "complication") return { key: complicationId(state, siblingsOf(item)) };
  return state?.type === "skill" && !isUnnamed(item) ? renamedSkill(state, name) : {};
}

export class SystemItem extends foundry.documents.Item {
  override async update(...args: Parameters<Item["update"]>): Promise<this | undefined> {
    checkUpdate(this, args[0]);
    return super.update(...withWholeSystem(this, args));
  }

  protected override async _preCreate(...args: Parameters<Item["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const img = ITEM_ICONS[this.type];
    if (img && !args[0].img) writable(this).updateSource({ img });
    const [state] = itemStateOf(this);
    if (state?.type === "effect" && this.actor) {
      showRefusal(new Refusal("PNP.Effect.NotAnItem", { name: this.name }));
      return false;
    }
    if (state?.type !== "complication") return;
    if ((isUnnamed(this) && !state.system.key) || isIdTaken(state, siblingsOf(this)))
      writable(this).updateSource({ "system.key": foundry.utils.randomID() });
  }

  protected override async _preUpdate(...args: Parameters<Item["_preUpdate"]>): Promise<boolean | void> {
    const changed: unknown = args[0];
    if (isRecord(changed) && typeof changed.name === "string" && changed.name !== this.name) {
      for (const [key, value] of Object.entries(renamed(this, changed.name)))
        addToUpdate(changed, `system.${key}`, value);
    }
    return super._preUpdate(...args);
  }
}
