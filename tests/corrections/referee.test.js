import { describe, expect, test } from "vitest";
import { upgradedRecord } from "../../module/data/migrations/records";
import { STEPS } from "../../module/data/migrations/steps";
import { answer, apply, overrule, undo } from "../../module/engine";
import { ActionProcessor } from "../../module/referee/action-processor";
import { exchangeFrom } from "../../module/referee/unpack";
import { RefereeReplaced } from "../../module/referee/replaced";
import { wholeChanges } from "../../module/referee/whole-changes";
import { CardGame } from "../cards/support.js";
import { duel, strike } from "../referee/actions.js";

describe("a correction", () => {
  /** Zed and then Kit strike Abe, among `others` strikes between two strangers before and after. */
  async function twoStrikes(others = 0) {
    const it = duel();
    const { game, zed, abe, kit } = it;
    const [one, two] = ["One", "Two"].map((name) => game.character("pool", name));
    game.randomly = () => 0;
    const strangers = async () => {
      for (let count = 0; count < others; count++) {
        game.edit(two, { system: { wounds: { value: 0 } } });
        await game.submit(strike, { actor: one, targets: [two] }, { force: true });
      }
    };
    await strangers();
    const first = await game.submit(strike, { actor: zed, targets: [abe] });
    await strangers();
    const second = await game.submit(strike, { actor: kit, targets: [abe] });
    return { ...it, first, second };
  }

  test("looks at the cards that it touches, however long the log is", async () => {
    const costs = [];
    for (const others of [0, 150]) {
      const { game, first, dramaAndWounds } = await twoStrikes(others);
      const seen = new Set();
      for (const card of game.index.all()) {
        const { runs } = card.exchange;
        Object.defineProperty(card.exchange, "runs", { enumerable: true, get: () => (seen.add(card.message), runs) });
      }
      game.writes = 0;
      await game.amend(overrule, first, { key: "wounds", value: 2 });
      costs.push([seen.size, game.writes, dramaAndWounds()]);
    }
    // The plan, Abe, the other card, and the mark that it is done.
    expect(costs).toEqual(Array(2).fill([2, 4, "2/0 3/3 2/0"]));
  });

  test.each([1, 2, 3])("that is cut short after write %i of 4 is finished by the next referee", async (writes) => {
    const { game, first, second, dramaAndWounds } = await twoStrikes();
    game.writes = 0;
    const shortLived = new ActionProcessor(game, game.findAction, {
      withoutGM: false,
      isReferee: () => game.writes < writes,
    });
    const args = { exchange: first.intent.id, key: "wounds", value: 2 };
    const intent = { id: "halfdone", kind: overrule.kind, args, mode: "public", force: false };
    await expect(shortLived.handle(intent, game.sender("gm"))).rejects.toBeInstanceOf(RefereeReplaced);
    await game.processor.recover();
    expect([dramaAndWounds(), game.now(first).rewrites]).toEqual(["2/0 3/3 2/0", undefined]);
    await game.amend(undo, second);
    expect(dramaAndWounds()).toBe("2/0 3/2 3/0");
  });

  test("does not play an attack that a player has written on a card of their own", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.edit(zed, { system: { stun: { cause: "physical" } } });
    const first = await game.submit({ kind: "pool.shakeOff" }, { actor: zed });
    game.edit(zed, { system: { stun: { cause: "physical" } } });
    const own = await game.submit({ kind: "pool.shakeOff" }, { actor: zed }, { as: "ann" });
    const intent = { ...own.intent, kind: strike.kind, args: { actor: zed, targets: [abe] } };
    await game.updateCard(game.index.get(intent.id).message, { exchange: { ...own, intent }, progress: "done" });
    game.randomly = () => 0;
    await game.amend(undo, first, { all: true });
    expect([dramaAndWounds(), game.now(own).state]).toEqual(["3/0 3/0 3/0", "undone"]);
  });
});

