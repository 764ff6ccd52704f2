import { confirm } from "../../documents/confirm";
import { text } from "../../engine";
import { isA, openWindow, writable } from "../../foundry";
import { closestData, valueOf } from "../base/controls";
import { listedEffects } from "./active-effect-rows";

/** Handles a control in the row of an Active Effect. Its `data-does` says which one it is. */
export async function useControl(actor: Actor, control: HTMLElement): Promise<void> {
  const effect = listedEffects(actor).find(({ uuid }) => uuid === closestData(control, "effect-uuid"));
  if (!effect) return;
  const { name, parent, sheet } = effect;
  if (control.dataset.does === "switch") await writable(effect).update({ disabled: !valueOf(control) });
  else if (control.dataset.does === "delete") {
    const question = isA("Item", parent)
      ? text("PNP.ActiveEffect.DeleteFromItem", { name, item: parent.name })
      : text("PNP.Sheet.DeleteQuestion", { name });
    // It may have been deleted while the question was open.
    if ((await confirm("PNP.Sheet.Delete", question)) && listedEffects(actor).some(({ uuid }) => uuid === effect.uuid))
      await effect.delete();
  } else if (sheet instanceof foundry.applications.api.ApplicationV2) await openWindow(sheet);
  // A module may have replaced Foundry's sheet with one of the older kind.
  else sheet?.render(true);
}
