import { on, once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { startTable } from "../../lib/practice/server.js";
import { FIXTURE } from "./tiny.js";

async function start(options) {
  const server = await startTable({ ...FIXTURE, ...options });
  onTestFinished(() => server.close());
  return server;
}

function folder() {
  const path = mkdtempSync(join(tmpdir(), "practice-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

async function status({ url }, path, headers) {
  const [response] = await once(get(url, { path, headers }), "response");
  return response.resume().statusCode;
}

async function sit({ url }, query, options) {
  const socket = new WebSocket(`${url.replace("http", "ws")}table/socket?${query}`, options);
  const messages = on(socket, "message");
  async function next(...kinds) {
    const notice = JSON.parse((await messages.next()).value[0]);
    return kinds.includes(notice.kind) ? notice : next(...kinds);
  }
  const write = (action, type, row) =>
    socket.send(
      JSON.stringify({ kind: "write", id: 1, operation: { action, type, parent: null, data: [row], options: {} } }),
    );
  return { socket, next, write, ...(await next("hello")) };
}

const ANN = { _id: "ann0000000000001", name: "Ann", type: "hero" };

test("it gives out its own files, under the route prefix, and no others", async () => {
  const server = await start();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await status(server, "/?seat=gm")).toBe(302);
  for (const path of ["/table/", "/table/systems/tiny/en.json", "/table/packs/things.json"]) {
    expect(await status(server, path), path).toBe(200);
  }
  const outside = [
    "/table/systems/tiny/..%2f..%2ftiny.js",
    "/table/packs/..%2fsystem/en.json",
    "/table/..%2fserver.js",
  ];
  for (const path of [...outside, "/systems/tiny/en.json", "/table/assets", "/table/%00", "/table/%zz"]) {
    expect(await status(server, path), path).toBe(404);
  }
});

test("a batch gives each of its own files in order, nothing for any other, and has a limit", async () => {
  const server = await start();
  const address = (paths) => `/table/batch.json?${new URLSearchParams(paths.map((path) => ["path", path]))}`;
  const others = ["systems/tiny/../../tiny.js", "../server.js", "/systems/tiny/en.json", "assets", "\0", "batch.json"];
  const response = await fetch(new URL(address([...others, "systems/tiny/en.json"]), server.url));
  expect(await response.json()).toEqual([
    ...others.map(() => null),
    readFileSync(join(FIXTURE.dist, "en.json"), "utf8"),
  ]);
  expect(await status(server, address(Array(64).fill("system.json")))).toBe(200);
  expect(await status(server, address(Array(65).fill("system.json")))).toBe(404);
});

test("it refuses other hosts and origins, and seats and worlds that cannot be", async () => {
  const server = await start();
  for (const headers of [{ host: "other.test" }, { origin: "http://other.test" }, { "sec-fetch-site": "cross-site" }]) {
    expect(await status(server, "/table/", headers)).toBe(403);
    await expect(sit(server, "seat=gm", { headers })).rejects.toThrow("403");
  }
  for (const query of ["seat=king", "seat=gm&generation=12", "seat=gm&world=..%2Fup"]) {
    await expect(sit(server, query)).rejects.toThrow("403");
  }
});

test("an oversized or malformed message costs only the window that sent it", async () => {
  const server = await start();
  const gm = await sit(server, "seat=gm");
  for (const [message, code] of [
    ["x".repeat(4 * 1024 * 1024 + 1), 1009],
    ["{", 1008],
    ['{"kind":"dance"}', 1008],
  ]) {
    const { socket } = await sit(server, "seat=player1");
    socket.send(message);
    expect((await once(socket, "close"))[0]).toBe(code);
  }
  gm.write("create", "Actor", { _id: "short" });
  expect((await gm.next("reply")).error).toBe("The write is malformed.");
  gm.write("create", "Actor", ANN);
  expect((await gm.next("commit")).operation.data).toMatchObject([ANN]);
  gm.write("create", "Actor", ANN);
  expect((await gm.next("reply")).error).toContain("already exists");
});

test("every window sees racing writes in one order", async () => {
  const server = await start();
  const windows = [await sit(server, "seat=gm"), await sit(server, "seat=gm2"), await sit(server, "seat=player1")];
  for (let n = 0; n < 20; n++) windows[n % 2].write("update", "Scene", { _id: "practiceScene001", sort: n });
  const orders = windows.map(() => []);
  for (const [index, { next }] of windows.entries()) {
    while (orders[index].length < 20) orders[index].push((await next("commit")).operation.data[0].sort);
  }
  expect(new Set(orders[0]).size).toBe(20);
  expect(orders).toEqual(Array(3).fill(orders[0]));
});

test("a world outlasts the server, apart from other worlds and generations", async () => {
  const dataDir = folder();
  const first = await startTable({ ...FIXTURE, dataDir });
  const gm = await sit(first, "seat=gm");
  gm.write("create", "Actor", ANN);
  await gm.next("commit");
  await first.close();
  const second = await start({ dataDir });
  expect((await sit(second, "seat=player1")).world.Actor).toMatchObject([ANN]);
  expect((await sit(second, "seat=gm&generation=13")).world.Actor).toEqual([]);
  expect((await sit(second, "seat=gm&world=other")).world.Actor).toEqual([]);
});

test("a damaged save is set aside, not overwritten", async () => {
  const dataDir = folder();
  writeFileSync(join(dataDir, "world-14.json"), "{ half");
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  expect((await sit(await start({ dataDir }), "seat=gm")).world.User).toHaveLength(4);
  expect(readdirSync(dataDir)).toContainEqual(expect.stringMatching(/\.damaged$/));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("world-14.json"));
});

test("a sample that is left half made is thrown away", async () => {
  const server = await start();
  const [gm, player] = [await sit(server, "seat=gm"), await sit(server, "seat=player1")];
  gm.socket.send(JSON.stringify({ kind: "claimSample", id: 1 }));
  gm.write("create", "Actor", ANN);
  gm.socket.close();
  await player.next("reset");
  expect(await sit(server, "seat=gm")).toMatchObject({ wantsSample: true, world: { Actor: [] } });
});

test("a busy port and a missing build are named", async () => {
  const port = Number(new URL((await start()).url).port);
  await expect(startTable({ ...FIXTURE, port })).rejects.toThrow(`port ${port}: it is in use`);
  await expect(startTable({ dist: folder() })).rejects.toThrow("no built system");
});
