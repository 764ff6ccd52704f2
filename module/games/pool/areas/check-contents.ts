// A7: what is checked of an Area's contents beyond their fields, so that none is refused only when it strikes.
import { checkedNonBlank, normalizeTyped, parse, Refusal, shortText, withLocation } from "../../../engine";
import { checkedEffect } from "../../common/effects";
import { checkedAttribute } from "../traits";
import type { AreaHazard } from "./rules/contents";
import type { Area, AreaMap } from "./rules/map";

const checkedWords = (name: string, words: string) => normalizeTyped(parse(shortText, words, name));

function checkedSave(save: NonNullable<AreaHazard["save"]>): AreaHazard["save"] {
  const skill = checkedWords("hazard.save.skill", save.skill);
  const [attribute = "", usual = ""] = [save.attribute, save.usual].map((each) => each && checkedAttribute(each));
  if (!skill && !attribute && !usual) throw new Refusal("PNP.Pool.Refused.NoTrait");
  // A field takes a number that was typed as text.
  const difficulty = save.difficulty === null ? null : Number(save.difficulty);
  return { skill, attribute, usual, difficulty, bonus: Number(save.bonus) };
}

function checkedHazard(hazard: AreaHazard): AreaHazard {
  const name = checkedNonBlank("hazard.name", checkedWords("hazard.name", hazard.name));
  return { ...hazard, name, damage: Number(hazard.damage), save: hazard.save && checkedSave(hazard.save) };
}

const checkedContents = ({ name, effects, hazards }: Area) =>
  withLocation("PNP.Area.BadContents", { name }, () => ({
    effects: effects.map((effect) => ({ ...checkedEffect(effect), when: effect.when })),
    hazards: hazards.map(checkedHazard),
  }));

/** A map with the contents of every Area checked and tidied, or only those of the Area with this id. */
export function withCheckedContents(map: AreaMap, id?: string): AreaMap {
  const areas = map.areas.map((area) => (!id || area.id === id ? { ...area, ...checkedContents(area) } : area));
  return { ...map, areas };
}
