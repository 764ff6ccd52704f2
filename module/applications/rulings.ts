import { isEqual } from "es-toolkit";
import { changeRulings, rulings, setRulings } from "../data/settings";
import { confirm } from "../documents/confirm";
import { fieldAt, type Game, group, type Text, text, valueAt, withValue } from "../engine";
import { openWindow, template, translate } from "../foundry";
import { GAME_IDS, LADDER } from "../games";
import { rulingFields } from "../games/schema";
import { labelOf, valueOf } from "./base/controls";
import { fieldView } from "./base/field-view";
import { type Handlers, SystemWindow } from "./base/windows";

const shape = group(rulingFields);

/** What is known of the pace of a game's fights. With no `lines`, its sample fight is still being played. */
interface Pace {
  rulings: object;
  controller: AbortController;
  lines?: Text[];
}

function gameSection(game: Game, pace: Pace | undefined) {
  const fields = Object.entries(rulingFields[game].fields).map(([key, field]) => {
    const value = valueAt(rulings()[game], key);
    const view = fieldView(field, `${game}.${key}`, value, translate(`PNP.Ruling.${key}.name`));
    return { ...view, hint: translate(`PNP.Ruling.${key}.hint`), changed: value !== field.initial() };
  });
  return {
    game,
    heading: translate(`PNP.GameTitle.${game}`),
    fields,
    isChecking: pace && !pace.lines,
    stall: pace?.lines,
  };
}

/** Every ruling that a world can change. Each is saved as it is changed. */
class RulingsWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-rulings",
    window: { title: "PNP.Rulings.Title", resizable: true },
    position: { width: 560, height: 700 },
  };
  static override PARTS = { rulings: { template: template("rulings") } };

  readonly #paces = new Map<Game, Pace>();

  /** Starts to play a game's sample fight under its rulings, if they have changed and are not the defaults. */
  #checkPace(game: Game): Pace | undefined {
    const [now, known] = [rulings(), this.#paces.get(game)];
    if (isEqual(known?.rulings, now[game])) return known;
    known?.controller.abort();
    this.#paces.delete(game);
    if (isEqual(now[game], rulingFields[game].initial())) return undefined;
    const pace: Pace = { rulings: now[game], controller: new AbortController() };
    const { signal } = pace.controller;
    this.#paces.set(game, pace);
    void import("./forecast/stall-warning")
      .then(({ stallWarning }) => stallWarning(game, now, signal))
      .catch((error: unknown) => void (signal.aborted || console.warn(error)))
      .then((lines = []) => {
        pace.lines = lines;
        if (!signal.aborted) void this.render();
      });
    return pace;
  }

  protected override onClosed(): void {
    for (const { controller } of this.#paces.values()) controller.abort();
    this.#paces.clear();
  }

  protected override renderHooks(): string[] {
    return ["createSetting", "updateSetting"];
  }

  protected override context(): object {
    const ladder = LADDER.map(({ id, result }) => ({ id, result, name: rulings().ladder[id] }));
    return { sections: GAME_IDS.map((game) => gameSection(game, this.#checkPace(game))), ladder };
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
