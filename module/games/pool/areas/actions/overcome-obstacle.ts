import * as v from "valibot";
import { updateLink } from "../rules/edit";
import { areaOf } from "../rules/graph";
import type { LinkTest } from "../rules/map";
import type { Obstacle } from "../rules/move";
import { successOdds } from "../../rules/odds";
import { Refusal } from "../../../../engine/refusal";
import { named, text } from "../../../../engine/text";
import { ref } from "../../../../engine/intent";
import { type Figure, GM_ONLY } from "../../../../engine/lines";
import type { Play } from "../../../../engine/action-context";
import { procedure } from "../../../../engine/action";
import type { Stage } from "../../../../engine/world-reader";
import type { Fight, Fighter, PoolCharacter } from "../../../../engine/world";
import { takeAction } from "../../take-action";
import { difficultyFigure, meets, passes, rollToResist, showOdds } from "../../rolling";
import { type Attempt, choiceArgs, type Choices, poolFor } from "../../dice-pool";
import { traitNamed, traitOf } from "../../traits";
import { arrive, isStillIn } from "../arrive";
import {
  blockersOn,
  describeObstacle,
  isSecret,
  linkOut,
  obstacleOn,
  type Standpoint,
  standpointOf,
  wayName,
} from "../position";
import { publicName } from "../location";

export const testOf = ({ kind, link }: Obstacle): LinkTest | null =>
  ({ shut: link.opens, test: link.test, blocked: null })[kind];

/** A shut link with no test to open it waits for the GM. */
export const canTackle = (obstacle: Obstacle): boolean => obstacle.kind === "blocked" || Boolean(testOf(obstacle));

export const fighting = (stage: Stage, character: PoolCharacter) => traitOf(stage, character, { skill: "fighting" });

/** A4: the roll that an obstacle calls for. Opening a link is the only one that does not leave the Area. */
export function tackleAttempt(stage: Stage, character: PoolCharacter, obstacle: Obstacle, choices?: Choices): Attempt {
  const test = testOf(obstacle);
  const trait = test ? traitNamed(stage, character, test.trait) : fighting(stage, character);
  if (obstacle.kind === "shut") return { trait, choices };
  return { trait, choices, kind: "movement", atLeastOne: true, leaves: true };
}

/** The obstacle on a link out of the character's Area, or a refusal that says why there is nothing to roll. */
export function obstacleToTackle(standpoint: Standpoint, link: string): Obstacle {
  const obstacle = obstacleOn(standpoint, linkOut(standpoint, link));
  if (!obstacle) throw new Refusal("PNP.Area.NoObstacle");
  if (canTackle(obstacle)) return obstacle;
  const { key, args } = describeObstacle(standpoint, obstacle);
  throw new Refusal(key, args);
}

/** A4: a blocker's Fighting roll for this round, if they have made it. */
export function standingRoll(fight: Fight, { system }: Fighter): number | null {
  const { round, successes } = system.place.block;
  return fight.round > 0 && round === fight.round ? successes : null;
}

/** A4: the exact chance that `dice` beat every blocker, those who have yet to roll included. */
export function chanceToForce(stage: Stage, standpoint: Standpoint, { link }: Obstacle, dice: number): number {
  const die = stage.rulings.pool;
  const rolls = blockersOn(standpoint, link).map(({ fighter, character }) => {
    const rolled = standingRoll(standpoint.fight, fighter);
    if (rolled !== null) return (successes: number) => Number(rolled < successes);
    const chances = successOdds(poolFor(stage, character, { trait: fighting(stage, character), free: true }).dice, die);
    return (successes: number) => chances.slice(0, successes).reduce((sum, each) => sum + each, 0);
  });
  const beatsAll = (successes: number) => rolls.reduce((all, beats) => all * beats(successes), Math.min(1, successes));
  return successOdds(dice, die).reduce((sum, chance, successes) => sum + chance * beatsAll(successes), 0);
}

