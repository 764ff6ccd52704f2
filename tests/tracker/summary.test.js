import { describe, expect, it } from "vitest";
import { summaryFor } from "../../module/applications/summary/summary";
import { undo } from "../../module/engine";
import { endScene, withdraw } from "../../module/games/actions";
import { CardGame, sword } from "../cards/support.js";
import { faces, PoolGame } from "../pool/support.js";

function summary(game, card, user) {
  const sender = game.sender(user);
  const knows = (uuid) => sender.isGM || Boolean(game.get(uuid)?.isPlayer);
  return summaryFor(game.now(card), game.index, { ...sender, knows, isHidden: (uuid) => game.get(uuid)?.hidden });
}

function note(game, card, user = "Ann") {
  const { sides, events } = summary(game, card, user).round;
  return [
    sides.map(({ left, all }) => `${left}/${all}`).join(" against "),
    ...events.map(({ label, who }) => `${game.localize(label)}: ${game.localize(who)}`),
  ];
}

function recap(game, card, user = "Ann") {
  const { result, length, sides } = summary(game, card, user).ending;
  const words = ({ name, ending, track, dealt, taken }) =>
    game.localize([name, ending, ...(track ? [track.words] : []), `${dealt}-${taken}`]);
  return [`${result} ${game.localize(length)}`, ...sides.flatMap(({ rows }) => rows.map(words))];
}

async function brawl(count = 4) {
  const game = new PoolGame();
  const [ann, vex] = [game.add("Ann", { owner: "Ann" }), game.add("Vex")];
  const rats = Array.from({ length: count }, (_, at) => game.add(`Rat ${at + 1}`, { rank: "minor" }));
  const spy = game.add("Spy", { rank: "minor", hidden: true });
  await game.begin([ann, vex, ...rats, spy]);
  game.edit(game.fighter(spy).uuid, { hidden: true });
  /** It does one wound. */
  const hit = (actor, target, options) =>
    game.do("attack", { actor, weapon: "Sword", targets: [target] }, [faces(3, 6), faces(4, 4)], {
      force: true,
      ...options,
    });
  return { game, ann, vex, rats, spy, hit, next: () => game.advance(game.combat) };
}

describe("a round's note", () => {
  it("says who is left and what that round did, without the hidden or the private", async () => {
    const { game, ann, vex, rats, spy, hit, next } = await brawl();
    await hit(vex, rats[0]);
    await hit(rats[1], ann);
    await hit(rats[2], vex, { mode: "blind" });
    await hit(rats[3], spy);
    await game.submit(withdraw, { targets: [rats[1]], how: "fled" });
    const second = await next();
    expect(note(game, second)).toEqual(["1/1 against 3/5", "Out of action: Rat 1", "Fled: Rat 2", "Hurt: Ann"]);
    expect(note(game, second, "gm")).toEqual([
      "1/1 against 3/6",
      "Out of action: Rat 1, Spy",
      "Fled: Rat 2",
      "Hurt: Ann, Vex",
    ]);

    await game.submit(withdraw, { targets: [rats[2]], how: "surrendered" });
    expect(note(game, await next())).toEqual(["1/1 against 2/5", "Surrendered: Rat 3"]);
    expect(note(game, second)).toHaveLength(4);
  });

  it("follows an undo, and is not rewritten unless who is left changes", async () => {
    const { game, ann, vex, rats, hit, next } = await brawl();
    const [felling, wounding] = [await hit(ann, rats[0]), await hit(rats[1], vex)];
    const second = await next();
    const { lines, entries } = game.now(second);
    await game.amend(undo, wounding);
    expect(game.now(second)).toMatchObject({ lines, entries });
    expect(note(game, second)).toEqual(["1/1 against 4/5", "Out of action: Rat 1"]);
    await game.amend(undo, felling);
    expect(note(game, second)).toEqual(["1/1 against 5/5"]);
  });

  it("counts many copies in place of naming them, and stores no names", async () => {
    const sizes = [];
    for (const count of [5, 60]) {
      const { game, rats, next } = await brawl(count);
      await game.submit(withdraw, { targets: rats, how: "fled" });
      const second = await next();
      expect(note(game, second)[1]).toBe(`Fled: Rat ×${count}`);
      sizes.push(JSON.stringify([second.lines, second.cast]).length);
    }
    expect(sizes[1] - sizes[0]).toBeLessThan(20);
  });

  it("in Action Cards, tells of the attack that ended the round, once", async () => {
    const game = new CardGame();
    const [ann, rat, vex] = [game.hero("Ann", [2], { items: [sword] }), game.mook("Rat"), game.foe("Vex")];
    await game.begin([vex, ann, rat], [3, 2, 1]);
    await game.endTurn();
    await game.attack(ann, rat);
    expect(note(game, game.exchanges().at(-1))).toEqual(["1/1 against 1/2", "Out: Rat"]);
    expect(note(game, await game.advance(game.current))).toEqual(["1/1 against 1/2"]);
  });
});

describe("the ending card", () => {
  it("recaps the fight as each viewer may know it, after the encounter is gone", async () => {
    const { game, ann, vex, rats, spy, hit, next } = await brawl(3);
    await hit(ann, rats[0]);
    await hit(spy, ann);
    await next();
    await hit(vex, rats[1], { mode: "blind" });
    await game.do("attack", { actor: rats[2], weapon: "Sword", targets: [vex] }, [faces(0, 6)]);
    await game.submit(withdraw, { targets: [vex, rats[2]], how: "fled" });
    const end = await game.submit(endScene, { fight: game.combat });
    game.entities.delete(game.combat);
    expect(recap(game, end)).toEqual([
      "heroes after 2 rounds",
      "Ann, Standing, 1 of 4 boxes filled, 1-1",
      "Vex, Fled, 0-0",
      "Rat ×3, 2 out, 1 fled, 0-1",
    ]);
    expect(recap(game, end, "gm")).toEqual([
      "undecided after 2 rounds",
      "Ann, Standing, 1 of 4 boxes filled, 1-1",
      "Vex, Fled, 1-0",
      "Rat ×3, 2 out, 1 fled, 0-2",
      "Spy, Standing, 1-0",
    ]);
  });

  it("keeps a foe's harm secret, and has no recap when it ends no fight", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann"), game.foe("Vex")];
    await game.begin([ann, vex], [2, 1]);
    for (const each of [ann, vex]) game.edit(each, { system: { harm: { physical: { value: 2 } } } });
    const end = await game.submit(endScene, { fight: game.current });
    expect(recap(game, end).slice(1)).toEqual(["Ann, Standing, 2 of 6 boxes filled, 0-0", "Vex, Standing, 0-0"]);
    expect(recap(game, end, "gm").at(-1)).toBe("Vex, Standing, 2 of 6 boxes filled, 0-0");
    expect(summary(game, await game.submit(endScene, {}), "gm")).toBeUndefined();
  });
});
