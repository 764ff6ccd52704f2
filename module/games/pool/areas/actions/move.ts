import * as v from "valibot";
import { areaOf } from "../rules/graph";
import { MAX_AREAS, MOVE_MODES, type MoveMode } from "../rules/map";
import { type Leg, legsReached, type MovePlan } from "../rules/move";
import { successChance } from "../../rules/odds";
import { Refusal } from "../../../../engine/refusal";
import { named, type Text, text } from "../../../../engine/text";
import { same } from "../../../../engine/changes";
import { ref } from "../../../../engine/intent";
import { GM_ONLY } from "../../../../engine/lines";
import type { Play } from "../../../../engine/action-context";
import { procedure } from "../../../../engine/action";
import type { Stage } from "../../../../engine/world-reader";
import type { PoolCharacter } from "../../../../engine/world";
import { takeAction } from "../../take-action";
import { difficultyFigure, meets, showOdds } from "../../rolling";
import { type Attempt, choiceArgs, type Choices } from "../../dice-pool";
import { traitArgs, traitOf } from "../../traits";
import { arrive, isStillIn } from "../arrive";
import { canTackle, tackle } from "./overcome-obstacle";
import { costParts, describeObstacle, isSecret, obstacleOn, type Standpoint, standpointOf, wayTo } from "../position";
import { publicName } from "../location";

/** A2: a movement roll, which is Athletics unless another trait is named. */
export function moveAttempt(
  stage: Stage,
  character: PoolCharacter,
  choices: Choices & { skill?: string; attribute?: string } = {},
): Attempt {
  const { skill = choices.attribute ? undefined : "athletics", attribute } = choices;
  const trait = traitOf(stage, character, { skill, attribute });
  return { trait, choices, kind: "movement", atLeastOne: true, leaves: true };
}

/** A2: there is one movement roll a round. */
export function movedAlready({ character, fight, fighter }: Standpoint): Text[] {
  const moved = fight.round > 0 && fighter.system.place.moved === fight.round;
  return moved ? [text("PNP.Area.MovedAlready", { who: named(character) })] : [];
}

/** The route that is rolled for. If an obstacle stands at its very start, the GM can wave them through. */
function chosenRoute(play: Play, standpoint: Standpoint, to: string, mode: MoveMode): MovePlan & { waved: boolean } {
  const plan = wayTo(standpoint, to, mode);
  if (plan.legs.length || !plan.obstacle) return { ...plan, waved: false };
  const { key, args } = describeObstacle(standpoint, plan.obstacle);
  play.require(false, key, args);
  const links = standpoint.map.links.map((link) => ({ ...link, shut: false, test: null }));
  return { ...wayTo({ ...standpoint, map: { ...standpoint.map, links }, blockers: [] }, to, mode), waved: true };
}

/** Settles the route, and uses up the round's movement roll. */
function setOut(play: Play, character: PoolCharacter, to: string, mode: MoveMode, shown: string[] | undefined) {
  const standpoint = standpointOf(play, character, play.byGM);
  const { map, area, fight, fighter } = standpoint;
  const { path, legs, obstacle, waved } = chosenRoute(play, standpoint, to, mode);
  if (shown && !waved && !same(shown, path)) throw new Refusal("PNP.Area.RouteChanged");
  for (const { key, args } of movedAlready(standpoint)) play.require(false, key, args);
  play.change(fighter, { system: { place: { moved: fight.round } } });
  const secret = path.slice(1).some((id) => areaOf(map, id).hidden) ? GM_ONLY : undefined;
  const names = { from: publicName(area), to: publicName(areaOf(map, to)) };
  return { from: area.id, names, legs, parts: costParts(map, { legs }), obstacle, waved, secret };
}

/** P10: how many legs are still open, since a faster action may have shut, blocked or split one of them. */
function stillOpen(standpoint: Standpoint, legs: readonly Leg[]): number {
  const stop = legs.findIndex(({ link: was, from }) => {
    const link = standpoint.map.links.find(({ id }) => id === was.id);
    return !link?.move || link.from !== was.from || link.to !== was.to || obstacleOn(standpoint, link, from);
  });
  return stop < 0 ? legs.length : stop;
}

/** A2-A4: follows the cheapest route to `to`, as far as the successes reach. `path` is the route that was shown. */
export const move = procedure({
  kind: "area.move",
  by: "owner",
  card: "action",
  args: v.object({
    actor: ref,
    to: ref,
    mode: v.optional(v.picklist(MOVE_MODES), "foot"),
    path: v.optional(v.pipe(v.array(ref), v.maxLength(MAX_AREAS))),
    ...traitArgs,
    ...choiceArgs,
  }),
  run(play, args) {
    const character = play.character(args.actor, "pool");
    const who = named(character);
    const route = play.once("route", () => setOut(play, character, args.to, args.mode, args.path));
    const { legs, secret } = route;
    play.title = text(`PNP.Area.Move.Title.${args.mode}`, { who, ...route.names });
    // Kept, so that a held move can still land when its skill is gone.
    const attempt = play.once("attempt", () => moveAttempt(play, character, args));
    const action = takeAction(play, character, attempt);
    if (!action || !isStillIn(play, character, route.from)) return;

    const standpoint = standpointOf(play, character, play.byGM);
    const open = play.once("open", () => (route.waved ? legs.length : stillOpen(standpoint, legs)));
    const cost = difficultyFigure(play, "cost", text("PNP.Area.Move.Cost"), route.parts, secret);
    const chance = () => successChance({ dice: action.dice, difficulty: cost.value }, play.rulings.pool);
    showOdds(play, text("PNP.Area.Move.Odds"), chance, secret);
    const paid = meets(action, cost) ? legs : legsReached(legs.slice(0, -1), action.successes);
    const last = paid.slice(0, open).at(-1);
    const cut = open < paid.length;

    if (!last) {
      const why = text(cut ? "PNP.Area.Move.Cut" : "PNP.Area.Move.TooFew");
      return play.outcome("bad", text("PNP.Area.Stays", { area: route.names.from }), why);
    }
    const area = publicName(areaOf(standpoint.fight.system.map, last.to));
    if (last.to === args.to) play.outcome("good", text("PNP.Area.Move.Reaches", { area }));
    else {
      const why = cut ? text("PNP.Area.Move.Cut") : text("PNP.Area.Move.Short", { area: route.names.to });
      play.outcome("plain", text("PNP.Area.Move.AsFarAs", { area }), why);
    }
    arrive(play, standpoint, last.to);
    if (last === legs.at(-1) && route.obstacle) pointOut(play, standpoint, route.obstacle);
  },
});

/** Says what the mover has come up against, and offers the roll that gets past it. */
function pointOut(play: Play, standpoint: Standpoint, obstacle: NonNullable<MovePlan["obstacle"]>): void {
  play.once("obstacle", () => {
    const secret = isSecret(standpoint.map, obstacle.link) ? GM_ONLY : undefined;
    play.note(describeObstacle(standpoint, obstacle), { secret });
    if (secret || !canTackle(obstacle)) return;
    const actor = standpoint.character.uuid;
    const args = { actor, link: obstacle.link.id, obstacle: obstacle.kind };
    play.offer(text(`PNP.Area.Tackle.Do.${obstacle.kind}`), actor, tackle, args);
  });
}
