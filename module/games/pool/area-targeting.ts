// P24: whom an area attack is aimed at, whom it catches, and what it has to meet.
import { partition, uniq, uniqBy } from "es-toolkit";
import type { ActionContext, Objection, WorldReader } from "../../engine";
import { GM_ONLY, mention, objectUnless, Refusal, text } from "../../engine";
import { forOneOfSeveral } from "../common/several";
import { hasFled } from "../common/withdrawal";
import { type Distance, distance, rangeBetween } from "./areas/distance";
import { currentArea, publicName } from "./areas/location";
import type { Area } from "./areas/rules/map";
import { spoilQuietRound } from "./damage";
import type { Attempt } from "./dice-pool";
import { heldAgainst } from "./late-clash";
import type { RollArgs } from "./roll-action";
import type { PoolCharacter } from "./schema/actor";
import { fateOf } from "./status";
import { takeAction } from "./take-action";
import {
  attackRule,
  difficultyOnLanding,
  rangeDifficulty,
  type Targeting,
  UNTARGETED,
  withTypedDifficulty,
} from "./targeting";

/** The Areas of the attacker's fight that their user knows of. */
export function knownAreas(world: WorldReader, attacker: PoolCharacter, byGM: boolean): Area[] {
  const own = currentArea(world, attacker);
  const areas = world.fightOf(attacker)?.fight.system.map.areas ?? [];
  return areas.filter((area) => byGM || !area.hidden || area === own);
}

/** Whether picking their Area takes them in. */
export const canBeCaught = (world: WorldReader, character: PoolCharacter): boolean =>
  !hasFled(character) && fateOf(character, world) !== "dead";

/** Those whom picking an Area takes in, allies too. With no Area given, it is those who are in none. */
export function everyoneIn(world: WorldReader, attacker: PoolCharacter, area: string | undefined, byGM: boolean) {
  return world
    .targetsOf(attacker, "pool", byGM)
    .filter((each) => currentArea(world, each)?.id === area && canBeCaught(world, each));
}

/** Everyone in each Area that holds several. With no map, the whole fight is one Area. */
export function* groupsByArea(world: WorldReader, attacker: PoolCharacter, byGM: boolean): Generator<string[]> {
  const map = world.fightOf(attacker)?.fight.system.map;
  if (!map) return;
  for (const area of map.areas.length ? knownAreas(world, attacker, byGM) : [undefined]) {
    const group = everyoneIn(world, attacker, area?.id, byGM);
    if (group.length > 1) yield group.map(({ uuid }) => uuid);
  }
}

export const allTargetsOf = (world: WorldReader, { targets = [] }: RollArgs): PoolCharacter[] =>
  uniq(targets).map((uuid) => world.character(uuid, "pool"));

/** What stands against this choice of targets, even in a clash. */
export function choiceObjections(world: WorldReader, attacker: PoolCharacter, targets: PoolCharacter[]): Objection[] {
  const placed = targets.flatMap((target) => {
    const area = currentArea(world, target);
    return area ? { target, area } : [];
  });
  const who = placed.map(({ target, area }) =>
    text("PNP.Pool.Area.In", { who: mention(target), area: publicName(area) }),
  );
  return [
    ...objectUnless(!targets.includes(attacker), "PNP.Pool.Refused.Self", { who: mention(attacker) }),
    ...objectUnless(uniqBy(placed, ({ area }) => area.id).length < 2, "PNP.Pool.Refused.OneArea", { who }),
  ];
}

interface Aimed {
  target: PoolCharacter;
  apart: Distance;
}

/** The targeting of some who share an Area. Their Defense plays no part. */
export function targetingOf(aimed: Aimed[], ranged: boolean): Targeting & { isOnMap: boolean } {
  // A note about a hidden target would give them away, so those who can be seen stand for them.
  const seen = aimed.filter(({ target }) => !target.hidden);
  const counted = seen.length ? seen : aimed;
  const each = counted.map(({ target, apart }) => attackRule({ ranged, unaware: true })(target, apart));
  const apart = counted.find((one) => one.apart.known)?.apart;
  const byMap = apart?.known && !apart.sameArea && apart.range !== null && rangeDifficulty(apart.range, apart.why);
  const firstOfEach = (kind: "notes" | "objections") =>
    uniqBy(
      each.flatMap((one) => one[kind]),
      ({ key }) => key,
    );
  return {
    difficulty: byMap || rangeDifficulty(1, text("PNP.Pool.Area.Same")),
    notes: firstOfEach("notes"),
    objections: firstOfEach("objections"),
    isOnMap: Boolean(apart),
  };
}

/** The targeting of an attack on an Area in which nobody is chosen, as when it looks empty. */
function targetingOfArea(world: WorldReader, attacker: PoolCharacter, id: string | undefined, ranged: boolean) {
  const [map, own] = [world.fightOf(attacker)?.fight.system.map, currentArea(world, attacker)];
  const area = map?.areas.find((each) => each.id === id);
  if (!map || !own || !area) return { ...UNTARGETED, isOnMap: false };
  const { range, why } = rangeBetween(map, own, area);
  const objections = ranged
    ? objectUnless(range, "PNP.Pool.Refused.AreaUnseen", { why })
    : objectUnless(own === area, "PNP.Pool.Refused.AreaOutOfReach");
  return { difficulty: rangeDifficulty(range ?? 1, why), notes: [], objections, isOnMap: true };
}

