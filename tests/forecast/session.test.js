import { expect, test } from "vitest";
import { ForecastSession } from "../../module/applications/forecast/session";
import { foeKinds, membersOf, withCarelessHeroes, withSteps } from "../../module/applications/forecast/what-if";
import { forecast, playFight } from "../../module/sim";
import { setUp } from "../../module/sim/set-up";
import { snapshotOf } from "../../module/sim/snapshot";
import { cardsOf } from "../cards/support.js";
import { PoolGame } from "../pool/support.js";
import { play, read } from "./support.js";

/** A mook who always hits and never dodges. */
const mook = (name) => ({
  name,
  system: { rank: "mook", standingDefense: "dodge", deck: { cards: cardsOf([{ combat: 1, physical: -1 }]) } },
});

/** The heroes go first, and each drops one foe. Then each foe who is left drops one hero. */
const brawl = (heroes, rats) => ({
  game: "cards",
  cast: [
    { actor: mook("Hero"), side: "heroes", copies: heroes, tactic: "plain" },
    { actor: mook("Rat"), side: "foes", copies: rats, tactic: "plain" },
  ],
});

function sessionOf(encounter, fights = 3) {
  const state = { encounter };
  const readEncounter = async () => ({ snapshot: snapshotOf(await setUp(state.encounter)), notes: [] });
  const session = new ForecastSession({ read: readEncounter, onChange: () => state.onChange?.(), fights });
  return { session, state, chance: () => session.figures.skilled.tally.forecast().heroesWin };
}

test("more or fewer foes give the figures of an encounter that has that many", async () => {
  const goon = { name: "Goon", system: { rank: "minor" }, items: [{ name: "Club", type: "weapon" }] };
  const encounter = (copies) => ({
    game: "pool",
    map: { areas: [{ id: "a" }, { id: "b" }], links: [{ id: "ab", from: "a", to: "b" }] },
    cast: [
      { actor: { ...goon, name: "Ann" }, side: "heroes", tactic: "plain" },
      { actor: goon, side: "foes", copies, area: "b", tactic: "plain" },
    ],
  });
  const start = snapshotOf(await setUp(encounter(3)));
  for (const by of [-1, 2]) {
    expect(await play(withSteps(start, new Map([["Goon", by]])), 4)).toEqual(
      await forecast(encounter(3 + by), { fights: 4, workers: 0 }),
    );
  }
});

test("in the middle of a fight the beaten are not counted, and a newcomer is fresh and stands with their kind", async () => {
  const game = new PoolGame();
  const goon = (number, system) => game.add(`Goon ${number}`, { rank: "minor", ...system });
  const [ann, boss] = [game.add("Ann", { owner: "ann" }), game.add("Boss")];
  const goons = [goon(1, { stun: { cause: "physical" } }), goon(2, { withdrawn: "fled" })];
  await game.beginOnMap({ [ann]: 0, [boss]: 1, [goons[0]]: 2, [goons[1]]: 3 });
  const { snapshot } = read(game, game.combat);
  expect(foeKinds(snapshot).map(({ name, standing, isLeader }) => [name, standing.length, isLeader])).toEqual([
    ["Boss", 1, true],
    ["Goon", 1, false],
  ]);
  const fresh = new Map([["Goon", game.get(goon(9))]]);
  const { character, fighter } = membersOf(withSteps(snapshot, new Map([["Goon", 1]]), fresh)).at(-1);
  expect([character.name, character.system.stun.cause, fighter.system.place.area]).toEqual(["Goon 3", "none", "c"]);
});

test("careless heroes are the skilled ones alone", async () => {
  const game = new PoolGame();
  const cast = [game.add("Ann", { owner: "a" }), game.add("Cy", { owner: "c", tactic: "coward" })];
  const fight = game.fight([...cast, game.add("Bo", { tactic: "smart" })]);
  const members = membersOf(withCarelessHeroes(read(game, fight).snapshot));
  expect(members.map(({ fighter }) => fighter.system.tactic)).toEqual(["fair", "", ""]);
});

