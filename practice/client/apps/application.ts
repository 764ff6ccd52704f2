import { deepClone, isPlain, plain, type Plain } from "../../shared/objects";
import { counters, track } from "../activity";
import { generation } from "../address";
import { fault, guarded } from "../faults";
import { Hooks } from "../hooks";
import { localize } from "../i18n";
import { closeIfEmpty, detachedBody } from "./detached";
import { submitForm, type FormConfig } from "./forms";
import { buildFrame, place, raise, type Position } from "./frame";

type Handler = (this: ApplicationV2, event: MouseEvent, target: HTMLElement) => unknown;

export interface AppOptions extends Plain {
  id: string;
  uniqueId: string;
  tag: string;
  classes: string[];
  window: {
    frame: boolean;
    title: string;
    resizable: boolean;
    contentTag: string;
    contentClasses: string[];
    controls: { action: string; label: string; visible?: boolean | (() => boolean) }[];
  };
  position: Position;
  actions: Record<string, Handler | { handler: Handler; buttons?: number[] } | undefined>;
  form: FormConfig;
}

export interface RenderOptions extends Plain {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
  window?: { title?: string; detached?: boolean; windowId?: string };
}

export const instances = new Map<string, ApplicationV2>();
const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;

/** Objects merge and arrays are joined. */
function mergeOptions(target: Plain, more: Plain): Plain {
  for (const [key, value] of Object.entries(more)) {
    const old = target[key];
    if (Array.isArray(old) && Array.isArray(value)) target[key] = [...new Set<unknown>(old.concat(value))];
    else target[key] = isPlain(old) && isPlain(value) ? mergeOptions(old, value) : deepClone(value);
  }
  return target;
}

function lineage(Class: typeof ApplicationV2): (typeof ApplicationV2)[] {
  return Class === ApplicationV2 ? [Class] : [Class, ...lineage(Object.getPrototypeOf(Class) as typeof Class)];
}

export class ApplicationV2 extends EventTarget {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS: Plain = {
    id: "app-{id}",
    tag: "div",
    classes: [],
    window: { frame: true, title: "", resizable: false, contentTag: "section", contentClasses: [], controls: [] },
    position: { width: "auto", height: "auto" },
    actions: {},
    form: { submitOnChange: false, closeOnSubmit: false },
  };

