import { execFile } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/files.mjs";

function soak(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [path.join(ROOT, "tools/soak/run.mjs"), ...args], (error, stdout, stderr) => {
      resolve({ status: error?.code ?? 0, stdout, stderr });
    });
  });
}

test("a short soak keeps every invariant, and undoing everything restores the start", async () => {
  const { status, stdout, stderr } = await soak("--seed", "1", "--actions", "80");
  expect([status, stderr]).toEqual([0, ""]);
  const figure = (name) => Number(new RegExp(`(\\d+) +${name}`).exec(stdout)?.[1]);
  expect(figure("intents counted")).toBeGreaterThan(20);
  for (const name of ["intents refused", "controls pressed", "changes of referee", "undos that took"]) {
    expect(figure(name), name).toBeGreaterThan(0);
  }
});

test("the soak refuses a bad count by name", async () => {
  expect(await soak("--actions", "many")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^--actions takes/),
  });
});
