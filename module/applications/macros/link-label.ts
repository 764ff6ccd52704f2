import { COLUMNS, type Text, text } from "../../engine";
import { shownTrait } from "../trait-names";
import { parseLink } from "./parse-link";

export const ROLL_LINK = /@(Roll|Pull|Damage|Harm)\[([^\]]{1,300})\](?:\{([^}]{1,200})\})?/gi;

/** What a link reads as, if it has no label of its own. */
export function labelFor(kind: string, source: string): Text {
  const { name, attribute, options } = parseLink(source);
  if (kind === "damage" || kind === "harm") {
    const what = text(`PNP.Hazard.Link.${kind}`, { damage: name.replace(/\s*D$/i, "") });
    return options.has("save") ? text("PNP.Hazard.Link.WithSave", { what }) : what;
  }
  const column = COLUMNS.find((each) => each === name.toLowerCase());
  const key = (attribute && `PNP.Choice.attribute.${attribute}`) ?? (column && `PNP.Choice.column.${column}`);
  const trait = key ? text(key) : shownTrait(name);
  if (kind === "pull") return text("PNP.Macro.Pull", { trait });
  const difficulty = options.get("difficulty");
  return difficulty ? text("PNP.Macro.RollAgainst", { trait, difficulty }) : text("PNP.Macro.Roll", { trait });
}
