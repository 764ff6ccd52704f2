import { sum, sumBy } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, Figure, WorldReader } from "../../../../engine";
import { characterAction, GM_ONLY, mention, ref, Refusal, text } from "../../../../engine";
import { type Attempt, choiceArgs, type Choices, poolFor, rollObjections } from "../../dice-pool";
import {
  difficultyFigure,
  fixedDifficulty,
  meetsDifficulty,
  meetsDifficultyWithOdds,
  rollToResist,
  showOdds,
} from "../../rolling";
import { successOdds } from "../../rules/odds";
import type { PoolCharacter } from "../../schema/actor";
import { takeAction } from "../../take-action";
import { traitNamed, traitOf } from "../../traits";
import { publicName } from "../location";
import {
  arrive,
  blockersOn,
  currentLink,
  describeObstacle,
  isStillIn,
  linkName,
  linkOut,
  linksOut,
  obstacleOn,
  type Position,
  positionObjections,
  positionOf,
} from "../position";
import { updateLink } from "../rules/edit";
import { areaOf, type LinkTest, touchesHiddenArea } from "../rules/map";
import type { Obstacle } from "../rules/move";

export const testOf = ({ kind, link }: Obstacle): LinkTest | null =>
  ({ shut: link.opens, test: link.test, blocked: null })[kind];

/** Only the GM can open a shut link that has no test. */
export const canOvercome = (obstacle: Obstacle): boolean => obstacle.kind === "blocked" || Boolean(testOf(obstacle));

/** A4: whether overcoming it takes the character across the link, with nothing left to roll there. */
export const carriesThrough = ({ kind, link }: Obstacle): boolean =>
  kind === "test" || (kind === "blocked" && !link.test && !link.extraCost);

const fighting = (world: WorldReader, character: PoolCharacter) => traitOf(world, character, { skill: "fighting" });

/** A4: the roll that an obstacle calls for. Opening a link is the only one that does not leave the Area. */
export function obstacleAttempt(
  world: WorldReader,
  character: PoolCharacter,
  obstacle: Obstacle,
  choices?: Choices,
): Attempt {
  const test = testOf(obstacle);
  const trait = test ? traitNamed(world, character, test.trait) : fighting(world, character);
  if (obstacle.kind === "shut") return { trait, choices };
  return { trait, choices, kind: "movement", atLeastOne: true, leaves: true };
}

/** The obstacle on a link out of the character's Area, or a refusal that says why there is nothing to roll. */
export function requireObstacle(position: Position, link: string): Obstacle {
  const obstacle = obstacleOn(position, linkOut(position, link));
  if (!obstacle) throw new Refusal("PNP.Area.NoObstacle");
  if (canOvercome(obstacle)) return obstacle;
  const { key, args } = describeObstacle(position, obstacle);
  throw new Refusal(key, args);
}

/** A4: a blocker's Fighting roll for this round, if they have made it. */
export function blockRollOf(fight: Fight, { system }: Fighter): number | null {
  const { round, successes } = system.place.block;
  return fight.round > 0 && round === fight.round ? successes : null;
}

/** A4: the exact chance that `dice` beat every blocker, those who have yet to roll included. */
export function chanceToForce(world: WorldReader, position: Position, { link }: Obstacle, dice: number): number {
  const die = world.rulings.pool;
  const rolls = blockersOn(position, link).map(({ fighter, character }) => {
    const rolled = blockRollOf(position.fight, fighter);
    if (rolled !== null) return (successes: number) => Number(rolled < successes);
    const chances = successOdds(poolFor(world, character, { trait: fighting(world, character), free: true }).dice, die);
    return (successes: number) => sum(chances.slice(0, successes));
  });
  const beatsAll = (successes: number) => rolls.reduce((all, beats) => all * beats(successes), Math.min(1, successes));
  return sumBy(successOdds(dice, die), (chance, successes) => chance * beatsAll(successes));
}

/** A4, P3: one more success than the best blocker. Each rolls when first tested in a round, and that roll stands. */
function toBeatBlockers(context: ActionContext, position: Position, { link }: Obstacle): Figure {
  const { fight } = position;
  const { round, blockers } = context.once("blockers", () => ({
    round: fight.round,
    blockers: blockersOn(position, link).map(({ fighter }) => ({
      who: fighter.actor,
      rolled: blockRollOf(fight, fighter),
    })),
  }));
  const rolls = blockers.map(({ who, rolled }) => {
    const label = text("PNP.Area.Block.Roll", { who: { who } });
    if (rolled !== null) {
      context.note(text("PNP.Area.Block.Stands", { who: { who }, successes: rolled }));
      return { label, value: rolled };
    }
    const blocker = context.character(who, "pool");
    const { successes } = rollToResist(context, `block ${who}`, blocker, fighting(context, blocker));
    const fighter = context.fightOf(blocker)?.fighter;
    if (fighter && round === fight.round)
      context.change(fighter, { system: { place: { block: { round, successes } } } });
    return { label, value: successes };
  });
  const best = rolls.sort((one, other) => other.value - one.value).slice(0, 1);
  const parts = [...best, { label: text("PNP.Area.Block.OneMore"), value: 1 }];
  return difficultyFigure(context, { label: text("PNP.Area.Block.ToBeat"), parts });
}

