import { attempt } from "../../documents/checked";
import { Refusal, type Text } from "../../engine";
import { changesTo, listen } from "../../foundry/hooks";
import { localizeForViewer } from "../../foundry/live/viewer";
import { template } from "../../foundry/system";
import { openWindow } from "../../foundry/windows";
import { TARGETS_CHANGED } from "../targets";
import { type ControlValue, FormValues } from "./controls";
import { type Handlers, SystemWindow } from "./windows";

export interface FormSpec<T> {
  /** A string is plain text, in the user's language. A Text follows the names in it. */
  title: string | Text;
  submitLabel: string;
  /** The partial that draws the fields, such as `pnp-roll-form`. Its inputs are read by `name`. */
  partial: string;
  width?: number;
  initial?: Record<string, ControlValue | string[] | undefined>;
  /** What the partial sees. It is called on every keystroke, and whenever the world changes. */
  context(values: FormValues): object;
  /** What the partial sees as `preview`. If it throws a Refusal, that is shown, and the form stays usable. */
  preview?(values: FormValues): object;
  /** Buttons inside the form. They may `set` values; the form redraws after them. */
  actions?(values: FormValues): Handlers;
  /** Takes in the user's targets, when they pick others while the form is open. */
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
  #shown: object = {};
  #stopFollowing: (() => void) | undefined;

  constructor(
    private readonly spec: FormSpec<T>,
    private readonly done: (result: T | undefined) => void,
  ) {
    super({ position: { width: spec.width ?? 380 } });
    this.#values = new FormValues(spec.initial);
  }

  override get title(): string {
    const { title } = this.spec;
    return typeof title === "string" ? title : localizeForViewer(title);
  }

  protected override watches(): string[] {
    return changesTo("Actor", "Item", "Token", "Combat", "Combatant", "Setting");
  }

  protected override context(): object {
    const { partial, submitLabel } = this.spec;
    try {
      this.#shown = this.spec.context(this.#values);
      return { ...this.#shown, partial, submitLabel, preview: this.spec.preview?.(this.#values) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...this.#shown, partial, submitLabel, problem: localizeForViewer(error.text) };
    }
  }

  protected override actions(): Handlers {
    const own = Object.entries(this.spec.actions?.(this.#values) ?? {}).map(([name, action]) => {
      const redrawing: Handlers[string] = async (target, event) => {
        await action?.(target, event);
        await this.render();
      };
      return [name, redrawing] as const;
    });
    return { cancel: () => this.close(), ...Object.fromEntries(own) };
  }

  protected override opened(): void {
    this.#stopFollowing = listen([TARGETS_CHANGED], () => {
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
    (
      this.element.querySelector<HTMLElement>("[autofocus]") ?? this.element.querySelector<HTMLElement>("[type=submit]")
    )?.focus({ preventScroll: true });
  }

  async #submit(): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    try {
      this.#values.read(this.element);
      this.#result = await attempt(() => this.spec.submit(this.#values));
      if (this.#result !== undefined) await this.close({ animate: false });
    } finally {
      this.#submitting = false;
    }
  }

  protected override closed(): void {
    this.#stopFollowing?.();
    this.done(this.#result);
  }
}

/** Opens a form that follows its inputs live. Resolves to what `submit` gave, or to undefined if it is dismissed. */
export function askForm<T>(spec: FormSpec<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    openWindow(new LiveForm(spec, resolve)).catch(reject);
  });
}
