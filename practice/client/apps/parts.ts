import { deepClone, type Plain } from "../../shared/objects";
import { fault } from "../faults";
import { h } from "../shell/dom";
import type { ApplicationV2, RenderOptions } from "./application";
import { loadTemplates, renderTemplate } from "./handlebars";

export interface Part {
  template: string;
  templates?: string[];
  classes?: string[];
  scrollable?: string[];
  id?: string;
  root?: boolean;
}

interface PartState {
  focus?: string;
  scrollPositions?: [selector: string, top: number, left: number][];
}

const within = (part: HTMLElement, selector: string) => (selector ? part.querySelector(selector) : part);

function parse(app: ApplicationV2, id: string, part: Part, html: string): HTMLElement {
  if (app.options.tag === "form" && /<form\b/i.test(html)) throw fault(`The part "${id}" nests a form in a form.`);
  const holder = h("div", { html });
  if (!part.root && holder.children.length !== 1) throw fault(`The part "${id}" must render a single HTML element.`);
  const element = part.root ? holder : (holder.firstElementChild as HTMLElement);
  element.dataset.applicationPart = id;
  element.classList.add(...(part.classes ?? []));
  if (part.id) element.id = `${app.id}-${part.id}`;
  return element;
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2) {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};
    #parts: Record<string, Part> = {};

    get parts(): Record<string, HTMLElement> {
      const all = this.element?.querySelectorAll<HTMLElement>("[data-application-part]") ?? [];
      return Object.fromEntries([...all].map((part) => [part.dataset.applicationPart ?? "", part]));
    }

    _configureRenderParts(_options: RenderOptions): Record<string, Part> {
      return deepClone((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    override _configureRenderOptions(options: RenderOptions): void {
      super._configureRenderOptions(options);
      this.#parts = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#parts);
    }

    override async _preRender(context: Plain, options: RenderOptions): Promise<void> {
      await super._preRender(context, options);
      await loadTemplates(Object.values(this.#parts).flatMap((part) => [part.template, ...(part.templates ?? [])]));
    }

    async _preparePartContext(partId: string, context: Plain, _options: RenderOptions): Promise<Plain> {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    override async _renderHTML(context: Plain, options: RenderOptions): Promise<Record<string, HTMLElement>> {
      const result: Record<string, HTMLElement> = {};
      for (const id of options.parts ?? []) {
        const part = this.#parts[id];
        if (!part) throw fault(`${this.constructor.name} has no part "${id}".`);
        const html = await renderTemplate(part.template, await this._preparePartContext(id, context, options));
        result[id] = parse(this, id, part, html);
      }
      return result;
    }

    /** Focus and scrolling carry over to the new element. Text that has been typed and not saved does not. */
    override _replaceHTML(result: unknown, content: HTMLElement, options: RenderOptions): void {
      for (const [id, element] of Object.entries(result as Record<string, HTMLElement>)) {
        const isRoot = this.#parts[id]?.root;
        const prior = isRoot ? content : content.querySelector<HTMLElement>(`[data-application-part="${id}"]`);
        const state: PartState = {};
        if (prior) this._preSyncPartState(id, element, prior, state);
        if (isRoot) content.replaceChildren(...element.childNodes);
        else if (prior) prior.replaceWith(element);
        else content.append(element);
        if (prior) this._syncPartState(id, isRoot ? content : element, prior, state);
        this._attachPartListeners(id, isRoot ? content : element, options);
      }
    }

    _preSyncPartState(partId: string, _next: HTMLElement, prior: HTMLElement, state: PartState): void {
      const focused = prior.contains(document.activeElement) ? document.activeElement : null;
      const name = focused?.getAttribute("name");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (name) state.focus = `${focused?.tagName}[name="${CSS.escape(name)}"]`;
      state.scrollPositions = (this.#parts[partId]?.scrollable ?? []).map((selector) => {
        const scroller = within(prior, selector);
        return [selector, scroller?.scrollTop ?? 0, scroller?.scrollLeft ?? 0];
      });
    }

    _syncPartState(_partId: string, next: HTMLElement, _prior: HTMLElement, state: PartState): void {
      if (state.focus) next.querySelector<HTMLElement>(state.focus)?.focus();
      for (const [selector, top, left] of state.scrollPositions ?? []) within(next, selector)?.scrollTo(left, top);
    }

    _attachPartListeners(_partId: string, _element: HTMLElement, _options: RenderOptions): void {}
  };
}
