import { groupBy, isEqual, mapValues, omit } from "es-toolkit";
import * as v from "valibot";
import { type Order, ORDER_ACTIONS, parseJson, type Plan, Refusal } from "../../engine";
import { documentHooks, openWindow, template } from "../../foundry";
import { closestData, valueOf } from "../base/controls";
import { singleClick } from "../base/single-click";
import { type Handlers, SystemWindow } from "../base/windows";
import { type Instruction, planContext } from "./plan-context";

interface PlanCommands {
  /** Gives the plan for the fight as it stands now. */
  stamp(plan: Plan): Plan;
  submit(plan: Plan): Promise<ChatMessage[]>;
}

const instruction = v.object({
  action: v.picklist(ORDER_ACTIONS),
  target: v.optional(v.string()),
  area: v.optional(v.string()),
});

const actorsAt = (control: HTMLElement): string[] =>
  parseJson(v.array(v.string()), closestData(control, "actors")) ?? [];

/** Shows what the foes mean to do, and follows the fight until the GM presses Go. */
class PlanWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pnp-form-window"],
    window: { title: "PNP.Plan.Title" },
    position: { width: 640, height: "auto" },
  };
  static override PARTS = { plan: { template: template("plan/plan") } };

  /** By character. Skipping someone keeps their order, for if they are ticked again. */
  readonly #orders = new Map<string, Instruction>();
  readonly #skipped = new Set<string>();
  readonly #apart = new Set<string>();
  #messages: ChatMessage[] | undefined;
  #isPlaying = false;
  #done: ((messages: ChatMessage[] | undefined) => void) | undefined;
  /** It resolves when the window closes. */
  readonly result = new Promise<ChatMessage[] | undefined>((resolve) => (this.#done = resolve));

  constructor(
    private shown: Plan,
    private readonly commands: PlanCommands,
  ) {
    super();
    for (const { actors, ...order } of shown.orders) for (const actor of actors) this.#orders.set(actor, order);
  }

  #allOrders(): Order[] {
    const given = [...this.#orders].filter(([actor]) => !this.#skipped.has(actor));
    const alike = Object.values(groupBy(given, ([, order]) => JSON.stringify(order)));
    const orders = alike.flatMap((same) => (same[0] ? { ...same[0][1], actors: same.map(([actor]) => actor) } : []));
    return this.#skipped.size ? [...orders, { action: "skip", actors: [...this.#skipped] }] : orders;
  }

  protected override renderHooks(): string[] {
    return documentHooks("Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant", "Setting", "ChatMessage");
  }

  protected override context(): object {
    try {
      this.shown = this.commands.stamp({ ...this.shown, orders: this.#allOrders() });
      return planContext(this.shown, this.#apart);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The fight has ended. This must not be awaited, since closing waits for the current render.
      void this.close({ animate: false });
      return {};
    }
  }

  protected override actions(): Handlers {
    const edits: Record<string, (actor: string, control: HTMLElement) => unknown> = {
      order: (actor, select) => {
        const order = parseJson(instruction, String(valueOf(select)));
        return order ? this.#orders.set(actor, order) : this.#orders.delete(actor);
      },
      include: (actor, box) => (valueOf(box) ? this.#skipped.delete(actor) : this.#skipped.add(actor)),
      split: (actor) => this.#apart.add(actor),
    };
    return {
      ...mapValues(edits, (edit) => (control: HTMLElement) => {
        for (const actor of actorsAt(control)) edit(actor, control);
        return this.render();
      }),
      cancel: () => this.close(),
      go: singleClick(() => this.#go()),
    };
  }

  /** The stamp is that of what was last drawn, so the referee refuses a plan for a turn that the GM has not seen. */
  async #go(): Promise<void> {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    try {
      this.#messages = await this.commands.submit({ ...this.shown, orders: this.#allOrders() });
      await this.close({ animate: false });
    } finally {
      this.#isPlaying = false;
    }
  }

  protected override onOpen(): void {
    this.element.querySelector<HTMLElement>("[data-click=go]")?.focus({ preventScroll: true });
  }

  protected override onClosed(): void {
    this.#done?.(this.#messages);
  }
}

let current: { window: PlanWindow; request: object } | undefined;

/**
 * There is one plan at a time, and asking for the same one again keeps the GM's changes. It resolves to the messages, or
 * to undefined if it is dismissed.
 */
export async function openPlan(plan: Plan, commands: PlanCommands): Promise<ChatMessage[] | undefined> {
  const request = omit(plan, ["from"]);
  if (current?.window.rendered && isEqual(request, current.request)) {
    current.window.bringToFront();
    return current.window.result;
  }
  await current?.window.close({ animate: false });
  const window = new PlanWindow(plan, commands);
  current = { window, request };
  await openWindow(window);
  return window.result;
}
