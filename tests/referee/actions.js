import * as v from "valibot";
import { defineAction, text } from "../../module/engine";
import { spendDrama } from "../../module/games/common/drama";
import { MemoryGame } from "../support/memory-game.js";

const args = v.object({ actor: v.string(), targets: v.array(v.string()), ask: v.optional(v.boolean()) });

/** Costs a Drama point, may ask the target a question, and then wounds them by the face of one die. */
export const strike = defineAction({
  kind: "test.strike",
  by: "owner",
  card: "attack",
  args,
  run(context, { actor, targets: [uuid], ask }) {
    const [attacker, target] = [context.character(actor, "pool"), context.character(uuid, "pool")];
    context.title = text("PNP.Request.Attack", { who: { who: actor }, targets: { who: uuid } });
    context.once("cost", () => spendDrama(context, attacker));
    if (ask) {
      context.answer("brace", uuid, text("PNP.Form.Overrule"), [{ value: "yes", label: "Yes", odds: 0.5 }]);
      context.once("brace", () => spendDrama(context, target));
    }
    const [face] = context.dice("die", 1, { sides: 6, target: 4, topCountsTwice: false });
    const parts = [
      { label: "Die", value: face },
      { label: "Hide", value: 0, secret: uuid },
    ];
    const figure = context.figure("wounds", text("PNP.Term.Wounds"), parts, { max: 10 });
    context.show({ type: "figure", figure });
    context.change(target, { system: { wounds: { value: target.system.wounds.value + figure.value } } });
  },
});

/** Has each character strike the next, on cards of their own. */
export const melee = defineAction({
  kind: "test.melee",
  by: "gm",
  card: "step",
  args: v.object({ all: v.array(v.string()) }),
  run(context, { all }) {
    all.slice(1).forEach((target, at) => context.follow(target, strike, { actor: all[at], targets: [target] }));
  },
});

export const rewrite = defineAction({
  kind: "test.rewrite",
  by: "owner",
  card: "action",
  args: v.object({ actor: v.string() }),
  run: (context, { actor }) =>
    context.change(context.character(actor, "pool"), { system: { attributes: { might: 9 } } }),
});

export function duel(options) {
  const game = new MemoryGame({ actions: [strike, melee, rewrite], ...options });
  const zed = game.character("pool", "Zed", {}, { owner: "ann" });
  const abe = game.character("pool", "Abe");
  const kit = game.character("pool", "Kit", {}, { owner: "bob" });
  /** For Zed, Abe and Kit, in that order. */
  const dramaAndWounds = () =>
    [zed, abe, kit].map((uuid) => `${game.system(uuid).drama}/${game.system(uuid).wounds.value}`).join(" ");
  return { game, zed, abe, kit, dramaAndWounds };
}
