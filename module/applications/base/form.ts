import { mapValues } from "es-toolkit";
import { showingRefusals } from "../../documents/refusals";
import { Refusal, type Text } from "../../engine";
import { documentHooks, listen, openWindow, template } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { TARGETS_CHANGED } from "../targets";
import { closest, FormValues } from "./controls";
import { type Handlers, SystemWindow } from "./windows";

export interface FormSpec<T> {
  /** A string is shown as it is. A Text is localized on each render, so it keeps up with a character's new name. */
  title: string | Text;
  submitLabel: string;
  /** The partial that draws the fields, such as `pnp-roll-form`. Its inputs are read by `name`. */
  partial: string;
  width?: number;
  /** While a form with this key is open, asking for another only brings that one to the front. */
  key?: object;
  initial?: ConstructorParameters<typeof FormValues>[0];
  /** What the partial sees. It is called on every keystroke, and whenever the world changes. */
  context(values: FormValues): object;
  /** What the partial sees as `preview`. If it throws a Refusal, that is shown, and the form stays usable. */
  preview?(values: FormValues): object;
  /** Buttons inside the form. They may `set` values; the form redraws after them. */
  actions?(values: FormValues): Handlers;
  /** Called when the user changes their targets while the form is open. */
  retarget?(values: FormValues): void;
  /** If it refuses, or gives undefined, the form stays open with all that was typed. */
  submit(values: FormValues): T | undefined | Promise<T | undefined>;
}

class LiveForm<T> extends SystemWindow {
  static override DEFAULT_OPTIONS: object = { classes: ["pnp-form-window"], position: { height: "auto" } };
  static override PARTS = { form: { template: template("form") } };

  readonly #values: FormValues;
  #result: T | undefined;
  #submitting = false;
  /** The last context that was not refused. The form goes on showing it. */
  #fields: object = {};
  #unwatchTargets: (() => void) | undefined;

  constructor(
    private readonly spec: FormSpec<T>,
    private readonly done: (result: T | undefined) => void,
  ) {
    super({ position: { width: spec.width ?? 380 } });
    this.#values = new FormValues(spec.initial);
  }

  override get title(): string {
    return localizeForViewer(this.spec.title);
  }

  protected override renderHooks(): string[] {
    return documentHooks("Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant", "Setting");
  }

  protected override context(): object {
    const { partial, submitLabel } = this.spec;
    try {
      this.#fields = this.spec.context(this.#values);
      return { ...this.#fields, partial, submitLabel, preview: this.spec.preview?.(this.#values) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...this.#fields, partial, submitLabel, problem: localizeForViewer(error.text) };
    }
  }

  protected override actions(): Handlers {
    const buttons = this.spec.actions?.(this.#values) ?? {};
    const rendering = mapValues(buttons, (action) => async (target: HTMLElement, event: Event) => {
      await action?.(target, event);
      await this.render();
    });
    return { cancel: () => this.close(), ...rendering };
  }

  protected override onOpen(): void {
    this.#unwatchTargets = listen([TARGETS_CHANGED], () => {
      this.spec.retarget?.(this.#values);
      void this.render();
    });
    this.element.addEventListener("input", () => {
      this.#values.read(this.element);
      void this.render();
    });
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit();
    });
    // Enter submits from a text box by itself, but not from a list, nor if the form as a whole has the focus.
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || closest(event, "button, summary, input, textarea, a")) return;
      event.preventDefault();
      void this.#submit();
    });
    const first = (selector: string) => this.element.querySelector<HTMLElement>(selector);
    (first("[autofocus]") ?? first("input, select") ?? first("[type=submit]"))?.focus({ preventScroll: true });
  }

  async #submit(): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    try {
      this.#values.read(this.element);
      this.#result = await showingRefusals(() => this.spec.submit(this.#values));
      if (this.#result !== undefined) await this.close({ animate: false });
    } finally {
      this.#submitting = false;
    }
  }

  protected override onClosed(): void {
    this.#unwatchTargets?.();
    this.done(this.#result);
  }
}

const openForms = new WeakMap<object, SystemWindow>();

/** Opens a form that updates as it is filled in. Resolves to what `submit` gave, or to undefined if it is dismissed. */
export function promptForm<T>(spec: FormSpec<T>): Promise<T | undefined> {
  const { key = spec } = spec;
  const open = openForms.get(key);
  if (open) return openWindow(open).then(() => undefined);
  return new Promise<T | undefined>((resolve, reject) => {
    const form = new LiveForm(spec, resolve);
    openForms.set(key, form);
    openWindow(form).catch(reject);
  }).finally(() => openForms.delete(key));
}
