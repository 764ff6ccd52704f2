import { groupBy } from "es-toolkit";
import { PoolRoll } from "../../dice/pool-roll";
import { PullRoll } from "../../dice/pull-roll";
import { type Change, subjectsOf, withChanges } from "../../engine";
import { type Exchange, firstAudience, isSelfContained, latestChanges } from "../../referee/exchange";
import type { Store } from "../../referee/store";
import { actorAt, create, currentUser, type Data, isA, lookUp, writable } from "../documents";
import { hooks } from "../hooks";
import { translate } from "../localize";
import { withClaim } from "../socket/claim";
import { messageIndex } from "./chat";
import { BLANK_CONTENT } from "./content";
import { gmIds, mirrorMarkers, mirrorQuestions, mirrorTurn, turnIndex } from "./mirrors";
import { moveTokens } from "./regions";
import { LiveWorld, toFight } from "./world";

function audience(exchange: Exchange, author: string): Data {
  const { intent, sender, step } = exchange;
  // Foundry shows an author their own rolls unless they are blind, and the referee authors other users' cards.
  const blind = !step && (intent.mode === "blind" || (intent.mode === "self" && author !== sender));
  return { whisper: firstAudience(exchange, gmIds()), blind };
}

/** Everyone is shown the speaker of a private roll, so it goes by the token's name, and is never a hidden one. */
function speaker({ intent, cast, step }: Exchange): Data {
  const member = step ? undefined : cast.find(({ uuid }) => uuid === subjectsOf(intent).actor);
  const actor = member && !member.hidden ? actorAt(member.uuid) : undefined;
  if (!actor) return { alias: translate("PNP.Card.Speaker") };
  const token = new LiveWorld(intent.fight).tokenOf(actor);
  return { alias: member?.name, actor: actor.id, token: token?.id ?? null, scene: token?.parent?.id ?? null };
}

/** Dice So Nice skips a new message whose first roll has no dice, so the first that has some is put in front. */
function withDiceFirst(rolls: string[]): string[] {
  const first = rolls.findIndex((json) => foundry.dice.Roll.fromJSON(json).dice.length > 0);
  return first > 0 ? [...rolls.slice(first, first + 1), ...rolls.filter((_, at) => at !== first)] : rolls;
}

function updateOf(changes: Change[]): Data {
  return Object.fromEntries(changes.map(({ path, after }) => [path, structuredClone(after)]));
}

/**
 * Foundry calls these hooks from the methods that we replace, in one window and before the write. A fight's start and a
 * new round each call only their own.
 */
function callTurnHooks(combat: Combat, next: { round: number; turn: number | null }, direction: 1 | -1): void {
  const round = combat._source.round ?? 0;
  const active = next.turn === null ? undefined : combat.turns[next.turn];
  const options = { direction, worldTime: { delta: 0 } };
  if (!round && next.round) hooks.callAll("combatStart", combat, { ...next });
  else if (next.round !== round) hooks.callAll("combatRound", combat, { ...next }, options);
  else if (active && active.id !== combat.combatant?.id) hooks.callAll("combatTurn", combat, { ...next }, options);
}

async function writeFight(combat: Combat, changes: Change[], direction: 1 | -1): Promise<void> {
  const fight = toFight(combat);
  if (!fight) return;
  const after = withChanges(fight, changes);
  const turn = turnIndex(combat, after);
  callTurnHooks(combat, { round: after.round, turn }, direction);
  await writable(combat).update({ ...updateOf(changes), turn }, { direction, ...withClaim() });
  // Foundry clears a token's ruler when its turn starts, and a game without turns has no such moment.
  if (after.round !== fight.round && combat.turn === null) await combat.clearMovementHistories();
}

function writeFighters(combat: Combat, changes: Change[]): Promise<unknown> {
  const byCombatant = Object.entries(groupBy(changes, ({ uuid }) => uuid));
  const updates = byCombatant.map(([uuid, own]) => ({ _id: uuid.split(".").at(-1), ...updateOf(own) }));
  return writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false, ...withClaim() });
}

/** The referee's store, over Foundry's documents. */
export const liveStore: Store = {
  get index() {
    return messageIndex();
  },
  world: (fight) => new LiveWorld(fight),
  random: () => CONFIG.Dice.randomUniform(),

  async rollDice(count, die) {
    // The referee's window rolls for everyone, and must not stop to ask for dice typed in by hand.
    const roll = await PoolRoll.of(count, die).evaluate({ allowInteractive: false });
    return { faces: roll.faces, roll: JSON.stringify(roll) };
  },

  rollForPull: async (pulled) => JSON.stringify(await PullRoll.of(pulled).evaluate()),

  async createCard(exchange, progress, rolls, author = currentUser().id ?? "") {
    const data = {
      type: "exchange",
      system: { record: JSON.stringify(exchange), progress },
      content: BLANK_CONTENT,
      // A message with rolls gets the sound of dice unless it says otherwise.
      ...(Object.keys(exchange.inputs.dice).length ? {} : { sound: null }),
      author,
      rolls: withDiceFirst(rolls),
      speaker: speaker(exchange),
      ...audience(exchange, author),
    };
    return (await create("ChatMessage", data, withClaim())).id ?? "";
  },

  async updateCard(id, { exchange, progress, rolls = [] }) {
    const message = game.messages?.get(id);
    if (!message) return;
    const update: Data = { "system.progress": progress };
    if (exchange) update["system.record"] = JSON.stringify(exchange);
    if (rolls.length) update.rolls = [...message.toObject().rolls, ...rolls];
    if (exchange && !message.author?.isGM && !isSelfContained(exchange)) update.author = currentUser().id;
    try {
      await writable(message).update(update, withClaim());
    } catch (error) {
      // Someone may have deleted the card while this write was on its way.
      if (game.messages?.has(id)) throw error;
    }
  },

  async deleteCard(id) {
    await game.messages?.get(id)?.delete();
  },

  async write(changes, direction = 1) {
    const document = lookUp(changes[0]?.uuid ?? "");
    if (isA("Actor", document)) await writable(document).update(updateOf(changes), withClaim());
    else if (isA("Combat", document)) await writeFight(document, changes, direction);
    else if (isA("Combatant", document) && document.parent) await writeFighters(document.parent, changes);
  },

  async mirror({ exchange }) {
    const changes = latestChanges(exchange);
    await moveTokens(changes.filter(({ path }) => path === "system.place.area").map(({ uuid }) => uuid));
    const changed = new Set(changes.map(({ uuid }) => uuid.replace(/\.Combatant\.\w+$/, "")));
    for (const uuid of changed) {
      const actor = actorAt(uuid);
      await (actor ? mirrorMarkers(actor) : mirrorTurn(uuid));
    }
    if (currentUser().isGM) await mirrorQuestions(exchange.intent.id, exchange);
  },

  isAuthoredByPlayer: (id) => !game.messages?.get(id)?.author?.isGM,
};
