import { describe, expect, test } from "vitest";
import { Refusal } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { decideFate, survive } from "../../module/games/pool/actions/survival";
import { diceLines, faces, PoolGame } from "./support";

/** Ann, at the Mortal Wound unless `flags` is null, in a fight with Bo, who has actions and dice to spare. */
async function scene(genre, rank, flags, wounds) {
  const game = new PoolGame({ genre });
  const value = wounds ?? (rank === "major" ? 4 : 1) - (flags ? 0 : 1);
  const actor = game.add("Ann", { rank, owner: "ann", wounds: { value }, mortal: flags ?? {} });
  const bo = game.add("Bo");
  await game.begin([actor, bo]);
  const every = (face, act) => () => ((game.randomly = () => (face - 0.5) / 6), act());
  const own = (way) => () => game.submit(survive, { actor, way }, { as: "ann" });
  const byBo = (name, args) => () => game.submit({ kind: `pool.${name}` }, { actor: bo, targets: [actor], ...args });
  const events = {
    wound: every(4, byBo("attack")),
    might: every(4, own("might")),
    noMight: every(1, own("might")),
    will: every(4, own("will")),
    noWill: every(1, own("will")),
    drama: own("drama"),
    healing: every(4, byBo("heal")),
    sceneEnd: () => game.submit(endScene, { fight: game.combat }),
    kill: () => game.submit(decideFate, { actor, dies: true }),
    spare: () => game.submit(decideFate, { actor, dies: false }),
  };
  return { game, actor, bo, events };
}

const STATES = {
  well: null,
  dying: {},
  stable: { stable: true },
  asleep: { unconscious: true },
  going: { going: true },
  both: { going: true, stable: true },
  spent: { spent: true },
  saved: { spent: true, stable: true },
  last: { lastChance: true },
  lastGoing: { lastChance: true, going: true },
  lastSpent: { lastChance: true, spent: true },
  doomed: { doomed: true },
  dead: { dead: true },
};

function stateOf(game, actor) {
  const fate = game.fate(actor);
  if (["well", "doomed", "dead"].includes(fate)) return fate;
  const flags = Object.keys(game.system(actor).mortal).filter((key) => game.system(actor).mortal[key] === true);
  const keys = (state) => Object.keys(STATES[state] ?? { none: true }).sort();
  return Object.keys(STATES).find((state) => String(keys(state)) === String(flags.sort()));
}

// Written from P20-P23. A dash is a refusal that changes nothing.
const TABLE = `
  genre     rank  state     acts wound     might  noMight will   noWill drama  healing sceneEnd  kill spare
  gritty    major well      yes  dying     -      -       -      -      -      -       well      -    -
  gritty    major dying     no   doomed    dying  doomed  -      -      -      stable  dying     dead stable
  gritty    major asleep    no   doomed    asleep doomed  -      -      -      stable  asleep    dead stable
  gritty    major stable    no   doomed    -      -       -      -      -      -       stable    -    -
  gritty    major doomed    no   doomed    -      -       -      -      -      -       doomed    dead stable
  gritty    major dead      no   dead      -      -       -      -      -      -       dead      -    -
  gritty    minor well      yes  dead      -      -       -      -      -      -       well      -    -
  gritty    minor dead      no   dead      -      -       -      -      -      -       dead      -    -
  cinematic major well      yes  dying     -      -       -      -      -      -       well      -    -
  cinematic major dying     no   spent     going  dying   going  dying  going  stable  last      dead stable
  cinematic major going     yes  spent     -      -       -      -      -      both    lastGoing dead both
  cinematic major stable    no   spent     both   stable  both   stable both   -       stable    -    -
  cinematic major both      yes  spent     -      -       -      -      -      -       both      -    -
  cinematic major spent     no   spent     -      -       -      -      -      saved   lastSpent dead saved
  cinematic major saved     no   spent     -      -       -      -      -      -       saved     -    -
  cinematic major last      no   lastSpent stable doomed  -      -      -      stable  last      dead stable
  cinematic major lastGoing yes  lastSpent both   doomed  -      -      -      both    lastGoing dead both
  cinematic major lastSpent no   lastSpent saved  doomed  -      -      -      saved   lastSpent dead saved
  cinematic major doomed    no   doomed    -      -       -      -      -      -       doomed    dead stable
  cinematic major dead      no   dead      -      -       -      -      -      -       dead      -    -
  cinematic minor well      yes  dying     -      -       -      -      -      -       well      -    -
  cinematic minor dying     no   dying     -      -       -      -      -      stable  dead      dead stable
  cinematic minor stable    no   dying     -      -       -      -      -      -       stable    -    -
  cinematic minor dead      no   dead      -      -       -      -      -      -       dead      -    -
  epic      major well      yes  dying     -      -       -      -      -      -       well      -    -
  epic      major dying     yes  last      stable dying   stable dying  stable stable  last      dead stable
  epic      major stable    yes  last      -      -       -      -      -      -       stable    -    -
  epic      major last      yes  last      stable doomed  stable doomed stable stable  last      dead stable
  epic      major doomed    no   doomed    -      -       -      -      -      -       doomed    dead stable
  epic      major dead      no   dead      -      -       -      -      -      -       dead      -    -
  epic      minor well      yes  dead      -      -       -      -      -      -       well      -    -
  epic      minor dead      no   dead      -      -       -      -      -      -       dead      -    -
`;
const [header, ...rows] = TABLE.trim()
  .split("\n")
  .map((row) => row.trim().split(/\s+/));

