import { ValidationError } from "../../data/fields";
import { messageOf, type Plain } from "../../shared/objects";
import { fault } from "../faults";
import { tell } from "../shell/notifications";
import type { ApplicationV2 } from "./application";

export interface FormConfig {
  handler?: (this: ApplicationV2, event: Event, form: HTMLFormElement, data: FormDataExtended) => unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function valueOf(control: Control): unknown {
  const dtype = control.dataset.dtype ?? (["number", "range"].includes(control.type) ? "Number" : "String");
  const cast = (value: string) => {
    if (dtype === "Number") return value === "" ? null : Number(value);
    return dtype === "Boolean" ? value === "true" : value;
  };
  if (control instanceof HTMLSelectElement && control.multiple) {
    return [...control.selectedOptions].map(({ value }) => cast(value));
  }
  if (control.type !== "checkbox") return cast(control.value);
  const { checked } = control as HTMLInputElement;
  if (!control.hasAttribute("value")) return checked;
  return checked ? cast(control.value) : null;
}

/** Every named control that is not disabled. Controls that share a name give an array. */
export class FormDataExtended {
  readonly object: Plain = {};

  constructor(form: HTMLFormElement) {
    const all = [...form.querySelectorAll<Control>(":is(input, select, textarea)[name]:not([name=''], :disabled)")];
    for (const name of new Set(all.map((control) => control.name))) {
      const named = all.filter((control) => control.name === name);
      const values = named.filter((control) => control.type !== "radio" || control.matches(":checked")).map(valueOf);
      this.object[name] = values.length > 1 ? values : (values[0] ?? null);
    }
    for (const image of form.querySelectorAll<HTMLElement>("img[data-edit]")) {
      this.object[image.dataset.edit ?? ""] = image.getAttribute("src");
    }
  }
}

export async function submitForm(app: ApplicationV2, config: FormConfig, event: Event): Promise<void> {
  const { form } = app;
  if (!form) return;
  try {
    await config.handler?.call(app, event, form, new FormDataExtended(form));
  } catch (error) {
    // A value that the user typed and the schema refuses is no fault of the system's.
    if (!(error instanceof ValidationError)) fault(error);
    tell(messageOf(error));
    return;
  }
  if (config.closeOnSubmit) await app.close({ submitted: true });
}
