import { showingRefusals } from "../../documents/refusals";
import { isRecord } from "../../engine";
import { type AppWindow, focusedElements, keepClear, listen, prepareWindow } from "../../foundry";
import { freeArea } from "../../foundry/screen";
import { closest, type Handler, saveOrRevert } from "./controls";
import { partialsLoaded } from "./helpers";
import { shareKeys } from "./keyboard";
import { morph } from "./morph";
import { pendingWrites } from "./pending-writes";

export type Parts = Record<string, { template: string }>;

export type Handlers = Partial<Record<string, Handler>>;

const busy = new WeakSet<HTMLElement>();

/** A refusal is shown as a notification, and a second click does nothing until the first is done. */
async function handleClick(action: Handler | undefined, target: HTMLElement, event: Event): Promise<void> {
  if (!action || busy.has(target)) return;
  busy.add(target);
  try {
    await showingRefusals(() => action(target, event));
  } finally {
    busy.delete(target);
  }
}

/** Binds `data-click="name"` and `data-change="name"` to actions, for everything inside `root`, now or later. */
export function bindActions(root: HTMLElement, actions: () => Handlers): void {
  shareKeys(root);
  for (const type of ["click", "change"]) {
    root.addEventListener(type, (event) => {
      const target = closest(event, `[data-${type}]`);
      if (!target) return;
      const action = actions()[target.dataset[type] ?? ""];
      if (type === "click") void handleClick(action, target, event);
      else void showingRefusals(() => saveOrRevert(target, () => action?.(target, event)));
    });
  }
}

/** The members that we use of Foundry's ApplicationV2 and its Handlebars mixin. */
export declare class Application {
  static DEFAULT_OPTIONS: object;
  static PARTS: Parts;
  constructor(options?: object);
  get element(): HTMLElement;
  get id(): string;
  get rendered(): boolean;
  get title(): string;
  get window(): object;
  readonly options: { window: { frame: boolean } };
  readonly position: AppWindow["position"];
  setPosition: AppWindow["setPosition"];
  addEventListener: AppWindow["addEventListener"];
  render(options?: object | boolean, legacy?: object): Promise<this>;
  close(options?: object): Promise<this>;
  bringToFront(): void;
  protected _prepareContext(options: object): Promise<object>;
  protected _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: object): void;
  protected _onFirstRender(context: object, options: object): Promise<void>;
  protected _onRender(context: object, options: object): Promise<void>;
  protected _onClose(options: object): void;
}

/**
 * Extends one of Foundry's Handlebars applications. `Extra` declares what else we use of it, because the compiler
 * cannot finish checking a class that extends the mixin's own types.
 */
