import { attempt } from "../../documents/checked";
import { isRecord } from "../../engine";
import { listen } from "../../foundry/hooks";
import { freeArea } from "../../foundry/screen";
import { focusedElement, type Framed, keepClear, prepareWindow } from "../../foundry/windows";
import { closest } from "./controls";
import { partialsLoaded } from "./helpers";
import { shareKeys } from "./keyboard";
import { morph } from "./morph";
import { pendingWrites } from "./pending-writes";

export type Parts = Record<string, { template: string }>;

/** What a control does. It may throw a Refusal. */
export type Handler = (target: HTMLElement, event: Event) => unknown;
export type Handlers = Partial<Record<string, Handler>>;

const busy = new WeakSet<HTMLElement>();

/** Runs a control's action. A refusal ends in a notice, and a second click does nothing until the first is done. */
export async function perform(action: Handler | undefined, target: HTMLElement, event: Event): Promise<void> {
  if (!action || busy.has(target)) return;
  busy.add(target);
  try {
    await attempt(() => action(target, event));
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
      void (type === "click" ? perform(action, target, event) : attempt(() => action?.(target, event)));
    });
  }
}

/** What our windows add to Foundry's, and the part of the Handlebars mixin that they use. */
export declare class LiveApplication {
  static PARTS: Parts;
  /** What the templates see. */
  protected context(): object | Promise<object>;
  /** The actions that `data-click` and `data-change` name. */
  protected actions(): Handlers;
  /** Hooks after which the window redraws while it is open. */
  protected watches(): readonly string[];
  /** Called once each time that the window opens. Parts are patched in place, so listeners on them last. */
  protected opened(): void;
  /** Called once each time that a window with a frame opens, when Foundry has placed it. */
  protected placed(opener: Element | null): void;
  /** Called after every redraw. */
  protected drawn(): void;
  protected closed(): void;
  /** Moves and shrinks the window until it covers nothing that a fight needs. */
  fit(): void;
}

declare class Application {
  static DEFAULT_OPTIONS: object;
  constructor(options?: object);
  get element(): HTMLElement;
  get id(): string;
  get rendered(): boolean;
  get title(): string;
  get window(): object;
  readonly options: { window: { frame: boolean } };
  readonly position: Framed["position"];
  setPosition: Framed["setPosition"];
  addEventListener: Framed["addEventListener"];
  render(options?: object | boolean, legacy?: object): Promise<this>;
  close(options?: object): Promise<this>;
  bringToFront(): void;
  protected _prepareContext(options: object): Promise<object>;
  protected _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: object): void;
  protected _onFirstRender(context: object, options: object): Promise<void>;
  protected _onRender(context: object, options: object): Promise<void>;
  protected _onClose(options: object): void;
}

type Extended<Extra> = Pick<typeof Application, "DEFAULT_OPTIONS"> &
  Pick<typeof LiveApplication, "PARTS"> & { new (options?: object): Application & LiveApplication & Extra };

/**
 * Extends one of Foundry's Handlebars applications. `Extra` declares what else is used of it: the compiler cannot
 * finish checking a class that extends the mixin's own types.
 */
export function LiveApplicationMixin<Extra = unknown>(base: unknown): Extended<Extra> {
  const Base = base as typeof Application;
  class Live extends Base {
    #pending: Promise<this> | undefined;
    #unwatch: (() => void) | undefined;
    #isNew = false;
    /** Where the window was put. Once it is elsewhere, the user has moved it. */
    #place = "";

    protected context(): object | Promise<object> {
      return {};
    }
    protected actions(): Handlers {
      return {};
    }
    protected watches(): readonly string[] {
      return [];
    }
    protected opened(): void {}
    protected placed(opener: Element | null): void {
      prepareWindow(this, opener);
    }

    protected drawn(): void {}
    protected closed(): void {}

    /** Redraws that are asked for together, or during one card's writes, become one. */
    override render(options?: object | boolean, legacy?: object): Promise<this> {
      const isUrgent = options === true || (isRecord(options) && (options.force === true || "combat" in options));
      if (isUrgent || !this.rendered) return this.#draw(options, legacy);
      return (this.#pending ??= (async () => {
        await Promise.resolve();
        await pendingWrites();
        this.#pending = undefined;
        // Foundry would set the title only if the redraw that was asked for first was the one for a new name.
        const window = this.options.window.frame && { window: { title: this.title } };
        return this.#draw({ ...(isRecord(options) ? options : legacy), parts: undefined, ...window });
      })());
    }

    /** Only once a redraw is over has Foundry placed the window. One that has grown must keep clear too. */
    async #draw(options?: object | boolean, legacy?: object): Promise<this> {
      const opener = this.rendered ? null : focusedElement();
      await super.render(options, legacy);
      if (!this.rendered || !this.options.window.frame) return this;
      const place = () => `${this.position.left} ${this.position.top}`;
      if (this.#isNew) this.placed(opener);
      else if (this.position.height === "auto" && this.#place === place()) this.fit();
      else return this;
      this.#isNew = false;
      this.#place = place();
      return this;
    }

    fit(): void {
      keepClear(this);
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
      this.#unwatch = listen(this.watches(), () => void this.render());
      this.opened();
    }

    protected override async _onRender(context: object, options: object): Promise<void> {
      await super._onRender(context, options);
      // A read-only sheet disables every control, even those that only look around.
      for (const control of this.element.querySelectorAll("[data-harmless]")) control.removeAttribute("disabled");
      this.drawn();
    }

    protected override _onClose(options: object): void {
      super._onClose(options);
      this.#unwatch?.();
      this.closed();
    }
  }
  return Live as unknown as Extended<Extra>;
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
