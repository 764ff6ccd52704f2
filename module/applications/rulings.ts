import { changeRulings, rulings, setRulings } from "../data/settings";
import { confirm } from "../documents/confirm";
import { fieldAt, group, text, valueAt, withValue } from "../engine";
import { openWindow, template, translate } from "../foundry";
import { LADDER } from "../games";
import { rulingFields } from "../games/schema";
import { labelOf, valueOf } from "./base/controls";
import { fieldView } from "./base/field-view";
import { type Handlers, SystemWindow } from "./base/windows";

const shape = group(rulingFields);

function gameSection(game: "pool" | "cards") {
  const fields = Object.entries(rulingFields[game].fields).map(([key, field]) => {
    const value = valueAt(rulings()[game], key);
    const view = fieldView(field, `${game}.${key}`, value, translate(`PNP.Ruling.${key}.name`));
    return { ...view, hint: translate(`PNP.Ruling.${key}.hint`), changed: value !== field.initial() };
  });
  return { game, heading: translate(`PNP.GameTitle.${game}`), fields };
}

/** Every ruling that a world can change. Each is saved as it is changed. */
class RulingsWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-rulings",
    window: { title: "PNP.Rulings.Title", resizable: true },
    position: { width: 560, height: 700 },
  };
  static override PARTS = { rulings: { template: template("rulings") } };

  protected override renderHooks(): string[] {
    return ["createSetting", "updateSetting"];
  }

  protected override context(): object {
    const ladder = LADDER.map(({ id, result }) => ({ id, result, name: rulings().ladder[id] }));
    return { sections: [gameSection("pool"), gameSection("cards")], ladder };
  }

  protected override actions(): Handlers {
    return {
      rule: (control) => {
        const [path, value] = [control.dataset.field ?? "", valueOf(control)];
        fieldAt(shape, path)?.check(value ?? "", labelOf(control));
        return changeRulings((current) => withValue(current, path.split("."), value));
      },
      reset: async () => {
        if (await confirm("PNP.Rulings.Reset", text("PNP.Rulings.ResetQuestion"))) await setRulings({});
      },
    };
  }
}

let instance: RulingsWindow | undefined;

export const openRulings = (): Promise<void> => openWindow((instance ??= new RulingsWindow()));
