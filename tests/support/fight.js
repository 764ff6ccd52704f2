import { onTestFinished } from "vitest";
import { openTable } from "./table.js";

/** Runs in the GM's window. */
async function build({ played, begin, foeName }) {
  const { game, Actor, Combat } = globalThis;
  const [first, second] = game.users.filter((user) => !user.isGM);
  const isPool = played === "pool";
  /** A deck whose every card has one result, so that a test knows each pull. */
  const deck = (result) => ({
    cards: Array.from({ length: 12 }, (_, index) => {
      return {
        id: `c${index}`,
        name: "",
        text: "",
        image: "",
        combat: result,
        physical: result,
        social: result,
        mental: result,
      };
    }),
  });
  const make = (name, system, { owner, items = [], token = name } = {}) => {
    const ownership = owner ? { [owner.id]: 3 } : {};
    return Actor.create({ name, type: played, system, items, ownership, prototypeToken: { name: token } });
  };
  const sword = { type: "weapon", name: "Sword", system: { kind: "melee", weight: "medium" } };
  const fighting = (rating) => ({ type: "skill", name: "Fighting", system: { rating } });
  const kit = isPool ? [sword, fighting(1)] : [sword];
  const hero = await make("Zed", isPool ? {} : { deck: deck(2) }, { owner: first, items: kit });
  const ally = await make("Yara", isPool ? {} : { deck: deck(2) }, { owner: second, items: kit });
  const villain = await make("Secret Duke", isPool ? {} : { deck: deck(1), standingDefense: "parry" }, {
    items: kit,
    token: foeName,
  });
  const thug = await make("Thug", isPool ? { rank: "minor" } : { rank: "mook", deck: deck(-1) });

  const scene = game.scenes.active;
  const placed = [[hero], [ally], [villain], ...[1, 2, 3].map((number) => [thug, { name: `Thug ${number}` }])];
  const data = await Promise.all(
    placed.map(async ([actor, extra]) => (await actor.getTokenDocument({ x: 0, y: 0, ...extra })).toObject()),
  );
  const tokens = await scene.createEmbeddedDocuments("Token", data);
  const combat = await Combat.create({ scene: scene.id, active: true });
  await combat.createEmbeddedDocuments(
    "Combatant",
    tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId })),
  );
  if (begin) await combat.startCombat();
  const [zed, yara, foe, ...thugs] = tokens.map(({ actor }) => actor.uuid);
  return { zed, yara, foe, thugs, combat: combat.uuid };
}

/**
 * A table with a fight in one game: Zed (player1) and Yara (player2) against a villain and three unlinked thugs.
 * Each seat has the tracker popped out beside the chat, unless `tracker` is false.
 * In the dice pool, the first three attack with 3 dice, roll 3 for damage, and have Defense 1 and Toughness 2.
 * In Action Cards, the heroes always pull +2, the villain +1 (and parries unasked), and the thugs −1.
 */
export async function openFight(
  played,
  {
    seats = ["player1"],
    begin = false,
    foeName = "Masked man",
    theme,
    dice3d,
    tracker = true,
    viewport,
    ...options
  } = {},
) {
  const table = await openTable(options);
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { theme, dice3d, tracker, viewport });
  const cast = await gm.evaluate(build, { played, begin, foeName });
  const pages = {};
  for (const seat of seats) pages[seat] = await table.seat(seat, { theme, dice3d, tracker, viewport });
  await table.settle();
  return { table, gm, ...pages, ...cast };
}

/** Calls `game.system.api[name]` for an actor, and gives the message's id, or `{ refused }` with what the user was told. */
export function call(page, name, ...args) {
  return page.evaluate(
    ([name, args]) =>
      globalThis.game.system.api[name](...args).then(
        (message) => message.id,
        (error) => ({ refused: error.message }),
      ),
    [name, args],
  );
}

export const stored = (page, uuid) => page.evaluate((uuid) => globalThis.fromUuidSync(uuid).toObject().system, uuid);
export const update = (page, uuid, data) =>
  page.evaluate(async ([uuid, data]) => void (await globalThis.fromUuidSync(uuid).update(data)), [uuid, data]);
export const statuses = (page, uuid) =>
  page.evaluate(
    (uuid) =>
      globalThis
        .fromUuidSync(uuid)
        .effects.contents.flatMap((effect) => [...effect.statuses])
        .sort(),
    uuid,
  );
export const notices = (page) => page.evaluate(() => globalThis.practice.notices.map(({ text }) => text));
export const cardOf = (page, id) => page.locator(`#chat [data-message-id="${id}"]`);

/** Opens a card that has folded to one line, as a user must to reach what is on it. */
export async function unfold(card) {
  const line = card.locator(".pnp-card > .pnp-card-head > .pnp-folded-line");
  if (await line.isVisible()) await line.click();
  return card;
}

/** The ids of the messages of a type, oldest first. */
export function messages(page, type = "exchange") {
  return page.evaluate(
    (type) => globalThis.game.messages.filter((message) => message.type === type).map(({ id }) => id),
    type,
  );
}

export function setSetting(page, key, value, scope = "pool-and-pull") {
  return page.evaluate(async (args) => void (await globalThis.game.settings.set(...args)), [scope, key, value]);
}

export async function openSheet(page, uuid) {
  const id = await page.evaluate(
    async (uuid) => (await (await globalThis.fromUuid(uuid)).sheet.render({ force: true })).id,
    uuid,
  );
  return page.locator(`[id="${id}"]`);
}

/** Targets a character's token, as a click on the canvas would. */
export function target(page, uuid) {
  return page.evaluate(
    (uuid) =>
      globalThis.practice.target(globalThis.game.scenes.active.tokens.find(({ actor }) => actor.uuid === uuid).id),
    uuid,
  );
}

/** One success against Defense 1, then two against Toughness 2: a bare Stun. */
export const BARE_STUN = [4, 1, 1, 4, 4, 1];

/** Drops a document on an element, with the data that Foundry gives a drag. */
export async function drop(locator, uuid) {
  const dataTransfer = await locator.page().evaluateHandle(async (uuid) => {
    const transfer = new globalThis.DataTransfer();
    transfer.setData("text/plain", JSON.stringify((await globalThis.fromUuid(uuid)).toDragData()));
    return transfer;
  }, uuid);
  await locator.dispatchEvent("drop", { dataTransfer });
}

/** Selects these characters' tokens, and no others. */
export function select(page, ...uuids) {
  return page.evaluate((uuids) => {
    const tokens = globalThis.game.scenes.active.tokens.filter(({ actor }) => uuids.includes(actor.uuid));
    globalThis.practice.select(...tokens.map(({ id }) => id));
  }, uuids);
}
