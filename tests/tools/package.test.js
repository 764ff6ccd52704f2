import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { listFiles, readJson, readText, ROOT, write } from "../../tools/files.mjs";
import { FAST_TSC } from "../../tools/packages.mjs";
import { contents, fill, scratch } from "./scratch.js";

const { files, bin } = readJson(ROOT, "package.json");
let home, command, options;

const DUEL = `game: pool
cast:
  - { actor: pool-heroes/pip, side: heroes, tactic: plain }
  - { actor: pool-foes/goon, side: foes, tactic: plain }
`;

// Only what package.json ships, far from the checkout's node_modules. `npm pack` would rebuild under the other tests.
beforeAll(() => {
  home = mkdtempSync(path.join(tmpdir(), "pool-and-pull-test-"));
  const installed = path.join(home, "node_modules/pool-and-pull");
  for (const file of ["package.json", ...files].flatMap((place) => listFiles(ROOT, place))) {
    write(path.join(installed, file), readFileSync(path.join(ROOT, file)));
  }
  fill(home, { "duel.yml": DUEL, "wrong.yml": DUEL.replace("goon", "gone") });
  command = path.join(installed, bin["pool-and-pull"]);
  const env = { ...process.env, HOME: home, USERPROFILE: home, LOCALAPPDATA: home, XDG_DATA_HOME: home };
  options = { cwd: home, encoding: "utf8", env: { ...env, DEBUG: "", FOUNDRY_VTT_DATA_PATH: "" } };
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

const node = (...args) => spawnSync(process.execPath, args, { ...options, timeout: 50_000 });

test("the command serves the system at the seat that it prints", async () => {
  const child = spawn(process.execPath, [command, "--port", "0"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill() && exit);
  let seat;
  for await (const line of createInterface(child.stdout)) if ((seat = /http:\S+seat=gm/.exec(line)?.[0])) break;
  const page = await fetch(seat);
  expect(page.headers.get("content-type")).toContain("text/html");
  const manifest = await fetch(new URL("systems/pool-and-pull/system.json", page.url));
  expect(await manifest.json()).toEqual(readJson(ROOT, "system.json"));
});

test("the command names a busy port", async () => {
  const busy = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => busy.close());
  await once(busy, "listening");
  const { port } = busy.address();
  const stderr = `Cannot listen on port ${port}: it is in use. Choose another with --port.\n`;
  expect(node(command, `--port=${port}`)).toMatchObject({ status: 1, stderr });
});

test.each([
  ["--port=http", "not “http”"],
  ["--port=65536", "from 1 to 65535"],
  ["--port", "--port"],
  ["instal", "no command called “instal”"],
  ["install", "Found no Foundry data"],
  ["install My Folder", "Put quotes"],
  ["install --json", "--json is for forecast, not for install."],
  ["forecast", "forecast needs an encounter file"],
  ["forecast gone.yml", "gone.yml: There is no such file."],
  ["forecast duel.yml --fights=1000001", "--fights must be from 1 to 1000000, not 1000001."],
  ["forecast duel.yml --seed=1,5", "--seed must be a whole number, not the text “1,5”."],
  ["forecast wrong.yml --json", "wrong.yml:4:14: cast[1].actor: The compendiums have no “pool-foes/gone”. Try: "],
])("the command refuses %s, with no stack trace", (args, message) => {
  const { status, stdout, stderr } = node(command, ...args.split(" "));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("the command installs the whole system", () => {
  const data = scratch({ "Data/systems/README.txt": "" });
  expect(node(command, "install", data)).toMatchObject({ status: 0, stderr: "" });
  expect(contents(path.join(data, "Data/systems/pool-and-pull"))).toEqual(contents(path.join(ROOT, "dist")));
});

test("the rules run in Node, and refuse bad input in English", () => {
  fill(home, {
    "use.mjs": `
      import { areas, pool } from "pool-and-pull/rules";
      console.log(areas.rangedDifficulty({ areas: [{ id: "hall" }], links: [] }, "hall", "hall"));
      pool.actionDice({ dice: 1.5 });`,
  });
  expect(node("use.mjs")).toMatchObject({ stdout: "1\n", stderr: expect.stringContaining("must be a whole number") });
});

test("the manual's simulated fight ends alike on the main thread and in a worker", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readText(ROOT, "docs/simulation.md"));
  fill(home, {
    "fight.mjs": example,
    "twice.mjs": `
      import { Worker } from "node:worker_threads";
      await import("./fight.mjs");
      new Worker("./fight.mjs");`,
  });
  const stdout = expect.stringMatching(/^(The heroes won in round \d+\.\n)\1$/);
  expect(node("twice.mjs")).toMatchObject({ status: 0, stderr: "", stdout });
});

test("the manual's forecast finds the compendiums' actors and maps, and a wrong key is refused with the right ones", () => {
  const [, example] = /## Forecasts.*?```js\n(.*?)```/s.exec(readText(ROOT, "docs/simulation.md"));
  const few = example.replace("fights: 2000", "fights: 5");
  fill(home, { "forecast.mjs": few, "wrong.mjs": few.replace("pool-foes/goon", "pool-foes/gone") });
  const stdout = expect.stringMatching(/^The heroes win \d+% ± \d+\.\nRound 1\.\n/);
  expect(node("forecast.mjs")).toMatchObject({ status: 0, stderr: "", stdout });
  expect(node("wrong.mjs").stderr).toMatch(/cast\[2\]\.actor: .*“pool-foes\/gone”\. Try: .*pool-foes\/goon/);
});

test("a forecast plays in threads, to the same figures as without, and then lets the program end", () => {
  const script = `
    import { Worker } from "node:worker_threads";
    import { forecast } from "pool-and-pull/sim";
    const [busy, { postMessage }] = [new Set(), Worker.prototype];
    const played = [];
    Worker.prototype.postMessage = function (message) {
      busy.add(this);
      played.push(message.batch.to - message.batch.from);
      postMessage.call(this, message);
    };
    const cast = ["heroes", "foes"].map((side) => ({ actor: "pool-foes/goon", side, tactic: "plain" }));
    const play = (workers) => forecast({ game: "pool", cast }, { fights: 30, workers });
    const [shared, alone] = [await play(2), await play(0)];
    const alive = [...busy].filter(({ threadId }) => threadId > 0).length;
    console.log(JSON.stringify({ shared, alone, isAlive: alive > 0, sent: played.reduce((a, b) => a + b, 0) }));`;
  // A thread that kept the program alive would do so for 30 seconds.
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { ...options, timeout: 25_000 });
  expect(run).toMatchObject({ status: 0, stderr: "" });
  const { shared, alone, ...threads } = JSON.parse(run.stdout);
  expect([shared, threads]).toEqual([alone, { isAlive: true, sent: 30 }]);
});

test("the command's JSON is the library's forecast, from a file or from standard input, on any number of threads", () => {
  fill(home, {
    "library.mjs": `
      import { forecast } from "pool-and-pull/sim";
      const options = { fights: 40, seed: 9, first: "foes", workers: 0 };
      console.log(JSON.stringify(await forecast(${JSON.stringify(parse(DUEL))}, options)));`,
  });
  const expected = JSON.parse(node("library.mjs").stdout);
  const flags = ["--json", "--fights=40", "--seed=9", "--first=foes"];
  const piped = spawnSync(process.execPath, [command, "forecast", "-", ...flags], { ...options, input: DUEL });
  for (const { status, stdout, stderr } of [piped, node(command, "forecast", "duel.yml", ...flags, "--workers=2")])
    expect([status, stderr, JSON.parse(stdout)]).toEqual([0, "", expected]);
});

test("the manual shows the package's example files, and each gives a report", () => {
  const examples = listFiles(ROOT, "examples");
  const shown = readText(ROOT, "docs/command-line.md").match(/(?<=```yaml\n).*?(?=```)/gs);
  expect(shown.toSorted()).toEqual(examples.map((file) => readText(ROOT, file)).toSorted());
  const stdout = expect.stringMatching(/^The heroes win [\d.]+% ± [\d.]+, in 3 fights with seed 1\.\n/);
  for (const file of examples) {
    const run = node(command, "forecast", `node_modules/pool-and-pull/${file}`, "--fights=3");
    expect(run).toMatchObject({ status: 0, stderr: "", stdout });
  }
});

test("a forecast ends quietly when its reader has closed the pipe", async () => {
  const child = spawn(process.execPath, [command, "forecast", "duel.yml", "--fights=3"], options);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test("a forecast draws its progress on a terminal, and Ctrl+C stops it with no result", async () => {
  fill(home, { "terminal.cjs": "process.stderr.isTTY = true;" });
  const args = ["--require=./terminal.cjs", command, "forecast", "duel.yml", "--fights=1000000"];
  const child = spawn(process.execPath, args, { ...options, env: { ...options.env, TERM: "xterm" } });
  onTestFinished(() => child.kill());
  const ending = Promise.all([text(child.stdout), once(child, "exit")]);
  const [drawn] = await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(String(drawn)).toMatch(/^\r░{20} [\d,]+ of 1,000,000\. Heroes win /);
  expect(await ending).toEqual(["", [null, "SIGINT"]]);
});

test.each([
  ["nodenext", "nodenext"],
  ["bundler", "esnext"],
])("the rules and the simulation have types under %s resolution", (moduleResolution, module) => {
  fill(home, {
    "tsconfig.json": {
      compilerOptions: { module, moduleResolution, lib: ["es2022"], strict: true, noEmit: true, types: [] },
      files: ["use.mts"],
    },
    "use.mts": `
      import { cards, pool } from "pool-and-pull/rules";
      import { forecast, registerTactic, Simulation } from "pool-and-pull/sim";
      registerTactic("mine", { name: "Mine", choose: ({ options, round }) => options[round] });
      const cast = [{ actor: "pool-foes/goon", side: "foes" } as const];
      export const share: Promise<number> = forecast({ game: "pool", cast }).then(({ heroesWin }) => heroesWin);
      const { world } = new Simulation({ seed: 7 });
      const ann = world.read(world.addCharacter({ name: "Ann", type: "pool" }));
      export const might: number = ann?.kind === "character" && ann.game === "pool" ? ann.system.attributes.might : 0;
      // @ts-expect-error
      world.addCharacter({ name: "Bo", type: "npc" });
      export const dice: number = pool.actionDice({ dice: 5 });
      // @ts-expect-error
      export const hit: string = cards.resolveAttack({ attack: 3, defense: null }).hit;`,
  });
  expect(node(FAST_TSC, "-p", ".")).toMatchObject({ status: 0, stdout: "" });
});
