import { rulings } from "../../data/settings";
import { PoolRoll } from "../../dice/pool-roll";
import { answer, apply, type IntentType, undo } from "../../engine";
import { translate, writable } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { BLANK_CONTENT } from "../../foundry/live/content";
import { liveWorld } from "../../foundry/live/world";
import { isReferee } from "../../foundry/socket/claim";
import { submit } from "../../foundry/socket/submit";
import { GAMES } from "../../games";
import { advance, cardActions, poolActions } from "../../games/actions";
import { turnStamp } from "../../games/common/fights";
import type { Exchange } from "../../referee/exchange";
import { eventually, expect, present, stored } from "./assertions";
import type { Check } from "./scratch";

/** It is forced, so that no rule of this world, such as whose turn it is, can refuse it. */
const submitPrivately = <Args>(type: IntentType<Args>, args: NoInfer<Args>) =>
  submit(type, args, { mode: "self", force: true });

const exchangeOf = ({ id }: ChatMessage): Exchange => present("exchange", messageIndex().byMessage(id ?? "")?.exchange);
const uuidOf = ({ uuid }: Actor | Combat): string => uuid ?? "";

function advanceTo(combat: Combat, to: "turn" | "round"): Promise<ChatMessage> {
  const fight = uuidOf(combat);
  const world = liveWorld(fight);
  return submitPrivately(advance, { fight, to, from: turnStamp(GAMES, world.fight(fight), world) });
}

/** Applies a card, if this world makes the GM click for that, and checks that it is drawn with its outcome. */
async function applyCard(card: ChatMessage): Promise<void> {
  if (exchangeOf(card).state === "proposed") await submitPrivately(apply, { exchange: exchangeOf(card).intent.id });
  expect("exchange.state", exchangeOf(card).state, "settled");
  present(".pnp-outcome", (await card.renderHTML()).querySelector(".pnp-card .pnp-outcome"));
}

function deckOf(result: number) {
  const results = { combat: result, physical: result, social: result, mental: result };
  return { cards: ["a", "b", "c", "d"].map((id) => ({ id, name: "", text: "", image: "", ...results })) };
}

export const FIGHT_CHECKS = {
  async pool(scratch) {
    const skill = { type: "skill", name: "-", system: { rating: 8, countsAs: "fighting" } };
    const hero = await scratch.actor("pool", { attributes: { might: 8, finesse: 8 } }, [skill]);
    const foe = await scratch.actor("pool", { rank: "minor", attributes: { might: 1 } });
    const combat = await scratch.fight([hero, foe]);
    const fight = uuidOf(combat);
    const map = { areas: ["a", "b"].map((id) => ({ id, name: id })), links: [{ from: "a", to: "b" }] };
    const places = [hero, foe].map((actor) => ({ actor: uuidOf(actor), area: "a" }));
    await submitPrivately(poolActions.loadMap, { fight, name: "-", map, places });
    await advanceTo(combat, "round");
    expect("[round, turn]", [combat.round, combat.turn], [1, null]);

    const attack = { actor: uuidOf(hero), targets: [uuidOf(foe)], difficulty: 1 };
    const card = await submitPrivately(poolActions.attack, attack);
    if (exchangeOf(card).state === "held") await submitPrivately(poolActions.land, { fight, round: 1, how: "all" });
    await applyCard(card);
    // P14, against Toughness 1: one success Stuns, and a second is the wound that puts a minor character out.
    const rolls: unknown[] = card.rolls;
    const [, damage = 0] = rolls.flatMap((roll) => (roll instanceof PoolRoll ? roll.successes : []));
    expect("message.rolls", rolls[0] instanceof PoolRoll);
    expect("system.wounds.value", stored(foe, "wounds.value"), damage > 1 ? 1 : 0);
    await eventually("statuses", () => foe.statuses.has("out"), damage > 1);

    await submitPrivately(undo, { exchange: exchangeOf(card).intent.id, also: [] });
    expect("[wounds, stun]", [stored(foe, "wounds.value"), stored(foe, "stun.cause")], [0, "none"]);
    await eventually("statuses", () => [...foe.statuses], []);
  },

  async cards(scratch) {
    const quick = [{ type: "ability", name: "-", system: { speed: true } }];
    const hero = await scratch.actor("cards", { deck: deckOf(3) }, quick);
    const foe = await scratch.actor("cards", { deck: deckOf(-1), standingDefense: "ask" });
    const combat = await scratch.fight([hero, foe]);
    const called: string[] = [];
    for (const name of ["combatStart", "combatRound", "combatTurn"]) {
      scratch.listen(name, (each: Combat) => each === combat && called.push(name));
    }
    await advanceTo(combat, "round");
    const acting = () => combat.combatant?.actor?.uuid;
    await eventually("combat.combatant", acting, hero.uuid);

    const card = await submitPrivately(cardActions.attack, { actor: uuidOf(hero), targets: [uuidOf(foe)] });
    const { intent, questions } = exchangeOf(card);
    await submitPrivately(answer, { exchange: intent.id, key: present("question", questions[0]).key, value: "dodge" });
    await applyCard(card);
    // C15: bare hands add nothing to a margin of three steps, from −1 to +3.
    const harm = Math.min(Number(stored(foe, "harm.physical.value")), rulings().cards.harmLimit);
    expect("system.harm.physical.value", harm, Math.min(3, rulings().cards.harmLimit));
    const totals = card.rolls.map(({ total }) => total);
    expect("message.rolls", totals, [3, -1]);

    await submitPrivately(undo, { exchange: intent.id, also: [] });
    expect("system.harm.physical.value", stored(foe, "harm.physical.value"), 0);
    await advanceTo(combat, "turn");
    await eventually("combat.combatant", acting, foe.uuid);
    // The hooks are called in the referee's window alone.
    if (isReferee()) expect("hooks", [called[0], called.at(-1)], ["combatStart", "combatTurn"]);
  },

  async audience(scratch) {
    const actor = await scratch.actor("cards", { deck: deckOf(1) });
    const card = await submitPrivately(cardActions.pull, { actor: uuidOf(actor), column: "mental" });
    expect("message.speaker.actor", card.speaker.actor, actor.id);
    expect("message.content", card.content, BLANK_CONTENT);
    await writable(card).update({ whisper: [], blind: false });
    expect("message.content, once revealed", card.content.includes(translate("PNP.Cards.Passed")));
    scratch.listen("renderChatMessageHTML", (message: ChatMessage, element: HTMLElement) => {
      if (message !== card) return;
      element.querySelector(".message-content")?.append(element.ownerDocument.createElement("hr"));
    });
    const drawn = await card.renderHTML();
    const counts = [".pnp-card", "hr"].map((part) => drawn.querySelectorAll(part).length);
    expect("cards, and what a module adds", counts, [1, 1]);
  },
} satisfies Record<string, Check>;
