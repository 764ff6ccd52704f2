import type { Plain } from "../../data/migrations/steps";
import { HEALTH } from "../../data/token-settings";
import { valueAt } from "../../engine";
import { actorAt, hasModifyBatch, modifyBatch, translate, writable } from "../../foundry";
import { toFighter } from "../../foundry/live/world";
import { eventually, expect, present, Skipped, stored, typeAt } from "./assertions";
import type { Check } from "./scratch";

export const TOKEN_CHECKS = {
  async tokens(scratch) {
    const { base, first, second } = await scratch.tokens();
    const uuid = present("token.actor.uuid", first.actor?.uuid);
    expect("fromUuidSync(uuid).uuid", actorAt(uuid)?.uuid, uuid);
    const updated = new Set<string | null>();
    scratch.listen("updateActor", (actor: Actor) => updated.add(actor.uuid));
    await writable(present("token.actor", first.actor)).update({ "system.wounds.value": 1 });
    const wounds = [first.actor, second.actor, base].map((actor) => stored(actor, "wounds.value"));
    expect("wounds", wounds, [1, 0, 0]);
    expect("updateActor", updated.has(uuid));
    await eventually("token.actor.statuses", () => first.actor?.statuses.has("out"));
    await writable(base).update({ "system.attributes.might": 5 });
    expect("token.actor might", stored(first.actor, "attributes.might"), 5);
  },

  async batches(scratch) {
    const { base, first, second } = await scratch.tokens();
    const actors = [present("token.actor", first.actor), present("token.actor", second.actor)];
    const signed = new Set<string | null>();
    scratch.listen("updateActor", ({ uuid }: Actor, _: unknown, options: unknown) => {
      if (valueAt(options, "selfCheck")) signed.add(uuid);
    });
    const update = { "system.wounds.value": 1 };
    const operation = { action: "update", documentName: "Actor", selfCheck: true };
    await (hasModifyBatch()
      ? modifyBatch(actors.map(({ id, token }) => ({ ...operation, parent: token, updates: [{ _id: id, ...update }] })))
      : Promise.all(actors.map((actor) => writable(actor).update({ ...update }, { selfCheck: true }))));
    const wounds = [first.actor, second.actor, base].map((actor) => stored(actor, "wounds.value"));
    expect("wounds", wounds, [1, 1, 0]);
    expect("updateActor", signed.size, 2);
    await eventually("token.actor.statuses", () => [first, second].every(({ actor }) => actor?.statuses.has("out")));
  },

  async bars(scratch) {
    const { first } = await scratch.tokens();
    const { value, max, editable }: Plain = { ...first.getBarAttribute("bar1") };
    expect("getBarAttribute", { value, max, editable }, { value: 1, max: 1, editable: true });
    expect("primaryTokenAttribute", game.system?.primaryTokenAttribute, HEALTH);
    await first.actor?.modifyTokenAttribute(HEALTH, -1, true, true);
    expect("system.wounds", stored(first.actor, "wounds"), { value: 1, rested: 0 });
  },

  async regions(scratch) {
    const { scene, first, second } = await scratch.tokens();
    const shapes = [{ type: "rectangle", x: 900, y: 900, width: 400, height: 400 }];
    await writable(scene).createEmbeddedDocuments("Region", [{ name: scene.name, shapes }]);
    const combat = await scratch.fight([first, second]);
    const regionsOf = ({ id }: TokenDocument) =>
      combat.combatants.filter(({ tokenId }) => tokenId === id).flatMap((each) => toFighter(each)?.regions);
    const region = present("region", scene.regions.contents[0]);
    await eventually("token.regions", () => [first, second].map(regionsOf), [[region.uuid], []]);
    await region.teleportToken(second);
    await eventually("token.regions, after teleportToken", () => regionsOf(second), [region.uuid]);
  },

  async copies(scratch) {
    const { base, scene, first, second } = await scratch.tokens();
    await eventually("token.name", () => [first.name, second.name].sort(), [`${base.name} 1`, `${base.name} 2`]);
    const linked = await scratch.place(scene, await scratch.actor("pool"));
    const combat = await scratch.fight(linked);
    expect("combatants.size", combat.combatants.size, 1);
  },

  canvas() {
    const { BLIND, INVISIBLE } = CONFIG.specialStatusEffects;
    const statusOf = (id: string) => CONFIG.statusEffects.find((each) => each.id === id);
    for (const id of [BLIND, INVISIBLE]) present(`statusEffects ${id}`, statusOf(id));
    if (!canvas?.ready) throw new Skipped(translate("PNP.SelfCheck.NoCanvas"));
    const core = foundry.canvas.placeables;
    expect("Token#_refreshTurnMarker", typeAt(core.Token.prototype, "_refreshTurnMarker"), "function");
    expect("TokenTurnMarker", typeAt(core.tokens, "TokenTurnMarker"), "function");
    expect("canvas.tokens.turnMarkers", typeAt(canvas.tokens, "turnMarkers"), "object");
    expect("settings.turnMarker", typeAt(valueAt(CONFIG.Combat, "settings"), "turnMarker"), "object");
    expect("canvas.tokens.setTargets", typeAt(canvas.tokens, "setTargets"), "function");
    expect("createScrollingText", typeAt(canvas.interface, "createScrollingText"), "function");
  },
} satisfies Record<string, Check>;
