import type { Plain } from "../../shared/objects";
import { generation } from "../address";
import { type ActiveEffect, type Change, MODES } from "../documents/active-effect";
import { h, redraw } from "../shell/dom";
import { DocumentSheetV2 } from "./sheets";

function changeRow(change: Change, index: number): HTMLElement {
  const name = (key: string) => `${generation === 14 ? "system." : ""}changes.${index}.${key}`;
  const input = (label: string, key: keyof Change, type = "text") =>
    h("label", {}, label, h("input", { type, name: name(key), value: change[key] }));
  const options = (generation === 14 ? [...MODES, "subtract"] : MODES).map((type, mode) =>
    h(
      "option",
      { value: generation === 14 ? type : mode, selected: type === change.type || mode === change.mode },
      type,
    ),
  );
  return h(
    "fieldset",
    {},
    h("legend", {}, `Change ${index + 1}`),
    input("Key", "key"),
    h("label", {}, "Type", h("select", { name: name(generation === 14 ? "type" : "mode") }, options)),
    input("Value", "value"),
    input("Priority", "priority", "number"),
    generation === 14 && input("Phase", "phase"),
  );
}

/** Edits an Active Effect's name and the changes that it has. */
export class ActiveEffectConfig extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Plain = {
    window: { contentClasses: ["standard-form"] },
    position: { width: 480 },
    form: { closeOnSubmit: true },
  };

  override async _renderHTML(): Promise<HTMLElement[]> {
    const { name, _changes } = this.document as ActiveEffect;
    return [
      h("label", {}, "Name", h("input", { type: "text", name: "name", value: name })),
      ..._changes.map(changeRow),
      h("button", { type: "submit" }, "Save"),
    ];
  }

  override _replaceHTML(result: unknown, content: HTMLElement): void {
    redraw(content, result as HTMLElement[]);
  }
}