test.each(rows)("P20-P23: a %s %s character who is %s, after each event", async (genre, rank, state, ...expected) => {
  const start = await scene(genre, rank, STATES[state]);
  const found = [start.game.isOut(start.actor) ? "no" : "yes"];
  for (const event of header.slice(4)) {
    const { game, actor, events } = await scene(genre, rank, STATES[state]);
    const before = game.snapshot();
    try {
      await events[event]();
      found.push(stateOf(game, actor));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      expect(game.snapshot()).toEqual(before);
      found.push("-");
    }
  }
  expect(found).toEqual(expected);
});

describe("P20 Gritty", () => {
  test("worked example: at 3 wounds, 3 more leave them alive, and 1 later kills on the GM's click", async () => {
    const { game, actor, bo, events } = await scene("gritty", "major", null);
    const hit = (damage) => game.do("attack", { actor: bo, targets: [actor], actions: 2 }, [faces(3, 5), damage]);
    await hit([6, 6, 4, 4]);
    expect([game.injuries(actor).wounds, game.fate(actor)]).toEqual([4, "dying"]);
    const card = await hit(faces(3, 4));
    expect([game.offers(card, "gm"), game.offers(card, "ann")]).toEqual([
      ["Confirm the death of Ann", "Spare Ann"],
      [],
    ]);
    await expect(game.submit(decideFate, { actor, dies: false }, { as: "ann" })).rejects.toThrow("Only a GM");
    await events.kill();
    expect(game.fate(actor)).toBe("dead");
  });

  test("rolls start the round after the wound, for the owner, once a round, and the round waits for them", async () => {
    const { game, events } = await scene("gritty", "major", null);
    expect(game.offers(await events.wound(), "ann")).toEqual([]);
    await expect(events.might()).rejects.toThrow("no more survival rolls this round");
    await game.advance(game.combat);
    const card = game.exchanges().at(-1);
    expect(game.phrases(card)).toEqual(["Ann must roll Might this round or die (P20)."]);
    expect([game.offers(card, "ann").length, game.offers(card, "other").length]).toEqual([2, 0]);
    await expect(game.advance(game.combat)).rejects.toThrow("still due from Ann");
    await events.might();
    await expect(events.might()).rejects.toThrow("no more survival rolls this round");
    await game.advance(game.combat);
  });

  test("one who fails the Will roll passes out", async () => {
    const { game, actor } = await scene("gritty", "major", {});
    await game.rolling([faces(1, 3), faces(0, 3)], () => game.submit(survive, { actor, way: "might" }));
    expect(stateOf(game, actor)).toBe("asleep");
  });
});

describe("P21 Cinematic", () => {
  test("keeping going is offered on the wound's own card, and can be rolled for once a round", async () => {
    const { game, actor, events } = await scene("cinematic", "major", null);
    const ways = ["roll Might", "roll Will", "spend Drama"].map((way) => `Keep going: ${way}`);
    expect(game.offers(await events.wound(), "ann")).toEqual(ways);
    expect(game.offers(await events.noMight(), "ann")).toEqual(ways.slice(2));
    await expect(events.will()).rejects.toThrow("no more survival rolls");
    await game.advance(game.combat);
    await events.will();
    expect(game.isOut(actor)).toBe(false);
  });

  test("the scene's end lists who is dying, and offers their Might roll", async () => {
    const { game, events } = await scene("cinematic", "major", { going: true });
    const card = await events.sceneEnd();
    expect(game.phrases(card)).toEqual([expect.stringContaining("Ann is dying")]);
    expect(game.offers(card, "ann")).toEqual(["Stabilize: roll Might"]);
  });
});

describe("P22 Epic", () => {
  test("after a further wound they must stabilize at once, even if they have rolled this round", async () => {
    const { game, actor, events } = await scene("epic", "major", {});
    await events.noWill();
    await events.wound();
    await expect(game.do("attack", { actor })).rejects.toThrow("before anything else");
    await events.will();
    expect(game.fate(actor)).toBe("stable");
  });

  test("K15: an old card's Drama button spends nothing once they are stable", async () => {
    const { game, actor, events } = await scene("epic", "major", {});
    await events.drama();
    await expect(events.drama()).rejects.toThrow("no survival roll");
    expect(game.system(actor).drama).toBe(2);
  });
});

describe("P23 survival rolls", () => {
  test("their own rolls are not actions and have no penalties", async () => {
    const { game, actor, events } = await scene("cinematic", "major", {});
    expect(diceLines(await events.will())[0]).toMatchObject({ pool: { value: 3 }, against: { value: 1 } });
    expect(game.roundActions(actor).used).toBe(0);
  });

  test("Healing is an action at difficulty 1, in the same Area", async () => {
    const game = new PoolGame();
    const [ann, bo] = [game.add("Ann", { wounds: { value: 4 } }), game.add("Bo")];
    await game.beginOnMap({ [ann]: 0, [bo]: 1 });
    const tend = (successes) => game.do("heal", { actor: bo, targets: [ann], actions: 2 }, faces(successes, 2));
    await expect(tend(1)).rejects.toThrow("out of reach");
    game.place(bo, 0);
    await tend(0);
    expect(game.fate(ann)).toBe("dying");
    await tend(1);
    expect([game.fate(ann), game.injuries(ann).wounds, game.roundActions(bo).used]).toEqual(["stable", 4, 2]);
  });
});
