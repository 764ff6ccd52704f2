// What `forecast` and `playFight` take, and how it is checked.
import { sumBy } from "es-toolkit";
import type { ActiveEffectState, Game } from "../engine/entities";
import { checkedChoice, checkedNonBlank, checkList, withLocation } from "../engine/input";
import { Refusal, wholeNumber } from "../engine/refusal";
import { GAME_IDS } from "../games";
import { tacticChoices } from "../games/custom-tactics";
import {
  checkFightSetting,
  checkInlineActor,
  checkInlineMap,
  checkKeys,
  checkRulings,
  FIGHT_SETTINGS,
} from "./inline-data";
import type { ActorSource } from "./memory-world";

/** The most characters in one encounter, copies included. */
export const MAX_CAST = 200;

export const SIDES = ["heroes", "foes"] as const;
export type Side = (typeof SIDES)[number];

export interface InlineActor extends ActorSource {
  img?: string;
  /** What Foundry's Active Effects on them come to. */
  activeEffects?: readonly ActiveEffectState[];
}

export interface CastEntry {
  /** A compendium actor's pack and key, such as "pool-foes/goon", a character as text, or an actor as Foundry exports it. */
  actor: string | InlineActor;
  side: Side;
  copies?: number;
  /** The id or name of the Area where they start. The default is the map's first. */
  area?: string;
  tactic?: string;
}

export interface Encounter {
  game: Game;
  /** A compendium map's pack and key, such as "maps/inn", or `{ areas, links, visibility }`. */
  map?: string | object;
  /** Whatever is left out takes its default. */
  rulings?: object;
  /** P6: those of the whole fight, in the dice pool. */
  complications?: readonly { name: string; melee?: boolean; ranged?: boolean; movement?: boolean }[];
  /** C21: the kind of conflict, in Action Cards. The default is "physical". */
  frame?: string;
  cast: readonly CastEntry[];
}

/** Runs a check, and has any refusal name the place in the encounter. */
export const at = <T>(place: string, check: () => T): T => withLocation("PNP.Sim.Bad.At", { place }, check);

function checkEntry(entry: CastEntry, place: string, game: Game): void {
  checkKeys(place, entry, ["actor", "side", "copies", "area", "tactic"]);
  const { actor, side, copies = 1, area, tactic } = entry;
  if (typeof actor !== "string") checkInlineActor(actor, `${place}.actor`, game);
  checkedChoice(`${place}.side`, side, SIDES);
  wholeNumber(`${place}.copies`, copies, 0, MAX_CAST);
  if (area !== undefined) checkedNonBlank(`${place}.area`, area);
  const tactics = tacticChoices().map(({ id }) => id);
  if (tactic !== undefined) checkedChoice(`${place}.tactic`, tactic, tactics);
}

/** Names from the compendiums, and whether values fit together, are checked as the encounter is put into a world. */
export function checkEncounter(encounter: Encounter): void {
  checkKeys("encounter", encounter, ["game", "map", "rulings", "complications", "frame", "cast"]);
  const { game, map, rulings, cast } = encounter;
  checkedChoice("game", game, GAME_IDS);
  if (map !== undefined && game !== "pool") throw new Refusal("PNP.Sim.Bad.NoMaps");
  if (typeof map !== "string") checkInlineMap(map);
  checkRulings(rulings);
  const foreign = GAME_IDS.find((each) => each !== game && encounter[FIGHT_SETTINGS[each]] !== undefined);
  if (foreign) throw new Refusal("PNP.Sim.Bad.OtherSetting", { key: FIGHT_SETTINGS[foreign], type: foreign, game });
  checkFightSetting(game, encounter[FIGHT_SETTINGS[game]]);
  checkList("cast", cast, MAX_CAST);
  for (const [index, entry] of cast.entries()) checkEntry(entry, `cast[${index}]`, game);
  const count = sumBy(cast, ({ copies = 1 }) => copies);
  if (count > MAX_CAST) throw new Refusal("PNP.Sim.Bad.CastTooLarge", { max: MAX_CAST, count });
  const side = SIDES.find((wanted) => !cast.some((each) => each.side === wanted && each.copies !== 0));
  if (side) throw new Refusal("PNP.Sim.Bad.NoSide", { side });
}
