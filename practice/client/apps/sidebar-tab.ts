import type { Plain } from "../../shared/objects";
import { ApplicationV2, type RenderOptions } from "./application";

/** A tab of the sidebar. Its pop-out is a second application of the same class, which redraws whenever the tab does. */
export class SidebarTab extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Plain = { tag: "section", classes: ["sidebar-tab"], window: { frame: false } };

  #popout: this | undefined;

  get isPopout(): boolean {
    return this.options.window.frame;
  }

  get popout(): this | undefined {
    return this.#popout;
  }

  renderPopout(): Promise<this> {
    const Tab = this.constructor as new (options: Plain) => this;
    this.#popout ??= new Tab({ id: `${this.id}-popout`, classes: ["sidebar-popout"], window: { frame: true } });
    return this.#popout.render({ force: true });
  }

  override async render(given?: RenderOptions | boolean, more?: RenderOptions): Promise<this> {
    const popout = this.#popout?.rendered ? this.#popout.render(given, more) : undefined;
    await Promise.all([popout, super.render(given, more)]);
    return this;
  }
}
