import type { ItemType } from "../engine";
import { icon, writable } from "../foundry";
import { checkUpdate } from "./refusals";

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
} satisfies Record<ItemType, string>;

export class SystemItem extends foundry.documents.Item {
  override async update(...args: Parameters<Item["update"]>): Promise<this | undefined> {
    checkUpdate(this, args[0]);
    return super.update(...args);
  }

  protected override async _preCreate(...args: Parameters<Item["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const img = ITEM_ICONS[this.type];
    if (img && !args[0].img) writable(this).updateSource({ img });
  }
}
