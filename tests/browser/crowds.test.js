import { expect, onTestFinished, test } from "vitest";
import { countCrowd, stageCrowd } from "../../tools/bench/crowd.mjs";
import { setSetting, statuses, stored, update } from "../support/fight.js";
import { openTable } from "../support/table.js";

/** `npm run bench` counts with 100. Anything that is done once for each character shows at this size too. */
const SIZE = 8;
const ONCE = { tracker: 2, sheet: 1 };

async function tableFor(generation) {
  const table = await openTable({ generation });
  onTestFinished(() => table.close());
  return table;
}

async function stage({ generation = 14, linked = false } = {}) {
  const table = await tableFor(generation);
  return { table, ...(await stageCrowd(table, { played: "pool", size: SIZE, linked })) };
}

const endScene = (page) => page.evaluate(async () => void (await game.system.api.endScene()));
const startEndingScene = (page) => page.evaluate(() => void game.system.api.endScene().catch(() => {}));
const progress = (page) => page.evaluate(() => game.messages.contents.at(-1).system.progress);
const trackerRedraws = (page) => page.evaluate(() => practice.counters.renders[ui.combat.constructor.name]);

// The card is written twice. `data` and `markers` are the writes in between.
test.each([
  { played: "pool", generation: 14, linked: false, data: 1, markers: 1 },
  { played: "cards", generation: 14, linked: true, data: 1, markers: 1 },
  { played: "pool", generation: 13, linked: true, data: 1, markers: SIZE },
  { played: "cards", generation: 13, linked: false, data: SIZE, markers: SIZE },
])(
  "$played on $generation, linked $linked: changing everyone takes few round trips and one redraw",
  async ({ played, generation, linked, data, markers }) => {
    const counts = await countCrowd(await tableFor(generation), { played, size: SIZE, linked });
    const scene = { writes: 2 + data + markers, trips: 4, ...ONCE };
    const drama = { writes: 2 + data, trips: 3, ...ONCE };
    const round = { writes: 3 + data + markers, trips: 5, ...ONCE };
    expect(counts).toEqual({
      scene,
      "scene undone": scene,
      drama,
      "drama undone": drama,
      ...(played === "pool" && { round, "round undone": round }),
    });
  },
);

test("windows wait for a slow referee for as long as it keeps writing, but not for a silent one", async () => {
  const { gm, player, counted } = await stage();
  await gm.evaluate(() => void (practice.mischief.delayWrites = 1900));
  expect(await counted(() => endScene(gm))).toMatchObject(ONCE);

  const before = await trackerRedraws(player);
  await gm.evaluate(() => {
    practice.mischief.delayWrites = 0;
    const { send } = WebSocket.prototype;
    const held = [];
    Hooks.once("updateActor", () => (WebSocket.prototype.send = (message) => void held.push(message)));
    WebSocket.prototype.send = function (message) {
      globalThis.carryOn = () => ((WebSocket.prototype.send = send), held.forEach((each) => this.send(each)));
      send.call(this, message);
    };
    void game.system.api.refillDrama();
  });
  await expect.poll(() => trackerRedraws(player), { timeout: 15_000 }).toBe(before + 2);
  expect(await progress(player)).toBe("planned");
  await gm.evaluate(() => globalThis.carryOn());
});

test("windows redraw at once when the referee leaves half way, and do not wait for that card again", async () => {
  const { table, gm, player, uuids, counted } = await stage();
  await gm.evaluate(() => void (practice.mischief.dropAfterWrites = 2));
  const before = await trackerRedraws(player);
  await startEndingScene(gm);
  await player.waitForFunction(() => !game.users.activeGM);
  await table.settle();
  expect([await progress(player), await trackerRedraws(player)]).toEqual(["planned", before + 2]);

  const roll = () =>
    player.evaluate(async (uuid) => void (await game.system.api.roll(uuid, { attribute: "will" })), uuids.at(-1));
  const edit = () => update(player, uuids.at(-1), { "system.drama": 1 });
  expect((await counted(() => roll().then(edit))).sheet).toBeGreaterThan(0);
  await gm.close();
});

test.each([{ linked: true }, { linked: false }])(
  "linked $linked: a module that refuses one change and one marker costs the others nothing",
  async ({ linked }) => {
    const { table, gm, player, uuids, state } = await stage({ linked });
    await gm.evaluate(([first, second]) => {
      Hooks.on("preUpdateActor", (actor) => actor.uuid !== first);
      Hooks.on("preDeleteActiveEffect", (effect) => effect.parent.uuid !== second);
    }, uuids);
    await endScene(gm);
    await table.settle();
    expect(await state()).toMatchObject({ hurt: 1, marked: 2 });
    expect([(await stored(player, uuids[0])).stun.cause, await progress(player)]).toEqual(["physical", "done"]);
  },
);

test("tokens that inherit a change and its marker are not written to", async () => {
  const { table, gm, player, uuids, counted } = await stage();
  await endScene(gm);
  const [base, heir] = await gm.evaluate(async (uuid) => {
    const { baseActor, parent } = fromUuidSync(uuid).token;
    const data = (await baseActor.getTokenDocument({ actorLink: false })).toObject();
    const [token] = await parent.createEmbeddedDocuments("Token", [data, data]);
    await baseActor.update({ "system.stun.cause": "physical" });
    return [baseActor.uuid, token.actor.uuid];
  }, uuids[0]);
  await table.settle();
  expect(await statuses(player, heir)).toEqual(["stunned"]);
  expect((await counted(() => endScene(gm))).writes).toBe(4);
  expect([await statuses(player, base), await statuses(player, heir)]).toEqual([[], []]);
  expect(await player.evaluate((uuid) => fromUuidSync(uuid).token.toObject().delta, heir)).toEqual({});
});

test("the markers of a macro's batch of edits are set in one write", async () => {
  const { gm, counted, state } = await stage({ linked: true });
  const edit = async () => {
    await Actor.updateDocuments(game.actors.map(({ id }) => ({ _id: id, "system.stun.cause": "none" })));
  };
  expect((await counted(() => gm.evaluate(edit))).writes).toBe(2);
  expect((await state()).marked).toBe(0);
});

test.each([{ linked: true }, { linked: false }])(
  "linked $linked: a replaced referee's batch that lands after the card's undo is reversed",
  async ({ linked }) => {
    const { table, gm, state } = await stage({ linked });
    const claim = () => gm.evaluate(() => game.settings.get("pool-and-pull", "referee"));
    const first = await claim();
    const other = await table.seat("gm");
    const second = await claim();
    await setSetting(gm, "referee", first);
    await table.settle();

    await gm.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) {
        if (JSON.parse(message).operation?.type !== "Actor") return send.call(this, message);
        globalThis.land = () => send.call(this, message);
      };
    });
    await startEndingScene(other);
    await gm.waitForFunction(() => globalThis.land);
    await setSetting(other, "referee", second);
    await expect.poll(() => progress(other)).toBe("done");
    await other.evaluate(async () => void (await game.system.api.undo(game.messages.contents.at(-1))));

    await other.evaluate(() => {
      globalThis.causes = [];
      Hooks.on("updateActor", ({ system }) => globalThis.causes.push(system.stun.cause));
    });
    await gm.evaluate(() => globalThis.land());
    await table.settle();
    const causes = ["none", "physical"].flatMap((cause) => Array(SIZE).fill(cause));
    expect(await other.evaluate(() => globalThis.causes)).toEqual(causes);
    expect(await state()).toMatchObject({ hurt: SIZE, marked: SIZE });
  },
);
