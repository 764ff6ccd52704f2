import { type Mode, MODES } from "../engine";

/** The privacy mode that this user has picked in chat. Any other mode, such as in-character, is public. */
export function chatMode(): Mode {
  const key = (game.release?.generation ?? 0) >= 14 ? "messageMode" : "rollMode";
  // The types know only generation 13's name for the setting.
  const chosen = String(game.settings?.get("core", key as "rollMode"));
  // Generation 13's "gmroll" is generation 14's "gm", and so on.
  return MODES.find((mode) => chosen === mode || chosen === `${mode}roll`) ?? "public";
}
