import { FORMAT } from "../../data/format";
import { PoolRoll } from "../../dice/pool-roll";
import { PullRoll } from "../../dice/pull-roll";
import { subjectsOf } from "../../engine";
import {
  type Exchange,
  actorOf,
  exchangesIn,
  firstAudience,
  isSelfContained,
  latestChanges,
  type Resolved,
} from "../../referee/exchange";
import { isCheck } from "../../referee/group-check";
import { packRecord } from "../../referee/pack";
import type { Store } from "../../referee/store";
import { actorAt, create, currentUser, type Data, writable } from "../documents";
import { translate } from "../localize";
import { withClaim } from "../socket/claim";
import { messageIndex, rollsOf } from "./chat";
import { BLANK_CONTENT } from "./content";
import { gmIds, mirrorQuestions } from "./mirrors";
import { LiveWorld } from "./world";
import { mirrorChanges, writeChanges } from "./writes";

function audience(exchange: Exchange, author: string): Data {
  const { intent, sender, step } = exchange;
  // Foundry shows an author their own rolls unless they are blind, and the referee authors other users' cards.
  const blind = !step && (intent.mode === "blind" || (intent.mode === "self" && author !== sender));
  return { whisper: firstAudience(exchange, gmIds()), blind };
}

/** Everyone is shown the speaker of a private roll, so it goes by the token's name, and is never a hidden one. */
function speaker(record: Exchange): Data {
  const [first = record, ...others] = exchangesIn(record);
  const { intent, cast } = first;
  const isNobodys = record.step || others.some((line) => actorOf(line) !== actorOf(first));
  const member = isNobodys ? undefined : cast.find(({ uuid }) => uuid === subjectsOf(intent).actor);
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

/**
 * G6: Foundry shows a whisper to those outside it only if it has rolls. A private check has none yet, and its players
 * need their buttons, so it starts with a roll of no dice.
 */
async function firstRolls(exchange: Exchange, rolls: string[]): Promise<string[]> {
  const asksPrivately = isCheck(exchange) && ["gm", "blind"].includes(exchange.intent.mode);
  return asksPrivately ? [JSON.stringify(await new foundry.dice.Roll("0").evaluate())] : withDiceFirst(rolls);
}

function recordUpdate(message: ChatMessage, { exchange, rolls: added }: Resolved): Data {
  const rolls = [...rollsOf(message), ...added];
  const update: Data = { "system.record": packRecord(exchange, rolls), "system.format": FORMAT };
  if (added.length) update.rolls = rolls;
  if (!message.author?.isGM && !isSelfContained(exchange)) update.author = currentUser().id;
  return update;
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
      system: { record: packRecord(exchange, rolls), progress },
      content: BLANK_CONTENT,
      // A message with rolls gets the sound of dice unless it says otherwise.
      ...(exchangesIn(exchange).some(({ inputs }) => Object.keys(inputs.dice).length) ? {} : { sound: null }),
      author,
      rolls: await firstRolls(exchange, rolls),
      speaker: speaker(exchange),
      ...audience(exchange, author),
    };
    return (await create("ChatMessage", data, withClaim())).id ?? "";
  },

  async updateCard(id, { exchange, progress, rolls = [] }) {
    const message = game.messages?.get(id);
    if (!message) return;
    const update = { "system.progress": progress, ...(exchange && recordUpdate(message, { exchange, rolls })) };
    try {
      await writable(message).update(update, withClaim());
    } catch (error) {
      // Someone may have deleted the card while this write was on its way.
      if (game.messages?.has(id)) throw error;
    }
  },

  async rewriteCards(cards) {
    // The types reject dotted keys, and options of our own.
    const messages = CONFIG.ChatMessage.documentClass as unknown as {
      updateDocuments(updates: Data[], options: Data): Promise<unknown>;
    };
    const updates = () =>
      cards.flatMap((card) => {
        const message = game.messages?.get(card.message);
        return message ? { _id: card.message, ...recordUpdate(message, card) } : [];
      });
    const first = updates();
    await messages.updateDocuments(first, withClaim()).catch((error: unknown) => {
      // One card that is deleted while the write is on its way fails the whole batch.
      if (updates().length === first.length) throw error;
      return messages.updateDocuments(updates(), withClaim());
    });
  },

  async deleteCard(id) {
    await game.messages?.get(id)?.delete();
  },

  write: writeChanges,

  async mirror({ exchange }) {
    await mirrorChanges(latestChanges(exchange));
    const rewritten = (exchange.rewrites ?? []).map((each) => each.exchange);
    const cards = currentUser().isGM ? [...exchangesIn(exchange), ...rewritten] : [];
    for (const { intent } of cards) await mirrorQuestions(intent.id, messageIndex().get(intent.id)?.exchange);
  },

  isAuthoredByPlayer: (id) => !game.messages?.get(id)?.author?.isGM,
};
