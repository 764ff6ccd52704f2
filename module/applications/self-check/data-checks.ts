import type { Plain } from "../../data/migrations/steps";
import { isModel } from "../../data/model";
import { PoolActorData } from "../../data/models";
import { HEALTH } from "../../data/token-settings";
import { REPLACING } from "../../documents/migration-writer";
import { valueAt } from "../../engine";
import { SYSTEM_ID, writable } from "../../foundry";
import { ITEM_FIELDS } from "../../games/schema";
import { eventually, expect, present, stored } from "./assertions";
import { type Check, scratchFlags } from "./scratch";

const complication = (name: string) => ({ name, melee: true, ranged: false, movement: false });

export const DATA_CHECKS = {
  async models(scratch) {
    const types = Object.keys(ITEM_FIELDS);
    const items = types.map((type) => ({ type, name: type }));
    const actor = await scratch.actor("cards", {}, items);
    const modelled = actor.items.contents.filter(({ system }) => isModel(system)).map(({ type }) => String(type));
    expect("actor.items", modelled.sort(), types.sort());
    expect("deck.cards.length", Object.keys(stored(actor, "deck.cards") ?? {}).length, 24);
    expect("prototypeToken.actorLink", actor.prototypeToken.actorLink);
    expect("prototypeToken.bar1", actor.prototypeToken.bar1.attribute, HEALTH);
    expect("prototypeToken.sight.enabled", actor.prototypeToken.sight.enabled);
  },

  async updates(scratch) {
    const actor = await scratch.actor("pool", { complications: [complication("a"), complication("b")] });
    const before = stored(actor, "complications");
    const tactic = ' <b>&amp; "a.b" {{c}}\n';
    await writable(actor).update({ "system.complications": [complication("c")], "system.tactic": tactic });
    expect("system.complications", stored(actor, "complications"), [complication("c")]);
    expect("system.tactic", stored(actor, "tactic"), tactic);
    expect("before", before, [complication("a"), complication("b")]);
    await writable(actor).update({ "system.complications": [] });
    expect("system.complications", stored(actor, "complications"), []);
  },

  async markers(scratch) {
    const actor = await scratch.actor("pool");
    for (const active of [true, false]) {
      await actor.toggleStatusEffect("stunned", { active });
      expect("system.stun.cause", stored(actor, "stun.cause"), active ? "physical" : "none");
      await eventually("statuses", () => [...actor.statuses], active ? ["stunned"] : []);
    }
  },

  /** The document is never saved, and the real `upgrade` is restored before anything else can run. */
  loading() {
    const { upgrade } = PoolActorData;
    const seen: unknown[] = [];
    PoolActorData.upgrade = (system) => {
      seen.push(system.former);
      system.drama = 7;
    };
    try {
      // The types know nothing of our subtypes.
      const type = CONFIG.Actor.documentClass as unknown as new (data: Plain) => Actor;
      const actor = new type({ name: "-", type: "pool", system: { former: 7 } });
      expect("migrateData(source).former", seen[0], 7);
      expect("system.drama", stored(actor, "drama"), 7);
    } finally {
      PoolActorData.upgrade = upgrade;
    }
  },

  async replacing(scratch) {
    const { base, first } = await scratch.tokens();
    // A document that was migrated as it loaded looks unchanged, and must be saved all the same.
    const saved = await writable(base).update({ system: base.toObject().system }, { ...REPLACING });
    expect("actor.update() === actor", saved === base);
    await writable(present("token.actor", first.actor)).update({ system: { drama: 5, look: "old" } });
    const delta = { ...present("token.delta", first.toObject().delta), _id: first.id, system: { drama: 6 } };
    await writable(first).update({ delta, flags: scratchFlags() }, { ...REPLACING });
    expect("token.delta.system", valueAt(first.toObject(), "delta.system"), { drama: 6 });
    expect("token.actor.system", [stored(first.actor, "drama"), stored(first.actor, "look")], [6, ""]);
  },

  async compendiums() {
    const packs = game.packs?.filter(({ collection }) => collection.startsWith(`${SYSTEM_ID}.`)) ?? [];
    expect("game.packs", packs.length > 0);
    for (const pack of packs) {
      expect(`${pack.collection} index.size > 0`, pack.index.size > 0);
      expect(`${pack.collection} getDocuments().length`, (await pack.getDocuments()).length, pack.index.size);
    }
  },
} satisfies Record<string, Check>;
