// A7: what an Area's effects and hazards do to those who are in it.
import { chunk, omit, uniq } from "es-toolkit";
import type { ActionContext, Fight, Fighter, WorldReader } from "../../../engine";
import { GM_ONLY, mention, roundStamp, text } from "../../../engine";
import { endEffects, isSameEffect, leaveEffects } from "../../common/effects";
import { followAtEnd } from "../../common/follow";
import { MAX_TARGETS } from "../../common/several";
import { hasWithdrawn } from "../../common/withdrawal";
import { hazard } from "../actions/hazard";
import type { PoolCharacter } from "../schema/actor";
import { fateOf } from "../status";
import { fightersIn, locationOf } from "./location";
import { appliesAt, type AreaHazard, hasContents, type Moment } from "./rules/contents";
import { type Area, areaOf } from "./rules/map";

/** An Area does nothing to the dead, or to those who have fled or surrendered. */
const isExposed = (character: PoolCharacter, world: WorldReader): boolean =>
  !hasWithdrawn(character) && fateOf(character, world) !== "dead";

/** The characters of those fighters on whom an Area's contents can act. */
export function exposedAmong(world: WorldReader, fighters: readonly Fighter[]): PoolCharacter[] {
  const characters = uniq(fighters.flatMap(({ actor }) => world.find(actor, "pool") ?? []));
  return characters.filter((character) => isExposed(character, world));
}

/** Tells one Area's effects and follow-ups from another's on a card, with only the characters that an id may have. */
const keyOf = ({ id }: Area): string => `area${id.replace(/[\W_]/g, (each) => `_${each.charCodeAt(0)}`)}_`;

/** Only the GM reads what a hidden Area does. */
const secrecyOf = (area: Area | undefined) => ({ secret: area?.hidden ? GM_ONLY : undefined });

const hazardsAt = (moment: Moment, area: Area): AreaHazard[] => area.hazards.filter((each) => appliesAt(moment, each));

/** Whether a hazard would strike a fighter who entered an Area now. */
export const strikesOnEntry = (world: WorldReader, fight: Fight, fighter: Fighter, area: Area): boolean =>
  hazardsAt("enter", area).length > 0 && fight.round > 0 && exposedAmong(world, [fighter]).length > 0;

/** Shows the players some hazards that were secret. */
function reveal(context: ActionContext, fight: Fight, area: Area, struck: AreaHazard[]): void {
  if (!struck.some(({ secret }) => secret)) return;
  const hazards = area.hazards.map((each) => (struck.includes(each) ? { ...each, secret: false } : each));
  const areas = fight.system.map.areas.map((each) => (each.id === area.id ? { ...each, hazards } : each));
  context.change(fight, { system: { map: { areas } } });
}

/** Has each hazard follow on a card of its own. The card of one in a hidden Area has no name, which could betray it. */
function strike(context: ActionContext, fight: Fight, area: Area, characters: PoolCharacter[], moment: Moment): void {
  const hazards = hazardsAt(moment, area);
  const ended = moment === "roundEnd" ? roundStamp(fight) : undefined;
  const groups = chunk(
    characters.map(({ uuid }) => uuid),
    MAX_TARGETS,
  );
  for (const [index, { name, damage, save }] of hazards.entries()) {
    for (const [part, targets] of groups.entries()) {
      const args = { targets, name: area.hidden ? "" : name, damage, save: save ?? undefined, ended };
      followAtEnd(context, `${keyOf(area)}${index}_${part}_`, hazard, args);
    }
    const words = text("PNP.Area.HiddenHazard", { name, area: area.name, who: characters.map(mention) });
    if (area.hidden) context.note(words, secrecyOf(area));
  }
  if (!area.hidden && characters.some(({ hidden }) => !hidden)) reveal(context, fight, area, hazards);
}

/** Gives some fighters what an Area has for them at this moment. It returns those whom a hazard will strike. */
export function applyContents(
  context: ActionContext,
  fight: Fight,
  id: string,
  fighters: readonly Fighter[],
  moment: Moment,
): PoolCharacter[] {
  const area = areaOf(fight.system.map, id);
  const characters = hasContents(area) && fight.round ? exposedAmong(context, fighters) : [];
  const effects = area.effects.filter((each) => appliesAt(moment, each)).map((each) => omit(each, ["when"]));
  for (const character of characters)
    for (const words of leaveEffects(context, character, effects, keyOf(area))) context.note(words, secrecyOf(area));
  if (!characters.length || !hazardsAt(moment, area).length) return [];
  strike(context, fight, area, characters, moment);
  return characters;
}

/** Call it as a round ends, before any effect expires. It returns those whom a hazard will strike. */
export function endRoundInAreas(context: ActionContext, fight: Fight): PoolCharacter[] {
  return fight.system.map.areas
    .filter(hasContents)
    .flatMap(({ id }) => applyContents(context, fight, id, fightersIn(context, fight, id), "roundEnd"));
}

/** Gives a fighter the effects that last while they are in `area`, and ends those that they had from any other. */
export function updateInsideEffects(context: ActionContext, fight: Fight, fighter: Fighter, area?: Area): void {
  const character = context.find(fighter.actor, "pool");
  if (!character) return;
  const wanted = area?.effects.filter(({ when }) => when === "inside") ?? [];
  endEffects(context, character, (had) => had.inArea && !wanted.some((each) => isSameEffect(each, had)));
  const missing = wanted.filter((each) => !character.system.effects.some((had) => isSameEffect(each, had)));
  if (!missing.length || !fight.round || !isExposed(character, context)) return;
  const effects = missing.map((each) => ({ ...omit(each, ["when"]), until: "scene" as const, inArea: true }));
  for (const words of leaveEffects(context, character, effects, "inside")) context.note(words, secrecyOf(area));
}

/** Call it when a round has begun, after effects have expired. */
export function beginRoundInAreas(context: ActionContext, fight: Fight): void {
  const { map } = fight.system;
  const isAnyCarried = map.areas.some(hasContents);
  for (const fighter of context.fighters(fight))
    updateInsideEffects(context, fight, fighter, isAnyCarried ? locationOf(map, fighter).area : undefined);
}
