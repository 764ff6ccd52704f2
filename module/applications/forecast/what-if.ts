// Changes to the start of a forecast: more or fewer foes, and heroes who play less well.
import { groupBy, range } from "es-toolkit";
import { type Character, type Fighter, WorldReader } from "../../engine";
import { GAMES } from "../../games";
import { isMajorOrNamed } from "../../games/common/character";
import { newNames, withoutNumber } from "../../games/common/numbering";
import { tacticOf } from "../../games/common/tactics/registry";
import { restore, type Snapshot, snapshotOf } from "../../sim/snapshot";

export interface Member {
  character: Character;
  fighter: Fighter;
  isBeaten: boolean;
}

/** The foes who share a name, numbers aside. */
export interface FoeKind {
  name: string;
  /** The name, with its number if there is only one of them, as in "Unit 7". */
  label: string;
  /** Those who are not beaten, in the order of joining. */
  standing: Member[];
  /** New ones start where this one is, and play by the same tactic. */
  model: Member;
  /** A major or named character who has no copies. */
  isLeader: boolean;
}

/** How many more of each kind there are, or fewer if it is below 0, by the kind's name. */
export type Steps = ReadonlyMap<string, number>;

export function membersOf(snapshot: Snapshot): Member[] {
  const world = new WorldReader(restore(snapshot).world);
  return snapshot.cast.flatMap(({ uuid }) => {
    const [character, fighter] = [world.findCharacter(uuid), world.fightOf({ uuid })?.fighter];
    return character && fighter
      ? { character, fighter, isBeaten: GAMES[character.game].isBeaten(character, world) }
      : [];
  });
}

export function foeKinds(snapshot: Snapshot): FoeKind[] {
  const foes = membersOf(snapshot).filter(({ fighter }) => !fighter.friendly);
  // The prefix keeps a name from being read as an index, or as one of an object's own members.
  return Object.values(groupBy(foes, ({ character }) => `name ${withoutNumber(character.name)}`)).flatMap((all) => {
    const standing = all.filter(({ isBeaten }) => !isBeaten);
    const model = standing.at(-1) ?? all.at(-1);
    if (!model) return [];
    const { name, system } = model.character;
    const [stem, isAlone] = [withoutNumber(name), all.length === 1];
    const isLeader = isAlone && isMajorOrNamed(system.rank);
    return { name: stem, label: isAlone ? name : stem, standing, model, isLeader };
  });
}

export const countOf = ({ name, standing }: FoeKind, steps: Steps): number =>
  Math.max(0, standing.length + (steps.get(name) ?? 0));

/** Steps follow a kind that is renamed: one whose name has gone, and in whose place there is a new one. */
export function afterRenames(steps: Steps, before: FoeKind[], now: FoeKind[]): Steps {
  const [oldNames, names] = [before.map(({ name }) => name), now.map(({ name }) => name)];
  const renamed = (name: string) => {
    const successor = names.length === oldNames.length ? names[oldNames.indexOf(name)] : undefined;
    return successor === undefined || names.includes(name) || oldNames.includes(successor) ? name : successor;
  };
  return new Map([...steps].map(([name, by]) => [renamed(name), by]));
}

/** Those of a kind who leave: the last to have joined. */
export const leaving = (kind: FoeKind, steps: Steps): Member[] => kind.standing.slice(countOf(kind, steps));

export const arriving = (kind: FoeKind, steps: Steps): number => Math.max(0, steps.get(kind.name) ?? 0);

/** `fresh` has a newcomer of each kind, by its name. Without one, they are copies of the kind's model as it stands. */
export function withSteps(snapshot: Snapshot, steps: Steps, fresh?: ReadonlyMap<string, Character>): Snapshot {
  if (!steps.size) return snapshot;
  const kinds = foeKinds(snapshot);
  const { world, fight } = restore(snapshot);
  const gone = kinds.flatMap((kind) => leaving(kind, steps));
  for (const { character, fighter } of gone) for (const { uuid } of [character, fighter]) world.entities.delete(uuid);
  const cast = snapshot.cast.filter(({ uuid }) => world.read(uuid));

  const newcomers = kinds.flatMap((kind) =>
    range(arriving(kind, steps)).map(() => ({ kind, name: kind.name, usual: kind.name })),
  );
  // One who has no number stands for the first, since only newcomers are named here.
  const names = newNames([...cast.map(({ name }) => ({ name, usual: "" })), ...newcomers]);
  let last = Math.max(...world.fighters(fight).flatMap(({ system }) => [system.joined, system.seat]));
  for (const [at, newcomer] of newcomers.entries()) {
    const { model, name: key } = newcomer.kind;
    const [uuid, name] = [`Actor.newcomer_${at}`, names.get(newcomer) ?? key];
    const own = { uuid, name, isPlayer: false, friendly: false, hidden: false };
    world.entities.set(uuid, { ...(fresh?.get(key) ?? model.character), ...own });
    const joined = world.read(world.join(fight, uuid));
    if (joined?.kind !== "fighter") continue;
    const { regions, system: like } = model.fighter;
    const place = { ...joined.system.place, area: like.place.area, regions: like.place.regions };
    const system = { ...joined.system, joined: ++last, seat: last, tactic: like.tactic, place };
    world.entities.set(joined.uuid, { ...joined, regions, system });
    cast.push({ uuid, name, side: "foes" });
  }
  return snapshotOf({ world, fight, cast });
}

/** The tactics that play skilled heroes and careless ones. */
export const [SKILLED, CARELESS] = ["smart", "fair"] as const;

/** Those on the heroes' side who have a tactic other than the skilled one keep it. */
export function withCarelessHeroes(snapshot: Snapshot): Snapshot {
  const skilled = membersOf(snapshot).filter(
    ({ character, fighter }) => fighter.friendly && tacticOf(character, fighter) === SKILLED,
  );
  const uuids = new Set(skilled.map(({ fighter }) => fighter.uuid));
  const entities = snapshot.entities.map((entity) =>
    entity.kind === "fighter" && uuids.has(entity.uuid)
      ? { ...entity, system: { ...entity.system, tactic: CARELESS } }
      : entity,
  );
  return { ...snapshot, entities };
}
