import { afterAll, beforeAll, expect, test } from "vitest";
import { openBench } from "../../tools/soak/bench.mjs";
import { Episode } from "../../tools/soak/episode.mjs";
import { fixedId, planOf } from "../../tools/soak/plan.mjs";

const [zed, duke] = ["poolZed", "poolDuke"].map((name) => `Actor.${fixedId(name)}`);
const roll = (seat) => ({ seat, api: "roll", args: [zed, { attribute: "will" }] });
const attack = (seat) => ({ seat, api: "attack", args: [zed, { weapon: "Sword", targets: [duke] }] });
const PULL = { seat: "player1", api: "pull", args: [`Actor.${fixedId("cardsZed")}`, { column: "social" }] };
const OPENING_ROLL = { id: "gm2x1x0xxxxxxxxx", kind: "pool.roll", args: { actor: zed, attribute: "will" } };
const OPENING = { acts: [{ seat: "gm2", send: { type: "intent", intent: OPENING_ROLL } }] };

let bench;
beforeAll(async () => void (bench = await openBench()));
afterAll(() => bench?.close());

/** Plays set steps under all of the soak's checks. The first GM's window starts as the referee. */
async function play(...steps) {
  const episode = new Episode(bench, planOf(0));
  const breach = await episode.run(
    ({ steps: { length } }) => steps[length] && { n: length + 1, ...steps[length] },
    false,
  );
  if (breach) throw breach;
  const cards = episode.state.cards.map(({ exchange, progress }) => `${exchange.intent.kind} ${progress}`);
  const { order } = episode.state.docs[`Combat.${fixedId("pool")}`].derived;
  const markers = episode.state.docs[zed]?.derived.markers;
  return { cards, order, markers, referees: episode.outcomes.map(({ referee }) => referee) };
}

test("K7: a referee who was only slow does not count an intent a second time", async () => {
  const { cards, referees } = await play({ acts: [roll("player1")], mischief: { gm: { lag: 3000 } } });
  expect([cards, referees]).toEqual([["pool.roll done"], ["gm2"]]);
});

test("work is finished when the referee's window drops and its GM stays online in another", async () => {
  const { cards, referees } = await play(
    {
      acts: [
        {
          seat: "gm2",
          send: {
            type: "intent",
            intent: {
              id: "gm2x1x0xxxxxxxxx",
              kind: "fight.advance",
              args: { fight: `Combat.${fixedId("pool")}`, to: "round", from: "0 " },
            },
          },
        },
      ],
    },
    { acts: [{ seat: "gmB", window: "open" }] },
    { acts: [attack("gmB")], mischief: { gmB: { dropAfterWrites: 1 } } },
  );
  expect(cards).toEqual(["fight.advance done", "pool.attack done"]);
  expect(referees.map((seat) => seat === "gmB")).toEqual([false, true, false]);
});

test("K2, K19: after an actor is deleted, a window that reloads has the same order of turns as the others", async () => {
  const { order } = await play({ acts: [{ seat: "gm", remove: zed }] }, { acts: [{ seat: "gm2", window: "reload" }] });
  expect(order.at(-1)).toBe(fixedId("poolZed1"));
});

test("K19: a card that is deleted while its undo is on the way causes no error", async () => {
  const { cards, referees } = await play(OPENING, {
    acts: [
      { seat: "gm2", api: "undo", args: [OPENING_ROLL.id] },
      { seat: "gm2", remove: OPENING_ROLL.id, after: 100 },
    ],
    mischief: { gm: { delayWrites: 300 } },
  });
  expect([cards, referees]).toEqual([[], ["gm", "gm"]]);
});

test("K7: a player's own card is finished even if a relieved referee's copy of it lands first", async () => {
  const mischief = { gm: { delayMessages: 1500, delayWrites: 1500 }, gm2: { delayWrites: 900 } };
  const { cards, referees } = await play({ acts: [PULL], mischief });
  expect([cards, referees]).toEqual([["cards.pull done"], ["gm2"]]);
});

// In these two, a slow referee is replaced at 2 s. Its card lands at 2.6 s, while the new referee is reloading.
const reload = (seat) => ({ seat, window: "reload", after: 2200 });
const SLOW = { lag: 1300 };

test("K7: a window that saw a stale card takes over from a new window that did not, and deletes it", async () => {
  const { cards, referees } = await play(
    { acts: [{ seat: "gm", window: "close" }] },
    { acts: [{ seat: "gm", window: "open" }] },
    { acts: [{ seat: "gmB", window: "open" }] },
    { acts: [roll("player1"), reload("gmB")], mischief: { gm2: SLOW } },
  );
  expect([cards, referees.at(-2)]).toEqual([["pool.roll done"], "gm2"]);
});

test("K7: a stale copy of a player's card that no open window saw arrive is deleted", async () => {
  const close = { seat: "gm", window: "close", after: 2100 };
  const { cards, referees } = await play({ acts: [PULL, close, reload("gm2")], mischief: { gm: SLOW } });
  expect([cards, referees]).toEqual([["cards.pull done"], ["gm2"]]);
});

test("K4, K7: a marker that both a slow referee and the next one set causes no error", async () => {
  const { markers } = await play(OPENING, {
    acts: [{ seat: "gm2", edit: zed, status: "stunned" }],
    mischief: { gm: { lag: 2600 } },
  });
  expect(markers).toEqual(["stunned"]);
});

test("a user waits for a referee that is still at work, however many writes that takes", async () => {
  const everyone = ["poolZed", "poolDuke", "poolYara"].map((name) => `Actor.${fixedId(name)}`);
  const { cards, referees } = await play(
    OPENING,
    ...everyone.map((edit) => ({ acts: [{ seat: "gm", edit, status: "stunned" }] })),
    {
      acts: [1, 2, 3].map(() => roll("player1")).concat({ seat: "gm2", api: "endScene", args: [] }),
      mischief: { gm: { lag: 900 } },
    },
  );
  expect([cards.at(-1), referees.at(-1)]).toEqual(["scene.end done", "gm"]);
});
