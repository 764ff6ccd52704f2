// Saves the encounter that is in the tracker.
import { countBy, groupBy, maxBy, uniq } from "es-toolkit";
import { type Fighter, Refusal, text } from "../../engine";
import { updateTokens } from "../../documents/token";
import { currentUser, actorAt, lookUp, translate, writable } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { type CastRow, MAX_COPIES, type SavedEncounter } from "../../games/saved-encounter";
import type { StoredMap } from "../../games/schema";
import { requireGM } from "../../referee/permissions";
import { promptSavePage } from "../saved-pages";
import { ENCOUNTER_FLAG, flagValues } from "./cast";
import { copiedFrom, isAlike, originalOf, packedVersionOf } from "./originals";

interface Present {
  fighter: Fighter;
  actor: Actor;
  original: Actor;
  /** The compendium entry that the original stands for, or else the original. */
  packed: Actor;
}

const isParty = ({ actor }: Present) => actor.hasPlayerOwner && !copiedFrom(actor) && !actor.isToken;

async function presentIn(combat: Combat): Promise<Present[]> {
  const world = liveWorld(combat.uuid ?? undefined);
  const fight = world.findFight(combat.uuid ?? "");
  if (!fight) throw new Refusal("PNP.Encounter.FightGone");
  const present: Present[] = [];
  for (const fighter of world.fighters(fight)) {
    const actor = actorAt(fighter.actor);
    const original = actor && (await originalOf(actor));
    if (actor && original) present.push({ fighter, actor, original, packed: await packedVersionOf(original) });
  }
  const count = present.filter((each) => !isParty(each)).length;
  if (!count) throw new Refusal("PNP.Encounter.NothingToSave");
  if (count > MAX_COPIES) throw new Refusal("PNP.Encounter.TooMany", { count, max: MAX_COPIES });
  return present;
}

/** Copies who are alike in everything share a row. A compendium's page names compendium entries where it can. */
function castOf(present: Present[], inPack: boolean): CastRow[] {
  const rows = present.map(({ fighter: { friendly, hidden, system }, original, packed }): CastRow => ({
    actor: (inPack ? packed : original).uuid ?? "",
    name: original.name,
    side: friendly ? "heroes" : "foes",
    copies: 1,
    area: system.place.area,
    tactic: system.tactic,
    hidden,
  }));
  const groups = Object.values(groupBy(rows, (row) => JSON.stringify(row)));
  return groups.flatMap(([row, ...others]) => (row ? { ...row, copies: others.length + 1 } : []));
}

/** Where most of the party stands, or else the first Area that is in sight and has no foe in it. */
function partyAreaOf({ areas }: StoredMap, party: SavedEncounter["party"], cast: CastRow[]): string {
  const counts = countBy(party, ({ area }) => area);
  const usual = maxBy(areas, ({ id }) => counts[id] ?? 0);
  if (usual && counts[usual.id]) return usual.id;
  const isFree = (id: string) => !cast.some(({ side, area }) => side === "foes" && area === id);
  return (areas.find(({ id, hidden }) => !hidden && isFree(id)) ?? areas[0])?.id ?? "";
}

/** All but the notes, which are written on the page. */
async function savedFrom(combat: Combat, inPack: boolean): Promise<Omit<SavedEncounter, "notes">> {
  const present = await presentIn(combat);
  const { game, system } = liveWorld().fight(combat.uuid ?? "");
  const party = present
    .filter(isParty)
    .map(({ fighter }) => ({ actor: fighter.actor, area: fighter.system.place.area }));
  const others = present.filter((each) => !isParty(each));
  const cast = castOf(others, inPack);
  return {
    game: game ?? "pool",
    cast,
    party,
    partyArea: partyAreaOf(system.map, party, cast),
    map: system.map,
    complications: system.pool.complications,
    frame: system.cards.frame,
  };
}

function warningsFor(present: Present[], inPack: boolean) {
  const cast = present.filter((each) => !isParty(each));
  const namesOf = (actors: Actor[]) => uniq(actors.map(({ name }) => name));
  const edited = namesOf(cast.flatMap(({ actor, original }) => (isAlike(actor, original) ? [] : actor)));
  const local = namesOf(cast.flatMap(({ packed }) => (inPack && !packed.pack ? packed : [])));
  return [
    ...(edited.length ? [text("PNP.Encounter.Save.Edited", { names: edited })] : []),
    ...(local.length ? [text("PNP.Encounter.Save.Local", { names: local })] : []),
  ];
}

/** The fight and its copies' tokens are flagged as if they had been deployed, so that deploying finds them. */
export async function promptSave(combat: Combat): Promise<JournalEntryPage | undefined> {
  requireGM(currentUser());
  const present = await presentIn(combat);
  const page = await promptSavePage({
    type: "encounter",
    title: translate("PNP.Encounter.Save.Title"),
    hint: translate("PNP.Encounter.Save.Hint"),
    warnings: (inPack) => warningsFor(present, inPack),
    system: (inPack) => savedFrom(combat, inPack),
  });
  if (!page) return undefined;
  const flagged = (document: Combat | TokenDocument) => ({
    [ENCOUNTER_FLAG]: uniq([...flagValues(document, ENCOUNTER_FLAG), page.uuid]),
  });
  if (lookUp(combat.uuid ?? "")) await writable(combat).update(flagged(combat));
  const tokens = new Set(combat.combatants.map(({ actor }) => actor?.token));
  await updateTokens(game.scenes ?? [], (token) => (tokens.has(token) ? flagged(token) : undefined));
  return page;
}