  readonly options: AppOptions;
  readonly position: Position;
  #element: HTMLElement | null = null;
  #state = STATES.NONE;
  #windowId: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: Plain = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options: Plain): AppOptions {
    const classes = lineage(this.constructor as typeof ApplicationV2).reverse();
    const defaults = classes.filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS")).map((c) => c.DEFAULT_OPTIONS);
    return [...defaults, options].reduce(mergeOptions, { uniqueId: String(++lastId) }) as AppOptions;
  }

  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title(): string {
    return localize(this.options.window.title);
  }

  /** Null while the application is closed. */
  get element(): HTMLElement {
    return this.#element as HTMLElement;
  }

  get form(): HTMLFormElement | null {
    return this.#element instanceof HTMLFormElement ? this.#element : null;
  }

  get window() {
    const part = (name: string) => this.#element?.querySelector<HTMLElement>(`.window-${name}`) ?? undefined;
    return { header: part("header"), title: part("title"), content: part("content"), windowId: this.#windowId };
  }

  readonly minimized = false;

  get state(): number {
    return this.#state;
  }

  get rendered(): boolean {
    return this.#state === STATES.RENDERED;
  }

  #inTurn(job: () => Promise<void>): Promise<this> {
    const done = this.#queue.then(job).catch((error: unknown) => {
      this.#state = this.#element?.isConnected ? STATES.RENDERED : STATES.ERROR;
      throw fault(error);
    });
    this.#queue = done.catch(() => undefined);
    return track(done.then(() => this));
  }

  render(given: RenderOptions | boolean = {}, more: RenderOptions = {}): Promise<this> {
    const options = typeof given === "boolean" ? { ...more, force: given } : { ...given };
    return this.#inTurn(() => this.#render(options));
  }

  async #render(options: RenderOptions): Promise<void> {
    const first = (options.isFirstRender = this.#state <= STATES.NONE);
    if (this._canRender(options) === false || (first && !options.force)) return;
    const { name } = this.constructor;
    counters.renders[name] = (counters.renders[name] ?? 0) + 1;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    if (first) this.#element = this.#listenTo(buildFrame(this));
    this._replaceHTML(await this._renderHTML(context, options), this.window.content ?? this.element, options);
    if (options.window?.title !== undefined) this.window.title?.replaceChildren(options.window.title);
    if (first) {
      instances.set(this.id, this);
      const old = document.getElementById(this.id);
      if (old) old.replaceWith(this.element);
      else document.getElementById("windows")?.append(this.element);
    }
    if (options.window?.detached) this.#detach(options.window.windowId ?? this.id);
    this.#state = STATES.RENDERED;
    if (first || options.position) this.setPosition(options.position);
    if (options.force && this.options.window.frame) raise(this.element);
    if (first) this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#tell("render", this.element, context, options);
  }

  #detach(windowId: string): void {
    if (generation === 13) throw fault("Generation 13 has no detached windows.");
    this.#windowId = windowId;
    detachedBody(windowId).append(this.element);
    this.setPosition({ left: undefined, top: undefined });
  }

  #tell(event: string, ...details: unknown[]): void {
    this.dispatchEvent(new Event(event));
    for (const { name } of lineage(this.constructor as typeof ApplicationV2)) {
      Hooks.callAll(`${event}${name}`, this, ...details);
    }
  }

  #listenTo(element: HTMLElement): HTMLElement {
    for (const type of ["click", "auxclick"] as const) element.addEventListener(type, (event) => this.#onClick(event));
    if (this.options.tag === "form") {
      element.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
      element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    }
    return element;
  }

  #onClick(event: MouseEvent): void {
    const target = (event.target as Element).closest<HTMLElement>("[data-action]");
    if (!target || target.closest(".application") !== this.element.closest(".application")) return;
    const { action = "" } = target.dataset;
    const entry = this.options.actions[action];
    const { handler, buttons = [0] } = typeof entry === "function" ? { handler: entry } : (entry ?? {});
    if (!buttons.includes(event.button)) return;
    if (action === "close") void this.close();
    else if (action === "detach") this.#detach(this.id);
    else guarded(() => (handler ? handler.call(this, event, target) : this._onClickAction(event, target)));
  }

  close(options: Plain = {}): Promise<this> {
    return this.#inTurn(async () => {
      if (this.#state <= STATES.NONE) return;
      await this._preClose(options);
      this.element.remove();
      if (this.#windowId) closeIfEmpty(this.#windowId);
      this.#windowId = undefined;
      this.#element = null;
      this.#state = STATES.CLOSED;
      if (instances.get(this.id) === this) instances.delete(this.id);
      this._onClose(options);
      this.#tell("close");
    });
  }

  setPosition(position: Position = {}): Position {
    Object.assign(this.position, position);
    if (this.#element && this.options.window.frame) place(this.#element, this.position);
    return this.position;
  }

  bringToFront(): void {
    raise(this.element);
  }

  async _prepareContext(_options: RenderOptions): Promise<Plain> {
    return {};
  }

  _configureRenderOptions(options: RenderOptions): void {
    if (options.isFirstRender && this.options.window.frame) options.window = { title: this.title, ...options.window };
  }

  async _renderHTML(_context: Plain, _options: RenderOptions): Promise<unknown> {
    throw new Error(`${this.constructor.name} must implement _renderHTML, or use HandlebarsApplicationMixin.`);
  }

  _onSubmitForm(config: FormConfig, event: Event): Promise<void> {
    event.preventDefault();
    return submitForm(this, config, event);
  }

  _onChangeForm(config: FormConfig, event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }

  submit(): Promise<void> {
    return submitForm(this, { ...plain(this.options.form), closeOnSubmit: false }, new SubmitEvent("submit"));
  }

  _canRender(_options: RenderOptions): boolean | void {}
  _replaceHTML(_result: unknown, _content: HTMLElement, _options: RenderOptions): void {}
  async _preFirstRender(_context: Plain, _options: RenderOptions): Promise<void> {}
  async _preRender(_context: Plain, _options: RenderOptions): Promise<void> {}
  async _onFirstRender(_context: Plain, _options: RenderOptions): Promise<void> {}
  async _onRender(_context: Plain, _options: RenderOptions): Promise<void> {}
  async _preClose(_options: Plain): Promise<void> {}
  _onClose(_options: Plain): void {}
  _onClickAction(_event: MouseEvent, _target: HTMLElement): unknown {
    return undefined;
  }
}
