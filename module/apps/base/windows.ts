import { attempt } from "../../documents/checked";
import { isRecord } from "../../data/fields";
import { listen } from "../../foundry/hooks";
import { partialsLoaded } from "./helpers";
import { lull } from "./lull";
import { morph } from "./morph";

export type Parts = Record<string, { template: string }>;

/** What a control does. It may throw a Refusal. */
export type Action = (target: HTMLElement, event: Event) => unknown;
export type Actions = Partial<Record<string, Action>>;

const busy = new WeakSet<HTMLElement>();

/** Runs a control's action. A refusal ends in a notice, and a second click does nothing until the first is done. */
export async function perform(action: Action | undefined, target: HTMLElement, event: Event): Promise<void> {
  if (!action || busy.has(target)) return;
  busy.add(target);
  try {
    await attempt(() => action(target, event));
  } finally {
    busy.delete(target);
  }
}

/** Binds `data-click="name"` and `data-change="name"` to actions, for everything inside `root`, now or later. */
export function bindActions(root: HTMLElement, actions: () => Actions): void {
  // Outside a form, Foundry takes these keys for the canvas and the pause.
  root.addEventListener("keydown", (event) => {
    if (["Tab", " ", "Enter"].includes(event.key) || event.defaultPrevented) event.stopPropagation();
  });
  for (const type of ["click", "change"]) {
    root.addEventListener(type, (event) => {
      const target = closest(event, `[data-${type}]`);
      if (!target) return;
      const action = actions()[target.dataset[type] ?? ""];
      void (type === "click" ? perform(action, target, event) : attempt(() => action?.(target, event)));
    });
  }
}

export function closest(event: Event, selector: string): HTMLElement | null {
  // In a detached window `instanceof Element` is false, and these events are only ever aimed at elements.
  return (event.target as Element).closest<HTMLElement>(selector);
}

/** What our windows add to Foundry's, and the part of the Handlebars mixin that they use. */
export declare class Steady {
  static PARTS: Parts;
  /** What the templates see. */
  protected context(): object | Promise<object>;
  /** The actions that `data-click` and `data-change` name. */
  protected actions(): Actions;
  /** Hooks after which the window redraws while it is open. */
  protected watches(): readonly string[];
  /** Called once each time that the window opens. Parts are patched in place, so listeners on them last. */
  protected opened(): void;
  /** Called after every redraw. */
  protected drawn(): void;
  protected closed(): void;
}

declare class Application {
  static DEFAULT_OPTIONS: object;
  constructor(options?: object);
  get element(): HTMLElement;
  get id(): string;
  get rendered(): boolean;
  get title(): string;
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
  Pick<typeof Steady, "PARTS"> & { new (options?: object): Application & Steady & Extra };

/**
 * Extends one of Foundry's Handlebars applications. `Extra` declares what else is used of it: the compiler cannot
 * finish checking a class that extends the mixin's own types.
 */
export function steady<Extra = unknown>(base: unknown): Extended<Extra> {
  const Base = base as typeof Application;
  class SteadyApplication extends Base {
    #pending: Promise<this> | undefined;
    #unwatch: (() => void) | undefined;

    protected context(): object | Promise<object> {
      return {};
    }
    protected actions(): Actions {
      return {};
    }
    protected watches(): readonly string[] {
      return [];
    }
    protected opened(): void {}
    protected drawn(): void {}
    protected closed(): void {}

    /** Redraws that are asked for together, or during one card's writes, become one. */
    override render(options?: object | boolean, legacy?: object): Promise<this> {
      const isUrgent = options === true || (isRecord(options) && (options.force === true || "combat" in options));
      if (isUrgent || !this.rendered) return super.render(options, legacy);
      return (this.#pending ??= (async () => {
        await Promise.resolve();
        await lull();
        this.#pending = undefined;
        return super.render(isRecord(options) ? { ...options, parts: undefined } : {});
      })());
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
  return SteadyApplication as unknown as Extended<Extra>;
}

/** Foundry's Handlebars mixin, without its types. */
export const withHandlebars = foundry.applications.api.HandlebarsApplicationMixin as (base: unknown) => unknown;

/** A window that belongs to no document. Each part's root element needs the class `pnp`. */
export class SystemWindow extends steady(withHandlebars(foundry.applications.api.ApplicationV2)) {
  static override DEFAULT_OPTIONS: object = { classes: ["pnp-window"] };
}