test("a card stores a long list as a difference, and gives it back whole after later cards have changed it", async () => {
  const game = new CardGame();
  const ann = game.hero("Ann");
  game.edit(ann, { system: { deck: { out: ["c0", "c1", "c5"] } } });
  const pull = () => game.does(ann, { kind: "cards.pull" }, { column: "social" });
  const [first] = [await pull(), await pull()];
  const field = { uuid: ann, path: "system.deck.out" };
  expect(first.entries[0].changes).toEqual([{ ...field, removed: [], added: [{ at: 2, items: ["c2"] }] }]);
  expect(wholeChanges(first, game.world(), game.index)).toEqual([
    { ...field, before: ["c0", "c1", "c5"], after: ["c0", "c1", "c2", "c5"] },
  ]);
});

describe("a card of format 1", () => {
  /** Puts in chat the card that the first release stored for a strike with one die, and writes its changes. */
  async function oldStrike(game, actor, target, { at, face, state = "settled" }) {
    const id = `oldstrike${at}`;
    const { drama } = game.system(actor);
    const { value } = game.system(target).wounds;
    const costs = [{ uuid: actor, path: "system.drama", before: drama, after: drama - 1 }];
    const effects =
      state === "settled" ? [{ uuid: target, path: "system.wounds.value", before: value, after: value + face }] : [];
    const figure = { key: "wounds", label: { key: "PNP.Term.Wounds" }, value: face, computed: face, parts: [] };
    const ask = state === "waiting";
    const record = {
      intent: { id, kind: strike.kind, args: { actor, targets: [target], ask }, mode: "public", force: false },
      ...{ sender: "gm", byGM: true, rulings: game.rulings, state, applies: state !== "proposed" },
      ...{ step: false, announced: false, missed: false, heldRolls: [], cast: [], parties: [actor, target] },
      inputs: {
        dice: { die: [face] },
        kept: { cost: { lines: [], changes: costs, at } },
        answers: {},
        overrules: {},
        repulls: [],
        releases: {},
      },
      title: { key: "PNP.Card.Untitled" },
      lines: ask ? [] : [{ type: "figure", figure }],
      questions: ask
        ? [{ key: "brace", who: target, text: { key: "PNP.Form.Overrule" }, options: [{ value: "yes", label: "Yes" }] }]
        : [],
      effects,
      entries: [{ id, at, changes: [...costs, ...effects], next: [], cause: "" }],
    };
    game.memory.apply(record.entries[0].changes);
    await game.createCard(
      exchangeFrom(upgradedRecord({ format: 1, record: JSON.stringify(record) }, STEPS)),
      "done",
      [],
    );
    return record;
  }

  test("can be overruled without paying again, and new cards after it are worked out again", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    const old = await oldStrike(game, zed, abe, { at: 1, face: 2 });
    game.faces = [1];
    await game.submit(strike, { actor: kit, targets: [abe] });
    await game.amend(overrule, old, { key: "wounds", value: 1 });
    expect(dramaAndWounds()).toBe("2/0 3/2 2/0");
    await game.amend(undo, old);
    expect(dramaAndWounds()).toBe("3/0 3/1 2/0");
  });

  test.each([
    ["waiting", (game, card) => game.amend(answer, card, { key: "brace", value: "yes" }), 2],
    ["proposed", (game, card) => game.amend(apply, card), 3],
  ])("that is %s can be finished, corrected and undone", async (state, finish, drama) => {
    const { game, zed, abe, dramaAndWounds } = duel();
    const old = await oldStrike(game, zed, abe, { at: 1, face: 2, state });
    await finish(game, old);
    expect(dramaAndWounds()).toBe(`2/0 ${drama}/2 3/0`);
    await game.amend(overrule, old, { key: "wounds", value: 3 });
    expect(dramaAndWounds()).toBe(`2/0 ${drama}/3 3/0`);
    await game.amend(undo, old);
    expect(dramaAndWounds()).toBe("3/0 3/0 3/0");
  });

  test("goes with an earlier card that changed the same value, since it does not say what it read", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    const first = await oldStrike(game, zed, abe, { at: 1, face: 2 });
    const second = await oldStrike(game, kit, abe, { at: 2, face: 1 });
    await expect(game.amend(undo, first)).rejects.toThrow("could no longer stand");
    await game.amend(undo, first, { also: [second.intent.id] });
    expect(dramaAndWounds()).toBe("3/0 3/0 3/0");
  });
});
