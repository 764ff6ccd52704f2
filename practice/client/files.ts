import { BATCH, MAX_BATCH } from "../shared/protocol";
import { track } from "./activity";
import { fault } from "./faults";
import { h } from "./shell/dom";

interface Batch {
  paths: string[];
  texts: Promise<(string | null)[]>;
}

let filling: Batch | undefined;

function startBatch(): Batch {
  const paths: string[] = [];
  const texts = Promise.resolve().then(async () => {
    filling = undefined;
    const query = new URLSearchParams(paths.map((path) => ["path", path]));
    const response = await fetch(`${BATCH}?${query.toString()}`);
    if (!response.ok) throw new Error(`Cannot load ${paths.join(", ")}: ${response.status}.`);
    return (await response.json()) as (string | null)[];
  });
  return { paths, texts };
}

/** Files that are asked for together share a request, since a request each would be much of a window's start-up. */
export async function fetchText(path: string): Promise<string> {
  if (!filling || filling.paths.length === MAX_BATCH) filling = startBatch();
  const index = filling.paths.push(path) - 1;
  const text = (await track(filling.texts))[index];
  if (typeof text !== "string") throw fault(`Cannot load ${path}: there is no such file.`);
  return text;
}

export const fetchJson = async <T>(path: string): Promise<T> => JSON.parse(await fetchText(path)) as T;

export function saveDataToFile(data: BlobPart, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}