/** Fixes the obstacle and the names for the card. It refuses if the obstacle is not the one that was shown. */
function beginAttempt(context: ActionContext, character: PoolCharacter, link: string, shown?: Obstacle["kind"]) {
  const position = positionOf(context, character, context.run.byGM);
  const { map, area } = position;
  const obstacle = requireObstacle(position, link);
  if (shown && shown !== obstacle.kind) throw new Refusal("PNP.Area.RouteChanged");
  return {
    obstacle,
    way: linkName(map, obstacle.link, obstacle.to),
    from: publicName(area),
    to: publicName(areaOf(map, obstacle.to)),
    secret: context.run.byGM && touchesHiddenArea(map, obstacle.link) ? GM_ONLY : undefined,
  };
}

/** P10: whether a faster action has put something else in the way, or taken the link away. */
function isCutOff(position: Position, { kind, link: old }: Obstacle): boolean {
  const link = currentLink(position, old);
  if (!link) return true;
  const now = obstacleOn(position, link)?.kind;
  return kind !== "shut" && (!link.move || now === "shut" || (kind === "test" && now === "blocked"));
}

/** A4: opens a shut link, forces a way past its blockers, or passes its test: whichever comes first. */
export const overcomeObstacle = characterAction("pool", {
  kind: "area.tackle",
  card: "action",
  args: v.object({
    actor: ref,
    link: ref,
    /** The obstacle that was shown. Any other is refused. */
    obstacle: v.optional(v.picklist(["shut", "blocked", "test"])),
    ...choiceArgs,
  }),
  objections: positionObjections,
  *options(world, character, byGM) {
    const position = positionOf(world, character, byGM);
    for (const obstacle of linksOut(position).flatMap((link) => obstacleOn(position, link) ?? [])) {
      if (!canOvercome(obstacle)) continue;
      const objections = rollObjections(world, character, obstacleAttempt(world, character, obstacle));
      if (!objections.length) yield { args: { link: obstacle.link.id, obstacle: obstacle.kind } };
    }
  },
  run(context, character, args) {
    const { obstacle, way, from, to, secret } = context.once("obstacle", () =>
      beginAttempt(context, character, args.link, args.obstacle),
    );
    const { kind, link } = obstacle;
    context.title = text(`PNP.Area.Tackle.Title.${kind}`, { who: mention(character), way });
    const action = takeAction(context, character, obstacleAttempt(context, character, obstacle, args));
    if (!action || !isStillIn(context, character, obstacle.from)) return;
    const position = positionOf(context, character, context.run.byGM);
    const cutOff = context.once("overtaken", () => isCutOff(position, obstacle));
    if (!action.allows(!cutOff, "PNP.Area.Move.Cut")) return;

    const test = testOf(obstacle);
    if (!test) {
      const chance = context.once("chance", () => chanceToForce(context, position, obstacle, action.dice));
      // The chance would give the blockers' ratings away to a player.
      showOdds(context, text("PNP.Pool.Odds.ToSucceed"), () => chance, character.isPlayer ? GM_ONLY : undefined);
    }
    const passed = test
      ? meetsDifficultyWithOdds(
          context,
          action,
          difficultyFigure(context, { ...fixedDifficulty(way, test.difficulty), secret }),
        )
      : meetsDifficulty(action, toBeatBlockers(context, position, obstacle));
    if (!passed) {
      const detail = kind === "shut" ? undefined : text("PNP.Area.Stays", { area: from });
      return context.outcome("bad", text(`PNP.Area.Tackle.Fails.${kind}`), detail);
    }

    const { fight, fighter } = position;
    if (kind === "shut") {
      const { links } = updateLink(fight.system.map, link.id, { shut: false });
      context.change(fight, { system: { map: { links } } });
      context.outcome("good", text("PNP.Area.Tackle.Opened"));
    } else if (!carriesThrough(obstacle)) {
      context.change(fighter, { system: { place: { past: { link: link.id, round: fight.round } } } });
      context.outcome("good", text("PNP.Area.Tackle.Past"), text("PNP.Area.Tackle.StillToCross", { way }));
    } else {
      context.outcome("good", text("PNP.Area.Tackle.Through", { area: to }));
      arrive(context, position, obstacle.to);
    }
  },
});
