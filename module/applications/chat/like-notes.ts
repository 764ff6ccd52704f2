// Notes that say the same of several characters are shown as one, so that eight goons do not fill a card.
import { type Line, mentions, text } from "../../engine";
import { listNames } from "../../games/common/name-ranges";

/** The key of a note about one character, and that of the note about several. */
const FOR_SEVERAL: Partial<Record<string, string>> = {
  "PNP.Pool.Recover.Quiet": "PNP.Pool.Recover.QuietSeveral",
  "PNP.Pool.Scene.MinorDies": "PNP.Pool.Scene.MinorsDie",
  "PNP.Cards.Scene.StillOut": "PNP.Cards.Scene.StillOutSeveral",
};

/** The lines with each set of like notes joined, at the place of its first. */
export function withLikeNotesJoined(lines: Line[], nameOf: (uuid: string) => string): Line[] {
  return lines.flatMap((line): Line | Line[] => {
    const key = line.type === "note" && FOR_SEVERAL[line.text.key];
    if (!key) return line;
    const alike = lines.filter((each) => each.type === "note" && each.text.key === line.text.key);
    if (alike.length === 1) return line;
    return line === alike[0] ? { ...line, text: text(key, { names: listNames(mentions(alike).map(nameOf)) }) } : [];
  });
}
