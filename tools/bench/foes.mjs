import { GAMES } from "./figures.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Loose } from "./in-page.mjs" */
/** @import { Host, Table } from "./table.mjs" */

/**
 * Runs in the GM's window. Begins the sample fight, grown to four heroes against the villain and some goons. Everyone
 * defends unasked, since a player's answer is no click of the GM's.
 * @param {{ played: Game, goons: number }} size
 */
export async function beginVillainFight({ played, goons }) {
  const { game, Actor, practice } = /** @type {Loose} */ (globalThis);
  const combat = await game.system.api.setUpSample(played);
  const scene = game.scenes.active;
  /** @type {Loose[]} */
  const cast = combat.combatants.contents;
  const [heroes, copies] = [
    cast.filter(({ token }) => token.disposition === 1),
    cast.filter(({ actor }) => actor.isToken),
  ];
  /** @type {Loose[]} */
  const others = await game.packs.get(`pool-and-pull.${played}-heroes`).getDocuments();
  const absent = others.filter(({ name }) => !game.actors.getName(name)).sort((a, b) => a.name.localeCompare(b.name));
  const more = await Actor.createDocuments(absent.slice(0, 4 - heroes.length).map((each) => each.toObject()));
  const actors = [...more, ...Array(goons - copies.length).fill(game.actors.get(copies[0].actorId))];

  const placed = [];
  for (const actor of actors) placed.push((await actor.getTokenDocument({ x: 0, y: 0 }, { parent: scene })).toObject());
  /** @type {Loose[]} */
  const tokens = await scene.createEmbeddedDocuments("Token", placed);
  const joining = tokens.map(({ id, actorId, actorLink }) => {
    const { area } = (actorLink ? heroes : copies)[0].system.place;
    return { tokenId: id, sceneId: scene.id, actorId, system: { place: { area } } };
  });
  await combat.createEmbeddedDocuments("Combatant", joining);
  for (const { actor } of played === "cards" ? combat.combatants : [])
    if (!actor.isToken) await actor.update({ "system.standingDefense": "likelier", "system.harmLimit": 99 });
  await practice.idle();
  await combat.startCombat();
}

/** Runs in the GM's window. */
function readTable() {
  const { game, practice } = /** @type {Loose} */ (globalThis);
  const { round, combatant } = game.combat;
  const isHeroActing = combatant?.token.disposition === 1;
  return { round, isHeroActing, cards: game.messages.size, writes: practice.counters.writes };
}

/**
 * Plays the foes' first round by pressing the GM's buttons. The heroes only end their turns, which is not counted.
 * @param {Pick<Table, "settle">} table
 * @param {Page} gm
 * @param {Game} played
 */
export async function countFoesRound({ settle }, gm, played) {
  const counts = { clicks: 0, cards: 0, writes: 0 };
  /** @param {string} selector */
  async function click(selector) {
    await gm.locator(selector).first().dispatchEvent("click");
    await settle();
    counts.clicks += 1;
  }
  await settle();
  for (let before; (before = await gm.evaluate(readTable)).round === 1;) {
    if (before.isHeroActing) {
      await gm.evaluate("game.combat.nextTurn().then(() => {})");
      continue;
    }
    await click("[data-click=playFoes]:not([aria-disabled])");
    await click(".pnp-plan [data-click=go]");
    const after = await gm.evaluate(readTable);
    if (after.cards === before.cards) throw new Error("The foes did nothing.");
    counts.cards += after.cards - before.cards;
    counts.writes += after.writes - before.writes;
    if (played === "pool") break;
  }
  return counts;
}

/** @type {(host: Host, played: Game, goons: number) => ReturnType<typeof countFoesRound>} */
async function measure(host, played, goons) {
  const table = host.openTable();
  const gm = await table.seat("gm");
  // The same numbers each time, from Park and Miller's generator.
  await gm.evaluate(
    "{ let seed = 48271; CONFIG.Dice.randomUniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647; }",
  );
  await gm.evaluate(beginVillainFight, { played, goons });
  const counts = await countFoesRound(table, gm, played);
  await table.close();
  return counts;
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export async function foes(host, played) {
  const [eight, many] = [await measure(host, played, 8), await measure(host, played, 24)];
  return [
    {
      what: `${GAMES[played]}: the round of a villain and eight goons`,
      target: "2 clicks, ≤ 3 cards",
      measured: `${eight.clicks} clicks, ${eight.cards} cards, ${eight.writes} writes`,
      met: eight.clicks <= 2 && eight.cards <= 3,
    },
    {
      what: "… with 24 goons",
      target: "< 1.5 × the writes",
      measured: `${many.clicks} clicks, ${many.cards} cards, ${many.writes} writes`,
      met: many.writes < 1.5 * eight.writes,
    },
  ];
}
