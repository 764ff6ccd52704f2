import { changeRulings } from "../../data/settings";
import { documentHooks, openWindow, template } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { allComplications, idsIn, isBarred } from "../../games/cards/catalog";
import { valueOf } from "../base/controls";
import { type Handlers, SystemWindow } from "../base/windows";

/** C19: which complications the campaign's realism rules out. */
class BarredWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-barred",
    window: { title: "PNP.Cards.Barred.Title" },
    position: { width: 400, height: "auto" },
  };
  static override PARTS = { barred: { template: template("cards/barred") } };

  protected override renderHooks(): string[] {
    return documentHooks("Setting", "Item");
  }

  protected override async context(): Promise<object> {
    const { readableHint } = await import("../rich-text/readable-text");
    const world = liveWorld();
    return {
      complications: allComplications(world).map((each) => ({
        ...each,
        hint: readableHint(each.hint),
        barred: isBarred(each.id, world),
      })),
    };
  }

  protected override actions(): Handlers {
    return {
      bar: (box) => {
        const [id, barring] = [box.dataset.complication ?? "", valueOf(box)];
        return changeRulings((current) => {
          const others = idsIn(current.barred, liveWorld()).filter((each) => each !== id);
          return { ...current, barred: barring ? [...others, id] : others };
        });
      },
    };
  }
}

let instance: BarredWindow | undefined;

export const openBarred = (): Promise<void> => openWindow((instance ??= new BarredWindow()));