test("K29: an edit runs it again and keeps the What if, and a change that changes nothing does not", async () => {
  const { session, state, chance } = sessionOf(brawl(2, 2));
  await session.refresh();
  const { figures } = session;
  expect([chance(), figures.careless.tally.fights, session.progress, session.isRunning]).toEqual([1, 3, 1, false]);
  await session.refresh();
  expect(session.figures).toBe(figures);

  // Of four rats, two are left to drop both heroes.
  await Promise.all([session.step("Rat", 1), session.step("Rat", 1)]);
  expect([session.foeCount, chance()]).toEqual([4, 0]);
  state.encounter = brawl(4, 2);
  await session.refresh();
  expect([session.foeCount, chance()]).toEqual([4, 1]);
});

test("a What if stays with a kind that is renamed, and passes to no other when its kind leaves", async () => {
  const withFoes = (...names) => ({
    game: "cards",
    cast: [brawl(1, 1).cast[0], ...names.map((name) => ({ actor: mook(name), side: "foes", tactic: "plain" }))],
  });
  const { session, state } = sessionOf(withFoes("Rat", "Bat"));
  await session.refresh();
  await session.step("Rat", 1);
  state.encounter = withFoes("Cat", "Bat");
  await session.refresh();
  expect([...session.steps]).toEqual([["Cat", 1]]);
  state.encounter = withFoes("Bat", "Gnat");
  await session.refresh();
  expect([...session.steps]).toEqual([]);
});

test("the last foe cannot be taken away, and a refusal is shown until its cause has gone", async () => {
  const { session, state, chance } = sessionOf(brawl(1, 1));
  await session.refresh();
  await session.step("Rat", -1);
  expect(session.foeCount).toBe(1);
  state.encounter = brawl(1, 0);
  await session.refresh();
  expect([session.problem.key, session.figures]).toEqual(["PNP.Sim.Bad.NoSide", undefined]);
  state.encounter = brawl(1, 1);
  await session.refresh();
  expect([session.problem, chance()]).toEqual([undefined, 1]);
});

test.each([
  ["easy", 4],
  ["deadly", 5],
])("Balance finds the %s cast", async (level, rats) => {
  // Three heroes beat four rats, and lose one. Five drop two heroes, and then the third.
  const { session } = sessionOf(brawl(3, 2), 1);
  await session.refresh();
  await session.seek(level);
  expect([session.proposed, session.figures.skilled.job.start.cast.length - 3]).toEqual([level, rats]);
});

test("Balance is for the heroes whom the GM has chosen", async () => {
  // Smart sweeps all the rats away before they act. Fair drops one, and then falls to the next.
  const deck = { cards: cardsOf([{ combat: 3, physical: -1 }]) };
  const style = { name: "Whirl", type: "style", system: { elements: [{ name: "Spin", fits: ["sweep"] }] } };
  const hero = { name: "Ann", system: { harmLimit: 1, drama: 0, standingDefense: "dodge", deck }, items: [style] };
  const { session } = sessionOf({ game: "cards", cast: [{ actor: hero, side: "heroes" }, brawl(1, 1).cast[1]] }, 1);
  await session.refresh();
  await session.seek("easy");
  const forSkilled = session.foeCount;
  await session.choose("careless");
  await session.seek("easy");
  expect([forSkilled > 1, session.foeCount]).toEqual([true, 1]);
});

test("Stop keeps the figures so far, and an example is the fight with its index", async () => {
  const { session, state } = sessionOf(brawl(1, 2), 1e6);
  state.onChange = () => session.isRunning && session.figures && session.stop();
  await session.refresh();
  const { fights } = session.figures.skilled.tally;
  await session.tell("worst");
  const { log } = await playFight(brawl(1, 2), { index: session.example.ending.index });
  expect([session.isRunning, session.figures.skilled.tally.fights, session.example.story.length]).toEqual([
    false,
    fights,
    log.length,
  ]);
  expect(session.example.story.map(({ round, actor }) => round || actor)).toEqual([1, "Actor.Hero", "Actor.Rat2"]);
});
