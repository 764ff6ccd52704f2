import { mergeObject, type Plain } from "../shared/objects";
import { fetchJson } from "./files";
import { Collection } from "./documents/collection";
import { fault } from "./faults";
import { localize } from "./i18n";
import { h } from "./shell/dom";
import { game } from "./state";

interface Step {
  id: string;
  selector?: string;
  title: string;
  content: string;
  restricted?: boolean;
}

interface TourConfig {
  title: string;
  description?: string;
  display?: boolean;
  restricted?: boolean;
  steps: Step[];
}

export class Tour {
  stepIndex = -1;
  targetElement: Element | null = null;
  #note: HTMLElement | undefined;

  constructor(readonly config: TourConfig) {
    if (!config.title || !config.steps?.length) throw fault("A tour needs a title and steps.");
    if (!config.steps.every(({ id, title, content }) => id && title && content)) {
      throw fault(`Each step of the tour ${config.title} needs an id, a title and content.`);
    }
  }

  static async fromJSON(path: string): Promise<Tour> {
    return new this(mergeObject({}, await fetchJson<Plain>(path)) as unknown as TourConfig);
  }

  get title(): string {
    return localize(this.config.title);
  }

  get steps(): Step[] {
    return this.config.steps.filter((step) => !step.restricted || game.user.isGM);
  }

  get currentStep(): Step | null {
    return this.steps[this.stepIndex] ?? null;
  }

  get hasNext(): boolean {
    return this.stepIndex < this.steps.length - 1;
  }

  async _preStep(): Promise<void> {}
  async _postStep(): Promise<void> {}

  start(): Promise<void> {
    return this.progress(0);
  }

  next(): Promise<void> {
    return this.progress(this.stepIndex + 1);
  }

  reset(): Promise<void> {
    return this.progress(-1);
  }

  exit(): void {
    this.#note?.remove();
    this.targetElement?.classList.remove("tour-target");
  }

  async progress(index: number): Promise<void> {
    this.exit();
    if (this.currentStep) await this._postStep();
    this.stepIndex = index;
    const step = this.currentStep;
    if (!step) return;
    await this._preStep();
    this.targetElement = step.selector ? document.querySelector(step.selector) : null;
    if (step.selector && !this.targetElement) throw fault(`Tour step ${step.id}: nothing matches ${step.selector}.`);
    this.targetElement?.classList.add("tour-target");
    const next = h("button", { onclick: () => this.next() }, this.hasNext ? "Next" : "Finish");
    this.#note = h(
      "aside.tour",
      { "aria-label": this.title },
      h("h2", {}, localize(step.title)),
      h("p", { html: localize(step.content) }),
      h("div.row", {}, next, h("button", { onclick: () => this.exit() }, "Leave the tour")),
    );
    document.body.append(this.#note);
    next.focus();
  }
}

class Tours extends Collection<Tour> {
  register(namespace: string, id: string, tour: Tour): void {
    if (!(tour instanceof Tour)) throw fault(`The tour ${id} must be a Tour.`);
    if (this.has(`${namespace}.${id}`)) throw fault(`The tour ${id} is already registered.`);
    this.set(`${namespace}.${id}`, tour);
  }
}

export const tours = new Tours();
