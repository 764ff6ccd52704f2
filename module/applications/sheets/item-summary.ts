import { type Game, type ItemState, text } from "../../engine";
import { localize, translate } from "../../foundry/notices";
import { type Modifier, MODIFIER_TARGETS } from "../../games/common/items";
import { signed } from "../base/helpers";

function modifierSummary({ target, skill, value, always }: Modifier): string {
  const what = target === "skill" && skill ? skill : text(`PNP.Choice.target.${target}`);
  return localize(text(always ? "PNP.Item.Modifier" : "PNP.Item.ModifierTicked", { value: signed(value), what }));
}

function traits(item: ItemState, game: Game): (string | false)[] {
  const choice = (name: string, value: string) => translate(`PNP.Choice.${name}.${value}`);
  if (item.type === "weapon") {
    const { kind, dice, weight, size, area, frame } = item.system;
    if (game === "pool")
      return [choice("kind", kind), kind === "powered" && localize(text("PNP.Item.DamageDice", { dice }))];
    return [
      choice("kind", kind),
      kind !== "unarmed" && choice("weight", weight),
      size !== "normal" && choice("size", size),
      area && translate("PNP.Field.area"),
      frame !== "physical" && choice("frame", frame),
    ];
  }
  if (item.type === "armor" && game === "cards") {
    const { weight, frame } = item.system;
    return [weight !== "none" && choice("weight", weight), frame !== "physical" && choice("frame", frame)];
  }
  if (item.type === "ability") {
    return (["speed", "parriesRanged", "precise"] as const).map(
      (key) => item.system[key] && translate(`PNP.Field.${key}`),
    );
  }
  if (item.type === "style") return item.system.elements.map(({ name }) => name);
  return [item.type === "gear" && item.system.quantity !== 1 && `×${item.system.quantity}`];
}

/** What an item does in one game, in a few words. */
export function summaryOf(item: ItemState, game: Game): string {
  const targets: readonly string[] = MODIFIER_TARGETS[game];
  const modifiers =
    "modifiers" in item.system ? item.system.modifiers.filter(({ target }) => targets.includes(target)) : [];
  return [...traits(item, game), ...modifiers.map(modifierSummary)].filter(Boolean).join(" · ");
}
