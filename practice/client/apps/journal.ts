import { deepClone, text, type Plain } from "../../shared/objects";
import type { ClientDocument } from "../documents/document";
import type { JournalEntry, JournalEntryPage } from "../documents/simple";
import { askForNew } from "../shell/create";
import { h, redraw, sanitize } from "../shell/dom";
import type { AppOptions, ApplicationV2, RenderOptions } from "./application";
import { HandlebarsApplicationMixin, type Part } from "./parts";
import { sheetClassOf } from "./sheet-registry";
import { DocumentSheetV2 } from "./sheets";
import { TextEditor } from "./text-editor";

export class JournalEntryPageHandlebarsSheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static override DEFAULT_OPTIONS: Plain = {
    classes: ["journal-sheet", "journal-entry-page"],
    mode: "edit",
    window: { resizable: true },
    position: { width: 600, height: 680 },
    form: { submitOnChange: true },
  };
  static VIEW_PARTS: Record<string, Part> = {};
  static EDIT_PARTS: Record<string, Part> = {
    header: { template: "templates/journal/page-header.hbs" },
    footer: { template: "templates/journal/page-footer.hbs" },
  };

  override _initializeApplicationOptions(given: Plain): AppOptions {
    const options = super._initializeApplicationOptions(given);
    return options.mode === "view" ? { ...options, uniqueId: `${options.uniqueId}-view` } : options;
  }

  get page(): ClientDocument {
    return this.options.document as ClientDocument;
  }

  get isView(): boolean {
    return this.options.mode === "view";
  }

  override _configureRenderParts(): Record<string, Part> {
    const { VIEW_PARTS, EDIT_PARTS } = this.constructor as typeof JournalEntryPageHandlebarsSheet;
    return deepClone(this.isView ? VIEW_PARTS : EDIT_PARTS);
  }

  override async _preparePartContext(partId: string, context: Plain, options: RenderOptions): Promise<Plain> {
    await super._preparePartContext(partId, context, options);
    if (partId === "content") await this._prepareContentContext(context, options);
    return context;
  }

  async _prepareContentContext(_context: Plain, _options: RenderOptions): Promise<void> {}
}

/** One page at a time, beside a list of them all. */
export class JournalEntrySheet extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Plain = {
    tag: "div",
    classes: ["journal-entry"],
    window: { resizable: true },
    position: { width: 860, height: 720 },
  };
  #pageId: unknown;
  #view: ApplicationV2 | undefined;

  override async _renderHTML(_context: Plain, options: RenderOptions): Promise<HTMLElement[]> {
    const pages = (this.document as JournalEntry).pages.filter((page) => page.visible);
    pages.sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0));
    this.#pageId = options.pageId ?? this.#pageId;
    const shown = pages.find(({ id }) => id === this.#pageId) ?? pages[0];
    const links = pages.map((page) => {
      const onclick = () => this.render({ pageId: page.id });
      return h("button", { onclick, "data-key": page.id, "aria-current": page === shown && "page" }, page.name);
    });
    const onclick = () => askForNew("JournalEntryPage", this.document);
    const add = this.isEditable && h("button.add", { onclick, "data-key": "add" }, "Add a page");
    const list = h("nav.journal-pages", { "aria-label": `Pages of ${this.title}` }, links, add);
    return [list, h("div.journal-body", { tabindex: 0 }, shown && (await this.#draw(shown)))];
  }

  async #draw(page: JournalEntryPage): Promise<HTMLElement> {
    await this.#view?.close();
    const Sheet = sheetClassOf(page);
    const edit = Sheet && this.isEditable && h("button", { onclick: () => page.sheet?.render(true) }, "Edit page");
    const heading = h("div.row", {}, page.title.show && h("h2", {}, page.name), edit);
    if (Sheet && page.type !== "text") {
      this.#view = new Sheet({ document: page, mode: "view", tag: "div", window: { frame: false } });
      await this.#view.render(true);
      return h("article", {}, heading, this.#view.element);
    }
    const html = await TextEditor.enrichHTML(sanitize(page.text.content), { relativeTo: page, secrets: page.isOwner });
    const picture = page.src && h("img", { src: page.src, alt: page.name });
    return h("article", {}, heading, picture, h("div.journal-page-content", { html }));
  }

  override _replaceHTML(result: unknown, content: HTMLElement): void {
    redraw(content, result as HTMLElement[]);
  }

  override async _preClose(): Promise<void> {
    await this.#view?.close();
  }
}

/** Edits a text page or a macro as its bare source. */
export class SourceSheet extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Plain = {
    window: { contentClasses: ["standard-form"] },
    position: { width: 560 },
    form: { closeOnSubmit: true },
  };

  override async _renderHTML(): Promise<HTMLElement[]> {
    const { name, _own } = this.document;
    const [path, label, value] =
      "command" in _own ? ["command", "Command", _own.command] : ["text.content", "HTML", (_own.text as Plain).content];
    return [
      h("label", {}, "Name", h("input", { type: "text", name: "name", value: name })),
      h("label", {}, label, h("textarea", { name: path, rows: 14 }, text(value))),
      h("button", { type: "submit" }, "Save"),
    ];
  }

  override _replaceHTML(result: unknown, content: HTMLElement): void {
    redraw(content, result as HTMLElement[]);
  }
}
