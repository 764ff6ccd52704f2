import { expect, test, vi } from "vitest";
import { planMigration, upgradedRulings } from "../../module/data/migrations/plan";
import { upgradedMessage } from "../../module/data/migrations/messages";
import { STEPS as RELEASED } from "../../module/data/migrations/steps";
import { upgradeSystem } from "../../module/data/migrations/upgrade";
import { unpackRecord } from "../../module/referee/unpack";
import { aged, content, STEPS } from "./next-format";
import { documentsIn, migrated, recordsIn, savedWorld } from "./support";

const times = (factor) => ({ Actor: (system) => void ("drama" in system && (system.drama *= factor)) });
const plusOne = { Actor: (system) => void ("drama" in system && (system.drama += 1)) };
const updatesOf = (...args) => planMigration(...args).batches.flatMap(({ updates }) => updates);

test.each([
  [
    { format: 1, drama: 3 },
    { format: 3, drama: 31 },
  ],
  [
    { format: 2, drama: 3 },
    { format: 3, drama: 4 },
  ],
  [
    { format: 3, drama: 3 },
    { format: 3, drama: 3 },
  ],
  [
    { format: 4, drama: 3 },
    { format: 4, drama: 3 },
  ],
  [{ drama: 3 }, { drama: 3 }],
])("%j takes the steps after its format, in order; an update, which names none, takes none", (system, expected) => {
  upgradeSystem(system, "Actor", "pool", [times(10), plusOne]);
  expect(system).toEqual(expected);
});

test("a step that throws leaves its document as it was, and the others go on", () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const fussy = { Actor: ({ drama }) => void (drama === 20 && JSON.parse("")) };
  const actors = [1, 2, 3].map((drama) => ({ _id: `a${drama}`, type: "pool", system: { format: 1, drama } }));
  expect(planMigration("Actor", actors, [times(10), fussy]).failed).toEqual(["Actor.a2"]);
  expect(updatesOf("Actor", actors, [times(10), fussy]).map(({ system }) => system.drama)).toEqual([10, 30]);
  expect(() => upgradeSystem(actors[1].system, "Actor", "pool", [times(10), fussy])).toThrow();
  expect(actors[1].system).toEqual({ format: 1, drama: 2 });
});

test("a module's documents and a newer release's are not written", () => {
  const actors = [
    { _id: "a", type: "some-module.cart", system: { format: 1, drama: 1 } },
    { _id: "b", type: "pool", system: { format: 3, drama: 1 } },
  ];
  expect(updatesOf("Actor", actors, [times(10)])).toEqual([]);
});

test("a token's own data gains no key, and its flag says which steps it has had", () => {
  const flagged = (format) => ({ "pool-and-pull": { format, sample: "goon" }, other: { kept: true } });
  const tokens = [
    { _id: "bare", delta: { system: { drama: 1 } } },
    { _id: "later", flags: flagged(2), delta: { system: { drama: 1 } } },
    { _id: "done", flags: flagged(3), delta: { system: { drama: 1 } } },
    { _id: "other", delta: { name: "Thug", system: { look: "Tall" } } },
    { _id: "linked", delta: null },
  ];
  const flags = { "pool-and-pull": { format: 3 } };
  expect(updatesOf("Scene", [{ _id: "s", tokens }], [times(10), plusOne])).toEqual([
    { _id: "bare", flags, delta: { _id: "bare", system: { drama: 11 } } },
    { _id: "later", flags: flagged(3), delta: { _id: "later", system: { drama: 2 } } },
    { _id: "other", flags },
    { _id: "linked", flags },
  ]);
});

test("a card's recorded changes and reads follow a field that is split, and forget one that is removed", () => {
  const step = {
    Actor(system) {
      if ("drama" in system) system.luck = { good: system.drama, bad: -system.drama };
      delete system.drama;
      delete system.heldBy;
    },
    exchange: (record) => void (record.count = record.runs[0].changes.length),
  };
  const uuid = "Scene.s.Token.t.Actor.a";
  const round = { uuid: "Combat.c", path: "round", before: 1, after: 2 };
  const changes = [
    { uuid, path: "system.drama", before: 3, after: 2 },
    { uuid, path: "system.heldBy", before: "", after: "x" },
    round,
  ];
  const runs = [{ changes, reads: { [uuid]: { "system.drama": 1, "system.heldBy": "" } } }];
  const { record } = upgradedMessage({ format: 1, record: JSON.stringify({ intent: {}, runs }) }, [step]);
  const {
    count,
    runs: [run],
  } = unpackRecord(record);
  expect([count, run.reads]).toEqual([3, { [uuid]: { "system.luck.good": 1, "system.luck.bad": -1 } }]);
  expect(run.changes).toEqual([
    { uuid, path: "system.luck.good", before: 3, after: 2 },
    { uuid, path: "system.luck.bad", before: -3, after: -2 },
    round,
  ]);
});

test.each(["{not json", "7", '{"entries":[null,3],"inputs":null,"effects":[]}'])(
  "a damaged card, %s, is kept",
  (record) => {
    expect(upgradedMessage({ format: 1, record }, STEPS)).toEqual({ format: 2, record });
  },
);

test("the rulings take each step once, whether or not the world's format was written after them", () => {
  const once = upgradedRulings({ pool: { restDays: 3 } }, 1, STEPS);
  expect(once).toEqual({ format: 2, pool: { restDays: 6 } });
  expect(upgradedRulings(once, 1, STEPS)).toEqual(once);
  expect(upgradedRulings({ pool: { restDays: 6 } }, 2, STEPS)).toEqual(once);
});

test("a whole world in mid-fight comes out the same, wherever its migration is cut short and begun again", () => {
  const { Setting: _, ...world } = savedWorld(2);
  const steps = [{}, ...STEPS];
  const old = aged(world);
  expect(content(old)).not.toEqual(content(world));
  const whole = migrated(old, steps);
  expect(content(whole)).toEqual(content(world));
  expect(new Set(documentsIn(whole).map(([, { system }]) => system.format))).toEqual(new Set([3]));
  const writes = documentsIn(world).length + world.Scene[0].tokens.length;
  for (let cut = 0; cut <= writes; cut += 3) {
    expect(JSON.stringify(migrated(migrated(old, steps, cut), steps))).toBe(JSON.stringify(whole));
  }
});

test("the Areas on a card of format 1 gain empty lists of effects and hazards, so that they match the fight's", () => {
  const areas = recordsIn(migrated(savedWorld(1), RELEASED))
    .flatMap(({ runs }) => runs.flatMap(({ changes }) => changes))
    .flatMap(({ path, before, after }) => (path === "system.map.areas" ? [...before, ...after] : []));
  expect(areas.length).toBeGreaterThan(0);
  for (const area of areas) expect(area).toMatchObject({ effects: [], hazards: [] });
});
