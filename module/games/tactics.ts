// The part of the registry that plays characters by their tactics. In a browser, reach it through `loadTactics`.
import type { Character, Fight, NextChoice, Plan, World, WorldReader } from "../engine";
import { ACTIONS } from "./actions";
import { fleeObjections as fleeingCards } from "./cards/actions/withdraw";
import { cardTactics } from "./cards/tactics";
import { chooseNext } from "./common/tactics/next-choice";
import { Planner, temperamentOf } from "./common/tactics/planner";
import { type PlanPreview, previewOf } from "./common/tactics/preview";
import type { PlayedGames } from "./common/tactics/types";
import { fightResult, GAMES } from "./index";
import { fleeObjections as fleeingPool } from "./pool/actions/withdraw";
import { poolTactics } from "./pool/tactics";

export { turnStamp } from "./common/fights";
export { temperamentOf };
export type { PlanLine, PlanPreview } from "./common/tactics/preview";

const PLAYED: PlayedGames = {
  pool: { definition: GAMES.pool, actions: ACTIONS, fleeObjections: fleeingPool, tactics: poolTactics },
  cards: { definition: GAMES.cards, actions: ACTIONS, fleeObjections: fleeingCards, tactics: cardTactics },
};

/** Undefined unless the plan's fight has begun. */
export const plannerFor = (world: World, plan: Plan): Planner | undefined => Planner.of(PLAYED, world, plan);

export const withStandingAnswers = (character: Character): Character =>
  PLAYED[character.game].tactics.withStandingAnswers?.(character) ?? character;

export const owedByGM = (world: WorldReader, fight: Fight) =>
  fight.game ? PLAYED[fight.game].tactics.owedByGM?.(fight, world) : undefined;

const isOver = ({ fight, world }: Planner): boolean => fightResult(GAMES, fight, world) !== undefined;

export const nextChoice: NextChoice = (world, plan, progress) => {
  const planner = plannerFor(world, plan);
  return planner && chooseNext(planner, progress, () => isOver(planner));
};

/** What a plan would begin with, in order, and what the GM can change it to. */
export function previewPlan(world: World, plan: Plan): PlanPreview {
  const planner = plannerFor(world, plan);
  return planner ? previewOf(planner, isOver(planner)) : { lines: [], targets: [], areas: [] };
}
