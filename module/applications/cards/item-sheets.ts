import { xor } from "es-toolkit";
import { COLUMNS, type ItemState, type WorldReader } from "../../engine";
import { template } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { allComplications, idsIn, isBuiltIn } from "../../games/cards/catalog";
import { DIFFICULTIES, EFFECTS, MAX_DIFFICULTIES, SIZES } from "../../games/cards/rules/complications";
import { MAX_ELEMENTS } from "../../games/cards/schema/items";
import { edit } from "../base/edit";
import { selectOptions } from "../base/field-view";
import type { Handlers } from "../base/windows";
import { SystemItemSheet } from "../sheets/item-sheet";

export class ComplicationSheet extends SystemItemSheet {
  static override PARTS = { sheet: { template: template("cards/complication") } };

  protected override details(item: ItemState): object {
    if (item.type !== "complication") return {};
    const { grades, column, key } = item.system;
    return {
      replaces: isBuiltIn(key),
      columns: selectOptions(COLUMNS, column, (id) => `PNP.Choice.column.${id}`),
      mayAdd: grades.length < SIZES.length,
      max: MAX_DIFFICULTIES,
      grades: grades.map((grade, index) => ({
        index,
        fades: grade.fades,
        sizes: selectOptions(SIZES, grade.size, (id) => `PNP.Cards.Size.${id}`),
        effects: selectOptions(EFFECTS, grade.effect, (id) => `PNP.Cards.Effect.${id}`),
        costs: DIFFICULTIES.map((kind) => ({ kind, value: grade[kind] })),
      })),
    };
  }
}

export class StyleSheet extends SystemItemSheet {
  static override PARTS = { sheet: { template: template("cards/style") } };

  #owner(world: WorldReader) {
    return world.find(this.document.actor?.uuid ?? "", "cards");
  }

  protected override details(item: ItemState): object {
    if (item.type !== "style") return {};
    const world = liveWorld();
    const known = allComplications(world, this.#owner(world));
    const elements = item.system.elements.map(({ name, ...element }, index) => {
      const fits = idsIn(element.fits, world, this.#owner(world));
      const unknown = fits.filter((id) => !known.some((each) => each.id === id)).map((id) => ({ id, name: id }));
      const all = [...known, ...unknown].map(({ id, name }) => ({ id, name, on: fits.includes(id) }));
      return { index, name, all, fitting: all.filter(({ on }) => on).map((each) => each.name) };
    });
    return { elements, mayAdd: elements.length < MAX_ELEMENTS };
  }

  protected override actions(): Handlers {
    return {
      ...super.actions(),
      fit: ({ dataset: { index, complication } }) =>
        edit(this.document, `system.elements.${index}.fits`, (fits) => {
          const world = liveWorld();
          return xor(idsIn([fits].flat().map(String), world, this.#owner(world)), [complication]);
        }),
    };
  }
}
