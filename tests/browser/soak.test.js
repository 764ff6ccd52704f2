import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../tools/files.mjs";

function soak(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [path.join(ROOT, "tools/soak/run.mjs"), ...args], (error, stdout, stderr) => {
      resolve({ status: error?.code ?? 0, stdout, stderr });
    });
  });
}

/** A scratch copy of the built system, with one piece of its code replaced. */
function tamperedBuild(pattern, replacement) {
  const dist = mkdtempSync(path.join(tmpdir(), "pnp-soak-"));
  onTestFinished(() => rmSync(dist, { recursive: true, force: true }));
  cpSync(path.join(ROOT, "dist"), dist, { recursive: true });
  const files = readdirSync(dist, { recursive: true })
    .map((file) => path.join(dist, file))
    .filter((file) => file.endsWith(".mjs") && pattern.test(readFileSync(file, "utf8")));
  expect(files).toHaveLength(1);
  writeFileSync(files[0], readFileSync(files[0], "utf8").replace(pattern, replacement));
  return dist;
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

test("the soak fails, with its seed and one step, when the referee lets anyone act for anyone", async () => {
  const dist = tamperedBuild(/if\(![\w$]+\.owns\([\w$]+\)\)(?=throw new [\w$]+\(.PNP\.Refused\.NotYours)/, "if(false)");
  // With this seed a player tries it in the second step.
  const { status, stderr } = await soak("--seed", "29170", "--actions", "1000", "--dist", dist);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Seed \d+ .* breaks “only owners act”/);
  expect(stderr).toMatch(/Shortest failing sequence, 1 of \d+ steps:\n {2}\{.*"seat":"player\d"/);
});

test("the soak refuses a bad count by name", async () => {
  expect(await soak("--actions", "many")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^--actions takes/),
  });
});
