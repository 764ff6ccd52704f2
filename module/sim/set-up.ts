// Turns an encounter into a world, from which each of its fights starts.
import { countBy } from "es-toolkit";
import { checkArguments, checkedChoice, checkedNonBlank, completed, Refusal } from "../engine";
import { checkedMap } from "../games";
import { type Compendium, loadCompendium, lookUp, NO_COMPENDIUM } from "./compendium";
import { at, type CastEntry, checkEncounter, type Encounter, type InlineActor, type Side } from "./encounter";
import { withEnglishRefusals } from "./english";
import { FastHost } from "./fast-host";
import { ACTIVE_EFFECTS, FIGHT_SETTINGS } from "./inline-data";
import { MemoryWorld } from "./memory-world";
import { seededRandom } from "./random";
import { FORECAST_PREFERENCES, type SetUp } from "./snapshot";

function sourceOf({ actor, side, tactic }: CastEntry, { game }: Encounter, { actors }: Compendium): InlineActor {
  const source = typeof actor === "string" ? lookUp(actors, actor) : actor;
  const { type = game, system = {} } = source as Partial<InlineActor>;
  const name = checkedNonBlank("name", source.name);
  if (type !== game) throw new Refusal("PNP.Sim.Bad.OtherGame", { name, type: String(type), game });
  checkArguments("system", system);
  const played = tactic ?? (side === "heroes" ? "smart" : undefined);
  return { ...source, type, system: played ? { ...system, tactic: played } : system };
}

function addCharacter(world: MemoryWorld, source: InlineActor, side: Side): string {
  const uuid = world.addCharacter(source, { isPlayer: side === "heroes" });
  const character = world.read(uuid);
  const img = typeof source.img === "string" ? source.img : "";
  const activeEffects = completed(ACTIVE_EFFECTS, source.activeEffects, "activeEffects");
  if (character?.kind === "character") world.entities.set(uuid, { ...character, img, activeEffects });
  return uuid;
}

/** Those who share a name are numbered, as at the table. */
function addCast(world: MemoryWorld, encounter: Encounter, compendium: Compendium) {
  const copies = encounter.cast.flatMap((entry, index) => {
    const place = `cast[${index}]`;
    const source = at(`${place}.actor`, () => sourceOf(entry, encounter, compendium));
    return Array.from({ length: entry.copies ?? 1 }, () => ({ ...entry, place, source }));
  });
  const namesakes = countBy(copies, ({ source }) => `name ${source.name}`);
  const numbers = new Map<string, number>();
  return copies.map(({ source, side, area, place }) => {
    const number = (numbers.get(source.name) ?? 0) + 1;
    numbers.set(source.name, number);
    const name = namesakes[`name ${source.name}`] === 1 ? source.name : `${source.name} ${number}`;
    const uuid = at(`${place}.actor`, () => addCharacter(world, { ...source, name }, side));
    return { uuid, name, side, area, place };
  });
}

function loadMap(world: MemoryWorld, fight: string, map: object, cast: ReturnType<typeof addCast>): void {
  // The check refuses whatever is not a map.
  const { areas } = at("map", () => checkedMap(map as Parameters<typeof checkedMap>[0]));
  const ids = areas.map(({ id }) => id);
  const places = cast.map(({ uuid, place, area = ids[0] }) => {
    const named = areas.find(({ id }) => id === area) ?? areas.find(({ name }) => name === area);
    return { actor: uuid, area: area && (named?.id ?? checkedChoice(`${place}.area`, area, ids)) };
  });
  const args = { fight, name: "map", map, places: ids.length ? places : [] };
  const host = new FastHost(world, seededRandom(0));
  at("map", () => host.play({ id: "map", kind: "map.load", args, byGM: true, force: false }));
}

function build(encounter: Encounter, compendium: Compendium): SetUp {
  const { game, map, rulings } = encounter;
  const world = new MemoryWorld({ rulings, preferences: FORECAST_PREFERENCES });
  const cast = addCast(world, encounter, compendium);
  const setting = FIGHT_SETTINGS[game];
  const fight = world.addFight(
    cast.map(({ uuid }) => uuid),
    { [game]: { [setting]: encounter[setting] } },
  );
  const placed = cast.find(({ area }) => area !== undefined);
  if (map !== undefined)
    loadMap(world, fight, typeof map === "string" ? at("map", () => lookUp(compendium.maps, map)) : map, cast);
  else if (placed)
    throw new Refusal("PNP.Sim.Bad.At", { place: `${placed.place}.area`, cause: { key: "PNP.Sim.Bad.NoMap" } });
  return { world, fight, cast: cast.map(({ uuid, name, side }) => ({ uuid, name, side })) };
}

/** Refuses a bad encounter. `load` is called only if it names something in the compendiums. */
export async function setUp(encounter: Encounter, load = loadCompendium): Promise<SetUp> {
  withEnglishRefusals(undefined, () => checkEncounter(encounter));
  const given = [encounter.map, ...encounter.cast.map(({ actor }) => actor)];
  const compendium = given.some((each) => typeof each === "string") ? await load() : NO_COMPENDIUM;
  return withEnglishRefusals(undefined, () => build(encounter, compendium));
}
