// What one user sees of a hero in the party's window.
import { type Character, text, type WorldReader } from "../../engine";
import { currentUser, localize } from "../../foundry";
import { GAMES } from "../../games";
import { effectChips } from "../effects/view";
import { playsToday } from "../encounters/party";
import type { PartyUI } from "../game-ui";
import { pips } from "../sheets/track";

/**
 * The most that this user could see of a hero elsewhere: their whole sheet, their row in the tracker, or the name and
 * picture of a limited sheet.
 */
function accessTo(actor: Actor, character: Character, world: WorldReader) {
  const may = (level: "OBSERVER" | "LIMITED") => actor.testUserPermission(currentUser(), level);
  if (may("OBSERVER")) return "sheet";
  if (world.fightOf(character) && !character.hidden) return "tracker";
  return may("LIMITED") ? "limited" : undefined;
}

/** What the `pnp-party-hero` partial draws. What this user may not know is left out, not marked. */
export function heroView(actor: Actor, character: Character, world: WorldReader, ui: PartyUI) {
  const access = accessTo(actor, character, world);
  const { isGM } = currentUser();
  const { uuid, game, name, img, system } = character;
  const hasSheet = actor.testUserPermission(currentUser(), "LIMITED");
  const named = { uuid, game, name, img, hasSheet };
  if (!access) return undefined;
  if (access === "limited") return named;

  const { tracks, states, defenses, best } = ui.details(character, world);
  const inTracker = {
    ...named,
    isOut: GAMES[game].isOut(character, world),
    tracks: tracks.slice(0, access === "sheet" ? undefined : 1).map(({ label, value, max }) => ({
      name: label,
      label: localize(text("PNP.Sheet.Track", { label, value, max })),
      boxes: pips(value, max),
    })),
    states,
    markers: GAMES[game].markers.filter((marker) => marker.isOn(character, world)),
    effects: effectChips(character, world, false),
  };
  if (access === "tracker") return inTracker;
  const isAway = isGM && !playsToday(actor);
  return { ...inTracker, name: actor.name, img: actor.img, drama: { value: system.drama }, defenses, best, isAway };
}