/** A4, P3: one more success than the best blocker. Each rolls when first tested in a round, and that roll stands. */
function toBeatBlockers(play: Play, standpoint: Standpoint, { link }: Obstacle): Figure {
  const { fight } = standpoint;
  const { round, blockers } = play.once("blockers", () => ({
    round: fight.round,
    blockers: blockersOn(standpoint, link).map(({ fighter }) => ({
      who: fighter.actor,
      rolled: standingRoll(fight, fighter),
    })),
  }));
  const rolls = blockers.map(({ who, rolled }) => {
    const label = text("PNP.Area.Block.Roll", { who: { who } });
    if (rolled !== null) {
      play.note(text("PNP.Area.Block.Stands", { who: { who }, successes: rolled }));
      return { label, value: rolled };
    }
    const blocker = play.character(who, "pool");
    const { successes } = rollToResist(play, `block ${who}`, blocker, fighting(play, blocker));
    const fighter = play.placeOf(blocker)?.fighter;
    if (fighter && round === fight.round) play.change(fighter, { system: { place: { block: { round, successes } } } });
    return { label, value: successes };
  });
  const best = rolls.sort((one, other) => other.value - one.value).slice(0, 1);
  const parts = [...best, { label: text("PNP.Area.Block.OneMore"), value: 1 }];
  return difficultyFigure(play, "difficulty", text("PNP.Area.Block.ToBeat"), parts);
}

function approach(play: Play, character: PoolCharacter, link: string, expected: Obstacle["kind"] | undefined) {
  const standpoint = standpointOf(play, character, play.byGM);
  const { map, area } = standpoint;
  const obstacle = obstacleToTackle(standpoint, link);
  if (expected && expected !== obstacle.kind) throw new Refusal("PNP.Area.RouteChanged");
  return {
    obstacle,
    way: wayName(map, obstacle.link, obstacle.to),
    from: publicName(area),
    to: publicName(areaOf(map, obstacle.to)),
    secret: play.byGM && isSecret(map, obstacle.link) ? GM_ONLY : undefined,
  };
}

/** P10: whether a faster action has put something else in the way, or taken the link away. */
function isOvertaken(standpoint: Standpoint, { kind, link: was }: Obstacle): boolean {
  const link = standpoint.map.links.find(({ id, from, to }) => id === was.id && from === was.from && to === was.to);
  if (!link) return true;
  const now = obstacleOn(standpoint, link)?.kind;
  return kind !== "shut" && (!link.move || now === "shut" || (kind === "test" && now === "blocked"));
}

/** A4: opens a shut link, forces a way past its blockers, or passes its test: whichever comes first. */
export const tackle = procedure({
  kind: "area.tackle",
  by: "owner",
  card: "action",
  args: v.object({
    actor: ref,
    link: ref,
    /** The obstacle that was shown. Any other is refused. */
    obstacle: v.optional(v.picklist(["shut", "blocked", "test"])),
    ...choiceArgs,
  }),
  run(play, args) {
    const character = play.character(args.actor, "pool");
    const { obstacle, way, from, to, secret } = play.once("obstacle", () =>
      approach(play, character, args.link, args.obstacle),
    );
    const { kind, link } = obstacle;
    play.title = text(`PNP.Area.Tackle.Title.${kind}`, { who: named(character), way });
    const action = takeAction(play, character, tackleAttempt(play, character, obstacle, args));
    if (!action || !isStillIn(play, character, obstacle.from)) return;
    const standpoint = standpointOf(play, character, play.byGM);
    const overtaken = play.once("overtaken", () => isOvertaken(standpoint, obstacle));
    if (!action.allows(!overtaken, "PNP.Area.Move.Cut")) return;

    const test = testOf(obstacle);
    if (!test) {
      const chance = play.once("chance", () => chanceToForce(play, standpoint, obstacle, action.dice));
      // It would give the blockers' ratings away.
      showOdds(play, text("PNP.Pool.Odds.ToSucceed"), () => chance, character.isPlayer ? GM_ONLY : undefined);
    }
    const parts = test && [{ label: way, value: test.difficulty }];
    const passed = parts
      ? passes(play, action, difficultyFigure(play, "difficulty", text("PNP.Term.Difficulty"), parts, secret))
      : meets(action, toBeatBlockers(play, standpoint, obstacle));
    if (!passed) {
      const detail = kind === "shut" ? undefined : text("PNP.Area.Stays", { area: from });
      return play.outcome("bad", text(`PNP.Area.Tackle.Fails.${kind}`), detail);
    }

    const { fight, fighter } = standpoint;
    if (kind === "shut") {
      play.change(fight, { system: { map: { links: updateLink(fight.system.map, link.id, { shut: false }).links } } });
      play.outcome("good", text("PNP.Area.Tackle.Opened"));
    } else if (kind === "blocked" && (link.test || link.extraCost)) {
      play.change(fighter, { system: { place: { past: { link: link.id, round: fight.round } } } });
      play.outcome("good", text("PNP.Area.Tackle.Past"), text("PNP.Area.Tackle.StillToCross", { way }));
    } else {
      play.outcome("good", text("PNP.Area.Tackle.Through", { area: to }));
      arrive(play, standpoint, obstacle.to);
    }
  },
});
