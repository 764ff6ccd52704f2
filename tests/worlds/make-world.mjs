// Plays both games on the practice table, and saves the world as the fixture of the current format.
// Build first. A released format's fixture is never made again, so this refuses to overwrite one.
import { existsSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { openHost } from "../../tools/host.mjs";
import { readRecord } from "../../tools/soak/options.mjs";
import { furnish } from "./furnishings.js";

const host = await openHost();

async function seat(name) {
  const page = await host.browser.newPage();
  page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await page.goto(`${host.url}table/?seat=${name}&sample=0`);
  await page.evaluate(() => practice.ready);
  return page;
}

/** Sends an intent as any client does, and gives its exchange. Only a GM's `force` counts. */
async function ask(page, kind, args, mode = "public") {
  const reply = await page.evaluate(
    (intent) =>
      new Promise((resolve) => {
        const id = foundry.utils.randomID();
        game.socket.on(
          "system.pool-and-pull",
          (packet) => packet.type === "reply" && packet.id === id && resolve(packet),
        );
        game.socket.emit("system.pool-and-pull", { type: "intent", intent: { id, ...intent } });
      }),
    { kind, args, mode, force: true },
  );
  if (reply.refusal) throw new Error(`${kind} was refused: ${JSON.stringify(reply.refusal.text)}`);
  return readRecord(await page.evaluate((id) => game.messages.get(id).system.record, reply.message));
}

try {
  const referee = await seat("gm");
  const { pool, cards, map, ...cast } = await referee.evaluate(furnish);
  const [gm, player1, player2] = [await seat("gm2"), await seat("player1"), await seat("player2")];
  const dice = (...faces) =>
    referee.evaluate((queue) => {
      CONFIG.Dice.randomUniform = () =>
        1 - ((queue.shift() ?? 1) - 0.5) / game.settings.get("pool-and-pull", "rulings").pool.sides;
    }, faces);
  const autoApply = (on) => referee.evaluate((on) => game.settings.set("pool-and-pull", "autoApply", on), on);
  const advance = async (fight, to) => {
    const moment = (uuid) => `${fromUuidSync(uuid).round} ${fromUuidSync(uuid).combatant?.id ?? ""}`;
    await ask(gm, "fight.advance", { fight, to, from: await referee.evaluate(moment, fight) });
  };
  const { zed, yara, duke, thugs, ada, ben, count, bravos } = cast;

  // A group check with one roll made, and one still due.
  await dice(5, 5);
  await gm.evaluate(
    async (heroes) => {
      const check = await game.system.api.groupCheck(heroes, { name: "The wall", attribute: "might", difficulty: 1 });
      await game.system.api.rollForCheck(check, heroes[0]);
    },
    [zed, yara],
  );

  const places = [zed, yara, duke, ...thugs].map((actor) => ({ actor, area: "room" }));
  await ask(gm, "map.load", { fight: pool, name: "The inn", map, places });
  await ask(gm, "pool.complicate", {
    fight: pool,
    list: [{ name: "Smoke", melee: false, ranged: true, movement: true }],
  });
  await advance(pool, "round");
  await ask(player1, "pool.clash", { fight: pool, round: 1, clash: true });
  await dice(5, 1, 1, 1, 5, 5, 5);
  await ask(player1, "pool.attack", { actor: zed, targets: [thugs[0]], weapon: "Sword" });
  await ask(gm, "pool.land", { fight: pool, round: 1, how: "all" });
  await ask(gm, "pool.clash", { fight: pool, round: 1, clash: false });
  await dice(5, 5, 1, 1, 5, 5);
  const mistake = await ask(player2, "pool.attack", { actor: yara, targets: [duke], weapon: "Sword" });
  await ask(gm, "card.undo", { exchange: mistake.intent.id });
  await dice(5, 5);
  await ask(player2, "pool.roll", { actor: yara, attribute: "cunning", difficulty: 2 }, "blind");
  await dice();
  const orders = [{ actors: [thugs[1]], action: "attack", target: yara }];
  await ask(gm, "fight.play", { fight: pool, from: "1 ", actors: [thugs[1]], orders });
  await advance(pool, "round");
  await ask(player2, "pool.pass", { actor: yara });
  await ask(gm, "pool.declare", { actor: duke, actions: 2 });
  await dice(5);
  await ask(gm, "pool.seize", { actor: duke });
  await dice(5, 5, 1, 1);
  await ask(player1, "pool.attack", { actor: zed, targets: [duke], weapon: "Sword" });
  await dice(5);
  await ask(gm, "area.move", { actor: thugs[1], to: "door" });

  await dice();
  await advance(cards, "round");
  const first = await ask(player1, "cards.attack", { actor: ada, targets: [bravos[0]] });
  const [{ key, result }] = first.lines.find(({ pulls }) => pulls).pulls;
  await ask(player1, "card.repull", { exchange: first.intent.id, key });
  await ask(gm, "card.overrule", { exchange: first.intent.id, key: result.key, value: 2 });
  const { intent, questions } = await ask(gm, "cards.attack", { actor: count, targets: [ben] });
  await ask(player2, "card.answer", { exchange: intent.id, key: questions[0].key, value: "dodge" });
  // With no defense, Ben's card goes back, and is kept on the record as unused. The GM then spares him the harm.
  await ask(gm, "card.answer", { exchange: intent.id, key: questions[0].key, value: "none" });
  await ask(gm, "card.overrule", { exchange: intent.id, key: `harm ${ben}`, value: 0 });
  await advance(cards, "round");
  await ask(player1, "cards.cover", { actor: ada, subject: bravos[1] });
  await autoApply(false);
  await ask(player2, "cards.attack", { actor: ben, targets: [count] });
  await autoApply(true);
  await advance(cards, "turn");
  await ask(gm, "cards.attack", { actor: count, targets: [ben] }, "gm");

  // What the two fights did not reach is set by hand.
  await referee.evaluate(() => globalThis.furnishRest());

  // The last GM drops out after planning one attack, and a second is left as a request.
  await gm.evaluate(() => practice.idle().then(practice.disconnect));
  await dice(5, 1, 5, 5, 1);
  await referee.evaluate(() => practice.idle().then(() => (practice.mischief.dropAfterWrites = 1)));
  await player1.evaluate(
    async ([actor, target]) => {
      const attack = () => game.system.api.attack(actor, { weapon: "Sword", targets: [target] });
      await attack();
      await attack();
    },
    [cast.wanda, cast.scout],
  );

  const { world, faults } = await player1.evaluate(() => ({ world: practice.saved(), faults: practice.faults }));
  if (faults.length) throw new Error(faults.join("\n"));
  const file = new URL(`format-${world.Actor[0].system.format}.json`, import.meta.url);
  if (existsSync(file)) throw new Error(`${file.pathname} exists. Delete it first, if its format was never released.`);
  writeFileSync(file, await format(JSON.stringify(world), { ...(await resolveConfig(file)), parser: "json" }));
} finally {
  await host.close();
}
