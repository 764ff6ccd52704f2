import { fault } from "../faults";
import { h } from "../shell/dom";

/**
 * A stand-in for Foundry's toggled editor, with no formatting menu. It reads its value and its children once, so a
 * patch to either is lost. It drops unsaved text if it is moved, and after a save it shows its old children again.
 */
export class ProseMirrorElement extends HTMLElement {
  #value = "";
  #enriched: string | undefined;
  #editor: HTMLElement | undefined;

  get open(): boolean {
    return this.#editor !== undefined;
  }

  /** While it is open, this has the text that is not saved yet. */
  get value(): string {
    if (!this.#editor) return this.#value;
    const { innerHTML, firstChild } = this.#editor;
    const html =
      firstChild instanceof HTMLElement && !firstChild.matches("br, b, i") ? innerHTML : `<p>${innerHTML}</p>`;
    return html.replaceAll("<p><br></p>", "<p></p>");
  }

  connectedCallback(): void {
    if (!this.getAttribute("name") || !this.hasAttribute("toggled"))
      fault("The table's editor needs a name, and is always toggled.");
    if (this.#enriched === undefined) {
      [this.#value, this.#enriched] = [this.getAttribute("value") ?? "", this.innerHTML];
      this.removeAttribute("value");
    }
    this.#show();
  }

  #show(): void {
    this.#editor = undefined;
    const toggle = h("button.toggle", { "aria-label": "Edit text", onclick: () => this.#edit() }, "✎");
    this.replaceChildren(h("div.editor-content", { html: this.#enriched }), toggle);
  }

  /** Like Foundry's, it keeps no run of ordinary white space. */
  #edit(): void {
    const html = this.#value.replace(/[ \t\n]+/g, " ").replaceAll("<p></p>", "<p><br></p>") || "<p><br></p>";
    const box = { contenteditable: "true", role: "textbox", "aria-multiline": "true", "aria-label": "Text editor" };
    const editor = h("div.editor-content", { ...box, html });
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#save();
    });
    const save = h("button", { onclick: () => this.#save() }, "Save text");
    this.#editor = editor;
    this.replaceChildren(h("menu", {}, h("li", {}, save)), h("div.editor-container", {}, editor));
    this.dispatchEvent(new Event("open"));
    editor.focus();
  }

  #save(): void {
    const { value } = this;
    if (value !== this.#value) {
      this.#value = value;
      this.dispatchEvent(new Event("change", { bubbles: true }));
    }
    this.#show();
    this.dispatchEvent(new Event("close"));
  }
}
