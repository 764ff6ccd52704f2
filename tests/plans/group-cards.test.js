import { describe, expect, test } from "vitest";
import { apply, overrule, retarget, undo } from "../../module/engine";
import { briefOf } from "../../module/referee/brief";
import { linesFor } from "../../module/referee/view";
import { CardGame } from "../cards/support.js";
import { BARE_STUN, cardFight, linesOf, MISS, poolFight, withDropOut } from "./support.js";

const brief = (game, line, user = "gm") => {
  const { what, targets, results } = briefOf(game.view(line, user));
  return `${game.localize(what)} → ${game.localize(targets.map((who) => ({ who })))}: ${game.localize(results)}`;
};

test("a folded sweep names those whom it hit, and puts their results first", async () => {
  const game = new CardGame({ rulings: { cards: { sweepStops: false } } });
  const targets = [game.mook("Rat 1", [4]), game.mook("Rat 2", [-2])];
  const card = await game.attack(game.hero("Ann", [3]), targets);
  expect(brief(game, card)).toBe("Ann → Rat 2: Out, Miss");
});

describe("G5: a group's round", () => {
  test("is one card with a line each, and each line finds what the last has left", async () => {
    const { game, pip, goons, play } = await poolFight(3);
    const before = game.records().length;
    const [card, ...others] = await play([BARE_STUN, MISS, BARE_STUN]);

    expect([others.length, game.records().length - before]).toEqual([0, 1]);
    const lines = linesOf(game, card);
    expect(lines.map(({ intent }) => [intent.kind, intent.args.actor])).toEqual(
      goons.map((each) => ["pool.attack", each]),
    );
    // P14: meeting Toughness Stuns, and wounds someone who is Stunned already.
    expect(lines.map((line) => brief(game, line))).toEqual([
      "Goon 1 → Pip: Stunned",
      "Goon 2 → Pip: Miss",
      "Goon 3 → Pip: 1 wound, Stunned",
    ]);
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 1 });
  });

  test.each(["pool", "cards"])("takes as many writes for twelve as for two, in %s", async (played) => {
    const writesFor = async (count) => {
      const { game, fight } = played === "pool" ? await poolFight(count) : await cardFight(Array(count).fill(1));
      game.faces = [...BARE_STUN, ...Array(count).fill(MISS).flat()];
      const before = game.writes;
      const [card] = await game.playFoes(fight);
      expect(linesOf(game, card)).toHaveLength(count);
      return game.writes - before;
    };
    expect(await writesFor(12)).toBe(await writesFor(2));
  });

  test("is one undo", async () => {
    const { game, play } = await poolFight(3);
    const before = game.snapshot();
    const [card] = await play([BARE_STUN, BARE_STUN, BARE_STUN]);
    await expect(game.amend(undo, card, {}, { as: "Pip" })).rejects.toThrow("GM");
    await game.amend(undo, card);

    expect(game.snapshot()).toEqual(before);
    expect([card, ...linesOf(game, card)].map((each) => game.now(each).state)).toEqual(Array(4).fill("undone"));
    await expect(game.amend(undo, card)).rejects.toThrow("undone");
  });

  test("G1: a line can be undone, overruled or given a new target, and later lines follow", async () => {
    const { game, pip, goons, fight, play } = await poolFight(3);
    const bram = game.add("Bram", { owner: "Bram" });
    game.join(fight, bram);
    const [card] = await play([BARE_STUN, BARE_STUN, BARE_STUN]);
    const [first, second, third] = linesOf(game, card);
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 2 });

    await game.amend(overrule, first, { key: "difficulty", value: 4 });
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 1 });
    await game.amend(retarget, second, { targets: [bram] });
    expect([pip, bram].map((each) => game.injuries(each))).toEqual(Array(2).fill({ stunned: true, wounds: 0 }));
    await game.amend(undo, third);
    expect(game.injuries(pip)).toEqual({ stunned: false, wounds: 0 });
    expect(linesOf(game, card).map((line) => brief(game, line))).toEqual([
      "Goon 1 → Pip: Miss",
      "Goon 2 → Bram: Stunned",
      "Goon 3 → Pip: Undone",
    ]);
    expect(goons.map((each) => game.roundActions(each).used)).toEqual([1, 1, 0]);
  });

  test("G1: undoing an earlier card works its lines out again", async () => {
    const { game, pip, goons, play } = await poolFight(3);
    const alone = await game.do("attack", { actor: goons[0], targets: [pip] }, BARE_STUN);
    await play([BARE_STUN, BARE_STUN]);
    await game.amend(undo, alone);
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 1 });
  });

  test("P8: a late clash takes back every line's blow, and lands them by speed", async () => {
    const { game, pip, goons, play } = await poolFight(2);
    const [card] = await play([BARE_STUN, BARE_STUN]);
    await game.do("callLateClash", { actor: pip }, [], { as: "Pip" });
    expect(linesOf(game, card).map(({ state }) => state)).toEqual(["held", "held"]);
    expect(game.injuries(pip)).toEqual({ stunned: false, wounds: 0 });

    // Four successes are faster than three, and put the first goon out before their blow lands.
    await game.do("attack", { actor: pip, targets: [goons[0]] }, [4, 4, 4, 4, 1, 1, 4, 4, 4, 4, 1], { as: "Pip" });
    expect(game.isOut(goons[0])).toBe(true);
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 0 });
    expect(game.index.unfinished()).toEqual([]);
  });

  test("P8: in a clash the rolls are stated and held, and nobody sees them", async () => {
    const { game, pip, play } = await poolFight(2, { rulings: { roundsStartAsClash: true } });
    const [card] = await play([BARE_STUN.slice(0, 6), MISS]);
    expect(linesOf(game, card).map((line) => game.view(line, "Pip"))).toMatchObject(
      Array(2).fill({ state: "held", lines: [] }),
    );
    await game.do("pass", { actor: pip }, [], { as: "Pip" });
    await game.land("all", [4, 4, 4, 1]);
    expect(linesOf(game, card).map((line) => brief(game, line, "Pip"))).toEqual([
      "Goon 1 → Pip: Stunned",
      "Goon 2 → Pip: Miss",
    ]);
  });

  test("waits for Apply line by line, if results do", async () => {
    const { game, pip, play } = await poolFight(2, { preferences: { autoApply: false } });
    const [card] = await play([BARE_STUN, BARE_STUN]);
    expect(game.injuries(pip)).toEqual({ stunned: false, wounds: 0 });
    const [first, second] = linesOf(game, card);
    await game.amend(apply, first);
    expect(brief(game, second)).toBe("Goon 2 → Pip: 1 wound, Stunned");
    await game.amend(apply, second);
    expect(game.injuries(pip)).toEqual({ stunned: true, wounds: 1 });
  });

  test("C5: a hero repulls against one line, and the others stand", async () => {
    const { game, pip, fight } = await cardFight([2, 2], { defenses: [1, 1, 3] });
    const [card] = await game.playFoes(fight);
    // C15: each is a medium weapon and a margin of 1.
    expect(game.harm(pip)).toBe(6);
    await game.repull(linesOf(game, card)[0], `defense ${pip}`, "Pip");
    expect(linesOf(game, card).map((line) => brief(game, line, "Pip"))).toEqual([
      "Goon 1 → Pip: Miss",
      "Goon 2 → Pip: 3 harm",
    ]);
    expect([game.harm(pip), game.system(pip).drama]).toEqual([3, 2]);
  });

  test("K28: goes on without its first member, and comes round again", async () => {
    const { game, goons, fight, play } = await poolFight(3);
    game.edit(goons[0], { system: { wounds: { value: 1 } } });
    for (const round of [1, 2]) {
      const [card] = await play([MISS, MISS]);
      expect(linesOf(game, card).map(({ intent }) => intent.args.actor)).toEqual(goons.slice(1));
      expect(card.group.round).toBe(round);
      await game.advance(fight);
    }
  });

  test("A7: keeps the hazard that each walks into on its card", async () => {
    const { game, goons, pip } = await poolFight(0);
    goons.push(...[1, 2].map((number) => game.add(`Goon ${number}`, { rank: "minor" })));
    game.entities.delete(game.fighter(pip).uuid);
    await game.beginOnMap({ [pip]: 3, [goons[0]]: 0, [goons[1]]: 0 });
    const fight = game.combat;
    await game.do("changeArea", { fight, area: "b", changes: { hazards: [{ name: "Fire", damage: 1 }] } });
    const before = game.records().length;
    game.randomly = () => 0.6;
    const [card] = await game.playFoes(fight, {
      actors: goons,
      orders: [{ actors: goons, action: "move", area: "b" }],
    });

    expect(game.records()).toHaveLength(before + 1);
    const kinds = linesOf(game, card).map(({ intent }) => intent.kind);
    expect(kinds.filter((kind) => kind !== "pool.pass")).toEqual([
      "area.move",
      "pool.hazard",
      "area.move",
      "pool.hazard",
    ]);
    await game.amend(undo, card);
    expect(goons.map((each) => game.fighter(each).system.place.area)).toEqual(["a", "a"]);
  });

  test("shows players no bookkeeping, and gives the hidden a private card", async () => {
    const { game, goons, play } = await poolFight(3);
    for (const uuid of [goons[2], game.fighter(goons[2]).uuid]) game.edit(uuid, { hidden: true });
    const [open, secret] = await play([MISS], { orders: [{ actors: [goons[1]], action: "pass" }] });
    expect(linesFor(open, { isGM: true })).toHaveLength(2);
    expect(linesFor(open, { isGM: false }).map(({ intent }) => intent.args.actor)).toEqual([goons[0]]);
    expect(linesOf(game, secret).map(({ intent }) => intent.args.actor)).toEqual([goons[2]]);
    expect(game.sender("Pip").mayRead(secret)).toBe(false);
  });
});