function targetingNow(world: WorldReader, attacker: PoolCharacter, args: RollArgs, ranged: boolean) {
  const aimed = allTargetsOf(world, args).map((target) => ({ target, apart: distance(world, attacker, target) }));
  return aimed.length ? targetingOf(aimed, ranged) : targetingOfArea(world, attacker, args.area, ranged);
}

/** The targeting of an area attack if it landed now. */
export function previewAreaTargeting(world: WorldReader, attacker: PoolCharacter, args: RollArgs, ranged: boolean) {
  const found = targetingNow(world, attacker, args, ranged);
  const targetObjections = choiceObjections(world, attacker, allTargetsOf(world, args));
  return { ...withTypedDifficulty(found, args, found.isOnMap), targetObjections };
}

/** The title names only those who can be seen. The GM is told of the rest, and of any hidden bystanders. */
function showWhoIsAimedAt(context: ActionContext, attacker: PoolCharacter, targets: PoolCharacter[], area?: string) {
  const [hidden, seen] = partition(targets, (each) => each.hidden);
  const who = mention(attacker);
  context.title = seen.length
    ? text("PNP.Pool.Attack.Title", { who, target: seen.map(mention) })
    : text("PNP.Pool.Attack.TitleAlone", { who });
  if (hidden.length) context.note(text("PNP.Card.AlsoHidden", { who: hidden.map(mention) }), { secret: GM_ONLY });
  context.once("bystanders", () => {
    const aimedAt = targets[0] ? currentArea(context, targets[0])?.id : area;
    const others = aimedAt && !context.run.byGM ? context.targetsOf(attacker, "pool", true) : [];
    const unseen = others.filter(
      (each) => each.hidden && !targets.includes(each) && currentArea(context, each)?.id === aimedAt,
    );
    if (unseen.length) context.note(text("PNP.Pool.Area.Unseen", { who: unseen.map(mention) }), { secret: GM_ONLY });
  });
}

/** Where a target is, for telling whether they have got away. */
const whereabouts = (world: WorldReader, target: PoolCharacter): string =>
  hasFled(target) ? "fled" : (currentArea(world, target)?.id ?? "");

/**
 * Notes how things stand at the roll, and gives a function for when it lands, which gives those who are still there.
 * P8: in a late clash the round stays free for all but its `callers`, so only they can get out of the way.
 */
function aimAt(context: ActionContext, attacker: PoolCharacter, targets: PoolCharacter[], callers: PoolCharacter[]) {
  const look = (target: PoolCharacter) => ({
    place: whereabouts(context, target),
    apart: distance(context, attacker, target),
  });
  const all = targets.map((target) => ({ target, then: context.once(`aim ${target.uuid}`, () => look(target)) }));
  return (): Aimed[] =>
    all.flatMap(({ target, then }) => {
      if (callers.length && !callers.includes(target)) return { target, apart: then.apart };
      const now = context.once(`caught ${target.uuid}`, () => look(target));
      if (now.place === then.place) return { target, apart: (callers.length ? then : now).apart };
      forOneOfSeveral(context, target, () => context.note(text("PNP.Pool.Area.Escapes", { who: mention(target) })));
      return [];
    });
}

/** Takes an area attack as far as its difficulty. Gives undefined if the action was lost. */
export function takeAreaAction(context: ActionContext, attacker: PoolCharacter, attempt: Attempt, args: RollArgs) {
  const targets = allTargetsOf(context, args);
  const ranged = attempt.kind === "ranged";
  context.check(choiceObjections(context, attacker, targets));
  if (args.area && context.run.isFirst && !targets.length) {
    const isKnown = knownAreas(context, attacker, context.run.byGM).some(({ id }) => id === args.area);
    if (!isKnown) throw new Refusal("PNP.Bad.UnknownArea", { id: args.area });
  }
  showWhoIsAimedAt(context, attacker, targets, args.area);
  const holds = targets.flatMap((target) => {
    const id = forOneOfSeveral(context, target, () => heldAgainst(context, attacker, target));
    return id ? { id, target } : [];
  });
  const [against = "", ...alsoAgainst] = holds.map(({ id }) => id);
  const callers = holds.map(({ target }) => target);
  const stillThere = aimAt(context, attacker, targets, callers);
  const action = takeAction(context, attacker, { ...attempt, against, alsoAgainst });
  if (!action) return undefined;

  const caught = stillThere();
  if (targets.length && !caught.length) {
    context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Pool.Area.AllGone"));
    return undefined;
  }
  const found = caught.length
    ? targetingOf(caught, ranged)
    : context.once("range", () => targetingOfArea(context, attacker, args.area, ranged));
  const difficulty = difficultyOnLanding(context, action, args, found, found.isOnMap);
  if (!difficulty) return undefined;
  for (const { target } of caught) spoilQuietRound(context, target);
  return { action, targets: caught.map(({ target }) => target), difficulty };
}
