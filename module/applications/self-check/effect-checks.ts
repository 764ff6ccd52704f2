import { valueAt } from "../../engine";
import { withEffectChanges, writable } from "../../foundry";
import { isMirror } from "../../foundry/live/own-effects";
import { readActor } from "../../foundry/live/world";
import { effectData } from "../../games/common/effect-fields";
import { eventually, expect, present, stored } from "./assertions";
import type { Check } from "./scratch";

const MIGHT = "system.attributes.might";

const effect = (name: string, key: string, type: string, value: string) => ({
  name,
  ...withEffectChanges([{ key, type, value }]),
});

/** What each effect adds, by its name. */
function counted(actor: Actor): Record<string, number | undefined> {
  const { activeEffects } = present("character", readActor(actor).character);
  return Object.fromEntries(activeEffects.map(({ name, modifiers }) => [name, modifiers[0]?.value]));
}

export const EFFECT_CHECKS = {
  async activeEffects(scratch) {
    const worn = { ...effect("c", "system.modifiers.defense", "add", "2"), transfer: true };
    const actor = await scratch.actor("pool", {}, [{ type: "gear", name: "-", effects: [worn] }]);
    // Some releases of generation 14 have no default priorities, so these are made in the order of those.
    const own = [effect("b", MIGHT, "multiply", "3"), effect("a", MIGHT, "add", "1")];
    await writable(actor).createEmbeddedDocuments("ActiveEffect", own);
    expect(`${MIGHT} prepared`, valueAt(actor.system, "attributes.might"), 7);
    expect(`${MIGHT} stored`, stored(actor, "attributes.might"), 2);
    expect("activeEffects", counted(actor), { a: 1, b: 4, c: 2 });
    await writable(present("items[0]", actor.items.contents[0])).update({ "system.equipped": false });
    await writable(present("effects.b", actor.effects.getName("b"))).update({ disabled: true });
    expect("activeEffects", counted(actor), { a: 1 });
  },

  async mirrors(scratch) {
    const { base, first, second } = await scratch.tokens();
    const mirrors = (actor: Actor | null) => actor?.appliedEffects.filter(isMirror) ?? [];
    const names = () => [base, first.actor, second.actor].map((actor) => mirrors(actor).map(({ name }) => name));
    const given = { ...effectData.initial(), id: "a", name: "a", fight: "", round: 0 };
    await writable(base).update({ "system.effects": [given] });
    await eventually("appliedEffects", names, [["a"], ["a"], ["a"]]);
    const mirror = present("mirror", mirrors(first.actor)[0]);
    expect("mirror.isTemporary", mirror.isTemporary);
    await mirror.delete();
    expect("system.effects", stored(first.actor, "effects"), []);
    await eventually("appliedEffects", names, [["a"], [], ["a"]]);
  },
} satisfies Record<string, Check>;
