import { SystemWindow } from "../base/windows";
import { registerMenu } from "../rulings";

/** Foundry wants a menu's class at start-up. This one only fetches the real window. */
class SelfCheckOpener extends SystemWindow {
  override async render(): Promise<this> {
    await (await import("./self-check-window")).openSelfCheck();
    return this;
  }
}

export function registerSelfCheck(): void {
  const words = { name: "PNP.SelfCheck.Title", label: "PNP.SelfCheck.Button", hint: "PNP.SelfCheck.Hint" };
  registerMenu("selfCheck", words, SelfCheckOpener);
}
