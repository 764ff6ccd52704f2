// What a round's note and the ending card store of how the fight stood. Later edits by hand leave no record, and the
// encounter is deleted at its end, so this could not be worked out afterwards. What happened is read from other cards.
import type { ActionContext, Character, Fight, Fighter, Line, Text, WorldReader } from "../../engine";
import { GM_ONLY, mention, text } from "../../engine";
import type { GameDefinition } from "./game";
import { groupKey } from "./groups";
import { SUMMARY_NOTES } from "./summary-notes";

/**
 * Notes how many are left on each side once a round has begun, other than the first. The GM's note counts the hidden
 * too. It stores only counts, so a correction rewrites the card only if it changes who is left.
 */
export function noteWhoIsLeft(context: ActionContext, fight: Fight, canFight: (fighter: Fighter) => boolean): void {
  const { round } = fight;
  if (round < 2) return;
  const left = (fighters: readonly Fighter[]): Text => {
    const counts = { round, heroes: 0, allHeroes: 0, foes: 0, allFoes: 0 };
    for (const fighter of fighters) {
      counts[fighter.friendly ? "allHeroes" : "allFoes"] += 1;
      if (canFight(fighter)) counts[fighter.friendly ? "heroes" : "foes"] += 1;
    }
    return text(SUMMARY_NOTES.left, counts);
  };
  const fighters = context.fighters(fight);
  const seen = fighters.filter(({ hidden }) => !hidden);
  context.note(left(seen));
  if (seen.length < fighters.length) context.note(left(fighters), { secret: GM_ONLY });
}

function endingOf(character: Character, game: GameDefinition, world: WorldReader): string {
  if (game.isOut(character, world)) return "out";
  return character.system.withdrawn === "none" ? "up" : character.system.withdrawn;
}

/** How each character stands as a fight ends. Each has notes of their own, so a viewer loses only those of the hidden. */
export function endingNotes(world: WorldReader, fight: Fight, game: GameDefinition): Line[] {
  const groups = new Map<string, number>();
  const notes = world.fighters(fight).flatMap((fighter): Line[] => {
    const character = world.findCharacter(fighter.actor);
    if (!character) return [];
    const key = groupKey(character, fighter);
    const group = groups.get(key) ?? groups.size;
    groups.set(key, group);
    const who = mention(character);
    const state = endingOf(character, game, world);
    const side = fighter.friendly ? "heroes" : "foes";
    const ended: Line = { type: "note", text: text(SUMMARY_NOTES.ended, { who, side, group, state }) };
    const limit = game.trackLimit(character.system, world.rulings);
    const value = Math.min(limit, game.track(character, world).value);
    if (!value || state === "out") return [ended];
    const secret = game.isTrackSecret && { secret: character.uuid };
    return [ended, { type: "note", text: text(SUMMARY_NOTES.track, { who, value, limit }), ...secret }];
  });
  return [{ type: "note", text: text(SUMMARY_NOTES.rounds, { rounds: fight.round }) }, ...notes];
}
