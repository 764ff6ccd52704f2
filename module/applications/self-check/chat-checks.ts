import { PoolRoll } from "../../dice/pool-roll";
import { PullRoll } from "../../dice/pull-roll";
import { currentUser, translate, writable } from "../../foundry";
import { BLANK_CONTENT } from "../../foundry/live/content";
import { expect, present, Skipped } from "./assertions";
import type { Check } from "./scratch";

const CARD = { id: "a", name: "", text: "", image: "", combat: -2, physical: 1, social: 1, mental: 1 };

const ownWhisper = () => ({ whisper: [currentUser().id], sound: null });

export const CHAT_CHECKS = {
  async rolls(scratch) {
    const die = { sides: 6, target: 4, topCountsTwice: false };
    const dice = await PoolRoll.of(5, die).evaluate({ allowInteractive: false });
    const others = [PullRoll.of({ card: CARD, column: "combat", bumps: 0 }), PoolRoll.of(0)];
    for (const roll of others) await roll.evaluate();
    const message = await scratch.create("ChatMessage", { ...ownWhisper(), rolls: [JSON.stringify(dice)] });
    const added = others.map((roll) => JSON.stringify(roll));
    await writable(message).update({ rolls: [...message.toObject().rolls, ...added] });

    const rolls: unknown[] = message.rolls;
    const rebuilt = rolls.map((roll) =>
      roll instanceof PoolRoll ? roll.faces : roll instanceof PullRoll && roll.card,
    );
    expect("message.rolls", rebuilt, [dice.faces, CARD, []]);
    const totals = message.rolls.map(({ total }) => total);
    expect("totals", totals, [dice.faces.filter((face) => face >= 4).length, -2, 0]);
  },

  async content(scratch) {
    const rolls = [JSON.stringify(await PoolRoll.of(1).evaluate({ allowInteractive: false }))];
    const bare = await scratch.create("ChatMessage", { ...ownWhisper(), rolls });
    present(".pnp", (await bare.renderHTML()).querySelector(".message-content .pnp"));
    const filled = await scratch.create("ChatMessage", { ...ownWhisper(), rolls, content: BLANK_CONTENT });
    const content = (await filled.renderHTML()).querySelector(".message-content");
    expect(".message-content", content?.innerHTML.trim(), BLANK_CONTENT);
  },

  async author(scratch) {
    const other = game.users?.find((user) => !user.isSelf);
    if (!other) throw new Skipped(translate("PNP.SelfCheck.OneUser"));
    const content = translate("PNP.SelfCheck.Temporary");
    const message = await scratch.create("ChatMessage", { ...ownWhisper(), content, author: other.id });
    expect("message.author", message.author?.id, other.id);
    await writable(message).update({ author: currentUser().id });
    expect("message.author", message.author?.id, currentUser().id);
  },

  async links() {
    const html = await foundry.applications.ux.TextEditor.implementation.enrichHTML("<p>@Pull[mental]</p>");
    const page = new DOMParser().parseFromString(html, "text/html");
    present("enriched-content button", page.querySelector("enriched-content button[data-kind=pull]"));
  },
} satisfies Record<string, Check>;
