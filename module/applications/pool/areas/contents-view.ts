// A7: an Area's effects and hazards, as a user may know them.
import { compact } from "es-toolkit";
import { signed, text } from "../../../engine";
import { currentUser, localize, translate } from "../../../foundry";
import { effectTexts } from "../../../games/common/effect-text";
import type { Position } from "../../../games/pool/areas/position";
import type { AreaEffect, AreaHazard } from "../../../games/pool/areas/rules/contents";
import { appliesAt, knownHazards } from "../../../games/pool/areas/rules/contents";
import { type Area, areaOf } from "../../../games/pool/areas/rules/map";
import { findAttribute } from "../../../games/pool/traits";
import { effectImage, effectSummary } from "../../effects/view";
import { shownTrait } from "../../trait-names";

export const timeName = (when: string): string => translate(`PNP.Map.When.${when}`);

function saveText({ skill, attribute, usual, difficulty, bonus }: NonNullable<AreaHazard["save"]>): string {
  const named = findAttribute(attribute || (skill ? "" : usual));
  const dice = bonus && localize(text("PNP.Pool.Dice", { dice: signed(bonus) }));
  const trait = compact([shownTrait(skill), named && shownTrait(named), dice]).join(" ");
  return localize(text("PNP.Map.Contents.Save", { trait, difficulty: difficulty ?? 1 }));
}

function hazardRow({ name, damage, save, when, secret }: AreaHazard) {
  const does = [localize(text("PNP.Hazard.Link.damage", { damage })), save && saveText(save)];
  const summary = compact([timeName(when), ...does, secret && translate("PNP.Map.Contents.Secret")]).join(" · ");
  return { name, when, secret, summary, img: "" };
}

function effectRow(effect: AreaEffect) {
  const { name, when } = effect;
  const does = when === "inside" ? localize(effectTexts("pool", effect)) : effectSummary(effect, ["pool"]);
  return { name, when, secret: false, summary: compact([timeName(when), does]).join(" · "), img: effectImage(effect) };
}

/** The hazards and then the effects. A hazard has no `img`, and a secret one is left out for a player. */
export function contentsRows(area: Area) {
  const hazards = currentUser().isGM ? area.hazards : knownHazards(area);
  return [...hazards.map(hazardRow), ...area.effects.map(effectRow)].map((row) => ({
    ...row,
    label: localize(text("PNP.Map.Contents.Row", { name: row.name, summary: row.summary })),
  }));
}

/** What a mover would meet by taking these steps and ending the round after the last. Setting up meets nothing. */
export function routeWarnings({ map, fight }: Position, steps: readonly { to: string }[], except?: Area): string[] {
  return (fight.round ? steps : []).flatMap((step) => {
    const area = areaOf(map, step.to);
    return (area.id === except?.id ? [] : contentsRows(area))
      .filter((row) => appliesAt("enter", row) || (step === steps.at(-1) && appliesAt("roundEnd", row)))
      .map(({ name, summary }) => localize(text("PNP.Map.Contents.Warning", { name, summary, area: area.name })));
  });
}
