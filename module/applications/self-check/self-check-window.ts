import { requireCurrent } from "../../data/migrations/world-format";
import { Refusal } from "../../engine";
import { currentUser, notify, openWindow, template, translate } from "../../foundry";
import { type Handlers, SystemWindow } from "../base/windows";
import { CHECKS, reportOf, type Result, runCheck, summaryOf, thingsToLookAt } from "./run";

class SelfCheckWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-self-check",
    window: { title: "PNP.SelfCheck.Title", resizable: true },
    position: { width: 620, height: 720 },
  };
  static override PARTS = { checks: { template: template("self-check/window") } };

  #results: Result[] = [];
  #running: string | undefined;

  protected override context(): object {
    const results = this.#results;
    const checks = Object.keys(CHECKS).map((id) => {
      const { verdict = id === this.#running ? "running" : "waiting", details = [] } =
        results.find((result) => result.id === id) ?? {};
      const reasons = details.map((detail) => detail.split("\n")[0]);
      return { name: translate(`PNP.Check.${id}`), verdict, label: translate(`PNP.Verdict.${verdict}`), reasons };
    });
    const isDone = results.length > 0 && !this.#running;
    return {
      checks,
      running: Boolean(this.#running),
      failed: results.some(({ verdict }) => verdict === "failed"),
      ...(isDone && { summary: summaryOf(results), report: reportOf(results), byEye: thingsToLookAt() }),
    };
  }

  protected override actions(): Handlers {
    return {
      run: () => this.#run(),
      copy: async () => {
        await game.clipboard?.copyPlainText(reportOf(this.#results));
        notify("info", translate("PNP.SelfCheck.Copied"));
      },
    };
  }

  /** It runs to the end even if the window is closed, so that it always cleans up. */
  async #run(): Promise<void> {
    if (!currentUser().isGM) throw new Refusal("PNP.Refused.GMOnly");
    requireCurrent();
    if (this.#running) return;
    this.#results = [];
    for (const [id, check] of Object.entries(CHECKS)) {
      this.#running = id;
      void this.render();
      this.#results.push(await runCheck(id, check));
    }
    this.#running = undefined;
    await this.render();
  }
}

let instance: SelfCheckWindow | undefined;

export const openSelfCheck = () => openWindow((instance ??= new SelfCheckWindow()));
