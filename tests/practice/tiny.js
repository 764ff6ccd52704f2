import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { openTable } from "../support/table.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const FIXTURE = { dist: here("fixture/system"), packs: here("fixture/packs") };

/** A table that runs the fixture system, and is closed when the test ends. */
export async function tinyTable(options) {
  const table = await openTable({ ...FIXTURE, ...options });
  onTestFinished(() => table.close());
  return table;
}

/** The message that a call in the page fails with. */
export const refusal = (page, call) =>
  page.evaluate(call).then(
    () => "it was allowed",
    (error) => error.message,
  );
