import { plain, rows, type Plain } from "../../shared/objects";
import { fault, guarded } from "../faults";
import { localize } from "../i18n";
import { h, sanitize } from "../shell/dom";
import { ApplicationV2 } from "./application";
import { FormDataExtended } from "./forms";

interface Button {
  action: string;
  label: string;
  class?: string;
  default?: boolean;
  disabled?: boolean;
  callback?: (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
}

interface WaitOptions extends Plain {
  rejectClose?: boolean;
  render?: (event: Event, dialog: DialogV2) => unknown;
  close?: (event: Event, dialog: DialogV2) => unknown;
  submit?: (result: unknown, dialog: DialogV2) => unknown;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Plain = {
    id: "dialog-{id}",
    tag: "dialog",
    classes: ["dialog"],
    form: { closeOnSubmit: true },
  };

  constructor(options: Plain = {}) {
    super(options);
    if (!rows(options.buttons).length) throw fault("A dialog needs at least one button.");
  }

  /** Resolves to what the chosen button's callback returns, else to its action, or to null if dismissed. */
  static wait({ rejectClose = false, render, close, submit, ...options }: WaitOptions = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const answer = async (result: unknown) => {
        await submit?.(result, dialog);
        resolve(result);
      };
      const dialog: DialogV2 = new this({ ...options, submit: answer });
      dialog.addEventListener("render", (event) => guarded(() => render?.(event, dialog)));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, ...options }: WaitOptions = {}): Promise<unknown> {
    const buttons = [
      { action: "yes", label: "Yes", callback: () => true, ...plain(yes) },
      { action: "no", label: "No", default: true, callback: () => false, ...plain(no) },
    ];
    return this.wait({ ...options, buttons: [...buttons, ...rows(options.buttons)] });
  }

  static prompt({ ok, ...options }: WaitOptions = {}): Promise<unknown> {
    const button = { action: "ok", label: "Confirm", default: true, ...plain(ok) };
    return this.wait({ ...options, buttons: [button, ...rows(options.buttons)] });
  }

  static input({ ok, ...options }: WaitOptions = {}): Promise<unknown> {
    const callback = (_event: Event, { form }: HTMLButtonElement) => form && new FormDataExtended(form).object;
    return this.prompt({ ...options, ok: { callback, ...plain(ok) } });
  }

  override async _renderHTML(): Promise<HTMLElement> {
    const { content = "", buttons } = this.options as Plain as { content?: string | HTMLElement; buttons: Button[] };
    if (typeof content !== "string" && (content.tagName !== "DIV" || content.attributes.length)) {
      throw fault("A dialog's content is a string, or a div without attributes.");
    }
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const controls = buttons.map((button) => {
      const { action, label, disabled } = button;
      const attributes = { type: "submit", "data-action": action, class: button.class, disabled };
      return h("button", { ...attributes, autofocus: button === preferred }, localize(label));
    });
    const html = typeof content === "string" ? sanitize(content) : content.innerHTML;
    const onsubmit = (event: SubmitEvent) => {
      event.preventDefault();
      const pressed = event.submitter as HTMLButtonElement;
      guarded(() => this.#choose(buttons[controls.indexOf(pressed)], pressed, event));
    };
    const body = h("div.dialog-content.standard-form", { html });
    return h("form.dialog-form.standard-form", { onsubmit }, body, h("div.form-footer", {}, controls));
  }

  async #choose(button: Button | undefined, pressed: HTMLButtonElement, event: Event): Promise<void> {
    const result = (await button?.callback?.(event, pressed, this)) ?? button?.action;
    await (this.options as WaitOptions).submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }

  override _replaceHTML(form: unknown, content: HTMLElement): void {
    content.replaceChildren(form as HTMLElement);
  }

  override async _onFirstRender(): Promise<void> {
    const dialog = this.element as HTMLDialogElement;
    if (this.options.modal) dialog.showModal();
    else dialog.show();
    if (this.options.position.left === undefined) this.setPosition({ left: undefined, top: undefined });
  }
}

interface PickerOptions {
  current?: string;
  callback?: (path: string) => unknown;
}

/** Asks for a path, since the practice table has no files to browse. */
export class FilePicker {
  static implementation = FilePicker;

  constructor(readonly options: PickerOptions = {}) {}

  /** Resolves on opening. The choice comes later, through the callback. */
  async browse(): Promise<void> {
    guarded(() => this.#ask());
  }

  async #ask(): Promise<void> {
    const input = h("input", { type: "text", name: "path", value: this.options.current, autofocus: true });
    const content = h("label", {}, "Path or address of the file", input).outerHTML;
    const { path } = plain(await DialogV2.input({ window: { title: "Choose a file" }, content }));
    if (typeof path === "string" && path) await this.options.callback?.(path);
  }

  async render(): Promise<this> {
    await this.browse();
    return this;
  }
}
