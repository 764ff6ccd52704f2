// `pool-and-pull forecast`. The build bundles this folder with its libraries, since the package has no dependencies.
import { type Encounter, forecast, type ForecastOptions, Refusal } from "pool-and-pull/sim";
import { progressBar } from "./progress";
import { readText } from "./read-text";
import { placedIn } from "./refusal-place";
import { report } from "./report";
import { YamlFile } from "./yaml-file";

/** As they were typed. */
interface Flags {
  fights: string;
  seed: string;
  first?: string;
  workers?: string;
  json?: boolean;
}

/** Anything but digits is left as text, for the simulation to refuse by name. */
const numeric = (typed?: string) => (typed !== undefined && /^-?\d+$/.test(typed) ? Number(typed) : typed);

/** Resolves once the text is written. A reader who has closed the pipe wants no more, which is no failure. */
function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.on("error", (cause: NodeJS.ErrnoException) =>
      cause.code === "EPIPE"
        ? resolve()
        : reject(new Error(`Could not write the forecast: ${cause.message}`, { cause })),
    );
    process.stdout.write(`${text}\n`, (error) => error || resolve());
  });
}

export async function printForecast(file: string, { json, fights, seed, first, workers }: Flags): Promise<void> {
  const name = file === "-" ? "stdin" : file;
  const source = new YamlFile(name, await readText(file, name));
  const options = { fights: numeric(fights), seed: numeric(seed), first, workers: numeric(workers) };
  const progress = progressBar(process.stderr, Number(fights));
  // The simulation checks both the encounter and the options before it plays a fight.
  const result = await forecast(source.value as Encounter, {
    ...(options as ForecastOptions),
    onProgress: progress.show,
  })
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      const isAboutOption = Object.keys(options).some((option) => option === error.text.args?.name);
      throw isAboutOption ? new Error(`--${error.message}`) : placedIn(source, error);
    })
    .finally(progress.erase);
  await print(json ? JSON.stringify(result, null, 2) : report(result, Number(seed)));
}