export function LiveApplicationMixin<Extra = unknown>(base: unknown) {
  class Live extends (base as typeof Application) {
    #queuedRender: Promise<this> | undefined;
    #unwatch: (() => void) | undefined;
    #isNew = false;
    /** Where we last put the window. If it is elsewhere, the user has moved it. */
    #ourPosition = "";

    /** What the templates see. */
    protected context(): object | Promise<object> {
      return {};
    }
    /** The actions that `data-click` and `data-change` name. */
    protected actions(): Handlers {
      return {};
    }
    /** The hooks after which the window renders again while it is open. */
    protected renderHooks(): readonly string[] {
      return [];
    }
    /** Called each time that the window opens. Parts are patched in place, so listeners on them last. */
    protected onOpen(): void {}
    /** Called each time that a window with a frame opens, once Foundry has positioned it. */
    protected onPlaced(opener: HTMLElement[]): void {
      prepareWindow(this, opener);
    }
    /** Called after every render. */
    protected onRendered(): void {}
    protected onClosed(): void {}
    /** Moves and shrinks the window until it covers nothing that a fight needs. */
    fit(): void {
      keepClear(this);
    }

    /** Renders that are requested together, or during one card's writes, are merged into one. */
    override render(options?: object | boolean, legacy?: object): Promise<this> {
      const isUrgent = options === true || (isRecord(options) && (options.force === true || "combat" in options));
      if (isUrgent || !this.rendered) return this.#renderNow(options, legacy);
      return (this.#queuedRender ??= (async () => {
        await Promise.resolve();
        await pendingWrites();
        this.#queuedRender = undefined;
        // Foundry updates the title only in the render that a rename requested, which may have been merged away.
        const window = this.options.window.frame && { window: { title: this.title } };
        return this.#renderNow({ ...(isRecord(options) ? options : legacy), parts: undefined, ...window });
      })());
    }

    /** Foundry positions a window at the very end of a render. A window that has grown is fitted again. */
    async #renderNow(options?: object | boolean, legacy?: object): Promise<this> {
      const opener = this.rendered ? [] : focusedElements();
      await super.render(options, legacy);
      if (!this.rendered || !this.options.window.frame) return this;
      const position = () => `${this.position.left} ${this.position.top}`;
      if (this.#isNew) this.onPlaced(opener);
      else if (this.position.height === "auto" && this.#ourPosition === position()) this.fit();
      else return this;
      this.#isNew = false;
      this.#ourPosition = position();
      return this;
    }

    /** A key can close the window or reload the page while a box holds unsaved text. Blurring the box saves it. */
    readonly #saveTyping = (): void => {
      if (this.rendered)
        this.element.querySelector<HTMLElement>(":is([data-field], [data-part], prose-mirror *):focus")?.blur();
    };

    override close(options?: object): Promise<this> {
      this.#saveTyping();
      return super.close(options);
    }

    protected override async _prepareContext(options: object): Promise<object> {
      await partialsLoaded();
      return Object.assign(await super._prepareContext(options), { uid: this.id }, await this.context());
    }

    protected override _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: object): void {
      const replaced = Object.entries(result).filter(([part, next]) => {
        const shown = content.querySelector<HTMLElement>(`.pnp[data-application-part="${part}"]`);
        if (shown) morph(shown, next);
        return !shown;
      });
      super._replaceHTML(Object.fromEntries(replaced), content, options);
    }

    protected override async _onFirstRender(context: object, options: object): Promise<void> {
      await super._onFirstRender(context, options);
      this.#isNew = true;
      bindActions(this.element, () => this.actions());
      this.#unwatch = listen(this.renderHooks(), () => void this.render());
      globalThis.addEventListener("beforeunload", this.#saveTyping);
      this.onOpen();
    }

    protected override async _onRender(context: object, options: object): Promise<void> {
      await super._onRender(context, options);
      // A read-only sheet disables every control, even those that change nothing.
      for (const control of this.element.querySelectorAll("[data-harmless]")) control.removeAttribute("disabled");
      this.onRendered();
    }

    protected override _onClose(options: object): void {
      super._onClose(options);
      this.#unwatch?.();
      globalThis.removeEventListener("beforeunload", this.#saveTyping);
      this.onClosed();
    }
  }
  return Live as unknown as Pick<typeof Live, "DEFAULT_OPTIONS" | "PARTS"> & (new (options?: object) => Live & Extra);
}

/** Foundry's Handlebars mixin, without its types. */
export const withHandlebars = foundry.applications.api.HandlebarsApplicationMixin as (base: unknown) => unknown;

/** Makes room for a tracker that has just popped out. */
export function fitOpenWindows(): void {
  const area = freeArea();
  for (const app of foundry.applications.instances.values()) {
    if (app.rendered && !app.minimized && app.element.matches(".pnp-window, .pnp-confirm")) keepClear(app, area);
  }
}

/** A window that belongs to no document. Each part's root element needs the class `pnp`. */
export class SystemWindow extends LiveApplicationMixin(withHandlebars(foundry.applications.api.ApplicationV2)) {
  static override DEFAULT_OPTIONS: object = { classes: ["pnp-window"] };
}
