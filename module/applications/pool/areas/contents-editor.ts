// A7: the GM's controls for what an Area carries, and for everyone who is in it.
import { Refusal, text } from "../../../engine";
import { translate } from "../../../foundry";
import { liveWorld } from "../../../foundry/live/world";
import type { EffectData } from "../../../games/common/effect-fields";
import { exposedAmong } from "../../../games/pool/areas/apply-contents";
import { fightersIn } from "../../../games/pool/areas/location";
import { EFFECT_TIMES, HAZARD_TIMES, MAX_CONTENTS } from "../../../games/pool/areas/rules/contents";
import { type Area, areaOf } from "../../../games/pool/areas/rules/map";
import { closestData } from "../../base/controls";
import type { Handlers } from "../../base/windows";
import { addEffectTo, hazardFor } from "../../effects/commands";
import { promptEffect } from "../../effects/effect-form";
import { type HazardData, promptHazardData } from "../../effects/hazard-form";
import { timeName } from "./contents-view";
import type { MapEditor } from "./editor";
import { namedOptions } from "./options";

/** The rows of the `pnp-map-contents-editor` partial. */
export function contentsEditor({ effects, hazards }: Area) {
  const options = (times: readonly string[], when: string) =>
    namedOptions(
      times.map((id) => ({ id, name: timeName(id) })),
      when,
    );
  return {
    hazards: hazards.map((each) => ({ ...each, times: options(HAZARD_TIMES, each.when) })),
    effects: effects.map((each) => ({ ...each, times: options(EFFECT_TIMES, each.when) })),
  };
}

function requireRoom({ name }: Area, list: readonly unknown[]): void {
  if (list.length >= MAX_CONTENTS) throw new Refusal("PNP.Map.Contents.Full", { name, max: MAX_CONTENTS });
}

/** An effect that counts its own rounds starts as one for those who enter, and any other as one for those inside. */
export function addAreaEffect(editor: MapEditor, area: string, effect: EffectData) {
  return editor.changeArea(area, (old) => {
    requireRoom(old, old.effects);
    return { effects: [...old.effects, { ...effect, when: effect.until === "rounds" ? "enter" : "inside" }] };
  });
}

const hazardFields = ({ name, damage, save }: HazardData) => ({
  name: name || translate("PNP.Hazard.Name"),
  damage,
  save: save ?? null,
});

export function contentsHandlers(editor: MapEditor): Handlers {
  const areaAt = (target: HTMLElement) => areaOf(editor.map, closestData(target, "area"));
  const indexAt = (target: HTMLElement) => Number(closestData(target, "index"));
  const form = (kind: "Effect" | "Hazard", { name }: Area) =>
    ({ title: text(`PNP.Map.Contents.${kind}Of`, { name }), game: "pool" }) as const;

  function occupants(target: HTMLElement): string[] {
    const [world, { id, name }] = [liveWorld(editor.fight), areaAt(target)];
    const characters = exposedAmong(world, fightersIn(world, world.fight(editor.fight), id));
    if (!characters.length) throw new Refusal("PNP.Map.Contents.NobodyIn", { name });
    return characters.map(({ uuid }) => uuid);
  }

  return {
    hazardForAll: (target) => hazardFor(occupants(target)),
    effectForAll: (target) => addEffectTo(occupants(target)),
    async addAreaEffect(target) {
      const area = areaAt(target);
      requireRoom(area, area.effects);
      const effect = await promptEffect(form("Effect", area));
      return effect && addAreaEffect(editor, area.id, effect);
    },
    async addAreaHazard(target) {
      const [area, secret] = [areaAt(target), "secret" in target.dataset];
      requireRoom(area, area.hazards);
      const hazard = await promptHazardData(form("Hazard", area));
      if (!hazard) return;
      await editor.changeArea(area.id, (old) => ({ hazards: [...old.hazards, { ...hazardFields(hazard), secret }] }));
    },
    async editAreaEffect(target) {
      const [area, index] = [areaAt(target), indexAt(target)];
      const effect = await promptEffect({ ...form("Effect", area), initial: area.effects[index] });
      if (!effect) return;
      await editor.changeArea(area.id, ({ effects }) => ({
        effects: effects.map((each, at) => (at === index ? { ...each, ...effect } : each)),
      }));
    },
    async editAreaHazard(target) {
      const [area, index] = [areaAt(target), indexAt(target)];
      const old = area.hazards[index];
      const initial = old && { ...old, save: old.save ?? undefined };
      const hazard = await promptHazardData({ ...form("Hazard", area), initial });
      if (!hazard) return;
      await editor.changeArea(area.id, ({ hazards }) => ({
        hazards: hazards.map((each, at) => (at === index ? { ...each, ...hazardFields(hazard) } : each)),
      }));
    },
  };
}
