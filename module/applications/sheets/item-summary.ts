import { type Character, type Game, type ItemState, text } from "../../engine";
import { localize, translate } from "../../foundry";
import { findSkill } from "../../games";
import { countsInGame, modifierText } from "../../games/common/effect-text";
import type { Modifier } from "../../games/common/items";
import { modifierWarning } from "./modifier-warning";

/** A skill is called what its owner calls it now. */
function modifierSummary(modifier: Modifier, owner?: Character): string {
  const skill = (owner && findSkill(owner, modifier.skill)?.name) ?? modifier.skill;
  return localize(modifierText({ ...modifier, skill }));
}

function traits(item: ItemState, game: Game): (string | false)[] {
  const choice = (name: string, value: string) => translate(`PNP.Choice.${name}.${value}`);
  if (item.type === "weapon") {
    const { kind, dice, weight, size, area, frame, column } = item.system;
    const damageDice = kind === "powered" && localize(text("PNP.Item.DamageDice", { dice }));
    const areaAttack = area && translate("PNP.Field.area");
    if (game === "pool") return [choice("kind", kind), damageDice, areaAttack];
    return [
      choice("kind", kind),
      kind !== "unarmed" && choice("weight", weight),
      size !== "normal" && choice("size", size),
      areaAttack,
      frame !== "physical" && choice("frame", frame),
      column !== "frame" && localize(text("PNP.Item.Pulls", { column: choice("column", column) })),
    ];
  }
  if (item.type === "armor" && game === "cards") {
    const { weight, frame } = item.system;
    return [weight !== "none" && choice("weight", weight), frame !== "physical" && choice("frame", frame)];
  }
  if (item.type === "ability") {
    const flags = ["speed", "parriesRanged", "precise"] as const;
    return flags.map((key) => item.system[key] && translate(`PNP.Field.${key}`));
  }
  if (item.type === "style") return item.system.elements.map(({ name }) => name);
  return [item.type === "gear" && item.system.quantity !== 1 && `×${item.system.quantity}`];
}

function modifiersIn({ system }: ItemState, game: Game): Modifier[] {
  return "modifiers" in system ? system.modifiers.filter((each) => countsInGame(game, each)) : [];
}

/** What an item does in one game, in a few words. */
export function itemSummary(item: ItemState, game: Game, owner?: Character): string {
  const modifiers = modifiersIn(item, game).map((modifier) => modifierSummary(modifier, owner));
  return [...traits(item, game), ...modifiers].filter(Boolean).join(" · ");
}

/** One row of the `pnp-items` partial. */
export function itemRow(item: ItemState, owner: Character) {
  const { game } = owner;
  const [warning] = modifiersIn(item, game).flatMap((each) => modifierWarning(each, item, owner) ?? []);
  const tickable = "ticked" in item.system && modifiersIn(item, game).some(({ always }) => !always);
  return { ...item, summary: itemSummary(item, game, owner), warning, wearable: "equipped" in item.system, tickable };
}
