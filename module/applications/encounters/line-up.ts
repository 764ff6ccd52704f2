// Who would fight if a saved encounter were deployed now. The page, deploying and the forecast all read this.
import { compact, uniq } from "es-toolkit";
import { Refusal } from "../../engine";
import { gameOf } from "../../foundry/live/world";
import type { CastRow, SavedEncounter } from "../../games/saved-encounter";
import type { Part } from "./members";
import { findActor, worldVersionOf } from "./originals";
import { playersCharacters, playsToday } from "./party";

interface Hero {
  actor: Actor;
  area: string;
  plays: boolean;
  rested: boolean;
}

export interface LineUp {
  heroes: Hero[];
  /** The world has no party, so the heroes are those that the encounter was saved with. */
  areStandIns: boolean;
  /** A row has no `actor` if that has been deleted, or now plays the other game. */
  rows: { row: CastRow; actor: Actor | undefined }[];
}

const isPacked = (uuid: string) => uuid.startsWith("Compendium.");

export async function lineUpOf(saved: SavedEncounter): Promise<LineUp> {
  const find = async (uuid: string) => {
    const actor = await findActor(uuid);
    return actor && gameOf(actor) === saved.game ? worldVersionOf(actor) : undefined;
  };
  const known = (area: string) => (saved.map.areas.some(({ id }) => id === area) ? area : "");
  const hero = (actor: Actor, uuid = actor.uuid ?? ""): Hero => ({
    actor,
    area: known(saved.party.find((each) => each.actor === uuid)?.area ?? "") || known(saved.partyArea),
    plays: playsToday(actor),
    rested: isPacked(uuid),
  });
  const standIn = async ({ actor: uuid }: { actor: string }) => {
    const actor = await find(uuid);
    return actor && hero(actor, uuid);
  };

  const rows = await Promise.all(
    saved.cast.map(async (row) => ({ row: { ...row, area: known(row.area) }, actor: await find(row.actor) })),
  );
  const own = playersCharacters(saved.game).map((actor) => hero(actor));
  const heroes = own.length ? own : compact(await Promise.all(saved.party.map(standIn)));
  const isInCast = ({ actor }: Hero) => rows.some((each) => each.actor === actor && each.row.copies);
  return { heroes: heroes.filter((each) => !isInCast(each)), areStandIns: !own.length, rows };
}

export const partyParts = ({ heroes }: LineUp): Part[] =>
  heroes.flatMap(({ plays, ...hero }) => (plays ? { ...hero, side: "heroes" } : []));

/** Foes arrive rested, and so does anyone from a compendium. A player's character never does. */
export const isRested = ({ side, actor: uuid }: CastRow, actor: Actor): boolean =>
  !actor.hasPlayerOwner && (side === "foes" || isPacked(uuid));

/** It refuses if someone is missing. */
export function castParts({ rows }: LineUp): Part[] {
  const wanted = rows.filter(({ row }) => row.copies);
  const names = uniq(wanted.flatMap(({ row, actor }) => (actor ? [] : row.name)));
  if (names.length) throw new Refusal("PNP.Encounter.Missing", { names });
  return wanted.flatMap(({ row, actor }): Part | [] => {
    const { side, copies, area, tactic, hidden } = row;
    if (!actor) return [];
    if (actor.hasPlayerOwner) return { actor, side: "heroes", copies, area };
    return { actor, side, copies, area, tactic, hidden, rested: isRested(row, actor) };
  });
}
