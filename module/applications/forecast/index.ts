// What the rest of the system calls. The window and the simulation load on demand.
import type { Subject } from "./subject";

export type { Subject };

/** Opens the Forecast window, for a GM. The workers start while its code loads. */
export async function openForecast(subject: Subject): Promise<void> {
  if (game.user?.isGM) void import("./web-threads").then(({ startWorkers }) => startWorkers());
  return (await import("./forecast-window")).showForecast(subject);
}
