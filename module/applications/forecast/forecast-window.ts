import { debounce, throttle } from "es-toolkit";
import { text } from "../../engine";
import { documentHooks, isA, listen, localize, notify, openWindow, Queue, template, translate } from "../../foundry";
import { viewerOf } from "../../foundry/live/viewer";
import { requireGM } from "../../referee/permissions";
import { announce } from "../base/announce";
import { closestData, valueOf } from "../base/controls";
import { percent } from "../base/helpers";
import { pendingWrites } from "../base/pending-writes";
import { singleClick } from "../base/single-click";
import { type Handlers, SystemWindow } from "../base/windows";
import { LINE_UP_CHANGED } from "../encounters/changed";
import { type Level, LEVELS } from "./balance";
import { ForecastSession, PLAYS } from "./session";
import { read, type Subject } from "./subject";
import { EXAMPLES, verdictOf } from "./verdict";
import { forecastView } from "./view";
import { pool, WORKERS } from "./web-threads";

const FIGHTS = 2000;

/** How often the figures are drawn again, and how long the world must be still before it is read again. */
const [REDRAW_MS, SETTLE_MS] = [200, 150];

const WATCHED = ["Actor", "Item", "ActiveEffect", "Token", "Scene", "Combat", "Combatant", "ChatMessage", "Setting"];
const HOOKS = [...documentHooks(...WATCHED, "JournalEntry", "JournalEntryPage", "User"), LINE_UP_CHANGED];

const reinforcing = () => import("./reinforce");

const isLevel = (id: string): id is Level => Object.hasOwn(LEVELS, id);

/** Shows how a fight is likely to go. It reads the world and writes nothing, unless the GM puts a What if into the fight. */
class ForecastWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pnp-forecast-window"],
    window: { resizable: true },
    position: { width: 720, height: 700 },
  };
  static override PARTS = { forecast: { template: template("forecast/forecast") } };

  readonly #combat: Combat | undefined;
  readonly #session: ForecastSession;
  #stopListening: (() => void) | undefined;
  /** What was last drawn. A change in it is drawn at once, and mere progress only now and then. */
  #stage: unknown[] = [];
  #isApplying = false;

  constructor(readonly subject: Subject) {
    super();
    this.#combat = isA("Combat", subject) ? subject : undefined;
    this.#session = new ForecastSession({
      read: () => read(subject),
      freshFoes: this.#combat && (async (kinds) => (await reinforcing()).freshFoes(kinds)),
      onChange: () => this.#showNews(),
      fights: FIGHTS,
      workers: WORKERS,
      pool,
    });
  }

  override get title(): string {
    const { subject } = this;
    if (isA("Combat", subject)) return translate("PNP.Forecast.Title");
    return localize(text("PNP.Forecast.TitleOf", { name: subject.name }));
  }

  /** The fights begin before the window is first drawn. */
  async open(): Promise<void> {
    if (!this.#stopListening) void this.#session.refresh();
    this.#stopListening ??= listen(HOOKS, this.#onWorldChange);
    await openWindow(this);
    this.#redraw();
  }

  readonly #onWorldChange = debounce(() => {
    if (this.#combat && !game.combats?.has(this.#combat.id ?? "")) return void this.close({ animate: false });
    // Half of a card's writes, or of a What if, would be a state that the fight is never in.
    void Promise.resolve(pendingWrites()).then(() => {
      if (this.#stopListening && !this.#isApplying) void this.#session.refresh();
    });
  }, SETTLE_MS);

  readonly #redraw = (): void => {
    if (this.rendered && this.#stopListening) void this.render();
  };

  readonly #redrawSoon = throttle(this.#redraw, REDRAW_MS);

  #showNews(): void {
    const { figures, isRunning, steps, example, problem, seeking, progress, play } = this.#session;
    const stage = [figures, isRunning, steps, example?.story, problem, seeking, play];
    const isNew = stage.some((each, at) => each !== this.#stage[at]);
    this.#stage = stage;
    if (!isNew) return this.#redrawSoon();
    this.#redraw();
    const forecast = !isRunning && progress === 1 && !example && figures?.[play].tally?.forecast();
    if (!forecast) return;
    const verdict = text(`PNP.Forecast.Verdict.${verdictOf(forecast)}.Name`);
    announce(localize(text("PNP.Forecast.Announce", { verdict, chance: percent(forecast.heroesWin) })));
  }

  protected override context(): object {
    return { ...forecastView(this.#session), mayApply: this.#combat && !this.#isApplying };
  }

  /** A button stays busy until its handler is done, so none of these waits for the fights. */
  protected override actions(): Handlers {
    const session = this.#session;
    return {
      toggleRun: singleClick(() => void (session.isRunning ? session.stop() : session.runAgain())),
      choose: (radio) => void session.choose(PLAYS.find((each) => each === valueOf(radio)) ?? session.play),
      more: (button) => void session.step(closestData(button, "kind"), 1),
      fewer: (button) => void session.step(closestData(button, "kind"), -1),
      balance: ({ dataset: { level = "" } }) => void (isLevel(level) && session.seek(level)),
      reset: () => void session.setSteps(new Map()),
      apply: singleClick(() => this.#apply()),
      tell: (button) => this.#tell(button),
    };
  }

  async #tell(button: HTMLElement): Promise<void> {
    const which = EXAMPLES.find((each) => each === button.dataset.example);
    if (which) await this.#session.tell(which);
    await this.render();
    if (this.#session.example) button.closest("section")?.scrollIntoView({ block: "start" });
  }

  async #apply(): Promise<void> {
    const { kinds, steps } = this.#session;
    if (!this.#combat || this.#isApplying || !steps.size) return;
    this.#isApplying = true;
    try {
      await (await reinforcing()).putIntoFight(this.#combat, kinds, steps);
      notify("info", translate("PNP.Forecast.WhatIf.Applied"));
      if (this.#stopListening) void this.#session.setSteps(new Map());
    } finally {
      this.#isApplying = false;
      this.#onWorldChange();
    }
  }

  protected override onClosed(): void {
    this.#stopListening?.();
    this.#stopListening = undefined;
    this.#onWorldChange.cancel();
    this.#session.close();
  }
}

const opening = new Queue();
let current: ForecastWindow | undefined;

/** There is one forecast at a time. Asking for the same fight again keeps its figures and its What if. */
export function showForecast(subject: Subject): Promise<void> {
  requireGM(viewerOf());
  return opening.add(async () => {
    if (!current?.rendered || current.subject !== subject) {
      if (current?.rendered) await current.close({ animate: false });
      current = new ForecastWindow(subject);
    }
    await current.open();
  });
}