test.each(["pool", "cards"])(
  "a referee that drops out after any write loses and doubles nothing, in %s",
  async (played) => {
    async function playedWith(dropAfter) {
      const { game, fight, pip } = played === "pool" ? await poolFight(3) : await cardFight([2, -1, 3]);
      const boss =
        played === "pool" ? game.add("Boss", { tactic: "plain" }) : game.foe("Boss", [3], { tactic: "plain" });
      game.edit(game.join(fight, boss), { initiative: 3 });
      game.faces = [BARE_STUN, MISS, BARE_STUN, BARE_STUN].flat();
      const play = () => game.playFoes(fight, { from: played === "pool" ? "1 " : "1 Goon1" }, { id: "thePlan1" });
      const isDropped = await withDropOut(game, dropAfter, play);
      // The sender tries again under the same id.
      await play();
      const lines = game.exchanges().map(({ intent, state }) => `${intent.id} ${intent.kind} ${state}`);
      const hurt = played === "pool" ? game.injuries(pip).wounds : game.harm(pip);
      return { isDropped, hurt, result: [lines, [...game.entities], game.index.unfinished(), game.index.playing()] };
    }
    const whole = await playedWith(Infinity);
    // P14: a Stun and two wounds. C15: 2 + 2 and 2 + 3 with swords, and 3 with bare hands.
    expect(whole.hurt).toBe(played === "pool" ? 2 : 12);
    let drops = 0;
    for (let dropped; (dropped = await playedWith(drops + 1)).isDropped; drops++)
      expect(dropped.result).toEqual(whole.result);
    expect(drops).toBeGreaterThan(6);
  },
);
