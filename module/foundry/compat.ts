import type { Mode } from "../engine";

const MODE_BY_SETTING: Partial<Record<string, Mode>> = {
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
  gm: "gm",
  blind: "blind",
  self: "self",
};

/** The privacy mode that this user has picked in chat. Any other mode, such as in-character, is public. */
export function chatMode(): Mode {
  const key = (game.release?.generation ?? 0) >= 14 ? "messageMode" : "rollMode";
  // The types know only generation 13's name for the setting.
  const mode = game.settings?.get("core", key as "rollMode");
  return MODE_BY_SETTING[String(mode)] ?? "public";
}
