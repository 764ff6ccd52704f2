import { groupBy, meanBy, takeWhile } from "es-toolkit";
import type { Fighter, Order, Text } from "../../../engine";
import type { Planner } from "./planner";
import { tacticOf } from "./registry";

/** What some members of one group all mean to do. */
export interface PlanLine {
  actors: string[];
  group: string;
  round: number;
  /** The id of their tactic. */
  tactic: string;
  /** The order that the plan has for them, if any. */
  order: Order | undefined;
  /** Each member has their own dice or deck, so the odds are their mean. */
  steps: { label: Text; odds: { label: string; chance: number } | undefined }[];
  reason: Text;
  /** Their turn comes after one that is skipped, so the plan stops before it. */
  isAfterSkip: boolean;
}

export interface PlanPreview {
  lines: PlanLine[];
  /** The uuids of those who can be picked as a target, the heroes first. */
  targets: string[];
  areas: { id: string; name: string }[];
}

interface Turn {
  planner: Planner;
  fighter: Fighter;
}

/** In a game with turns, the run of those whom the plan covers. It goes on into the next round, but has nobody twice. */
function runOfTurns(planner: Planner): Turn[] | undefined {
  const { game, fight, world } = planner;
  const covers = (fighter: Fighter) => planner.covers(fighter);
  const turnsIn = (each: Planner) =>
    game.tactics.upcoming?.(each.fight, each.world).map((fighter) => ({ planner: each, fighter }));
  const now = turnsIn(planner);
  if (!now) return undefined;
  const goesOn =
    now.length && now.every(({ fighter }) => covers(fighter)) && game.tactics.goesOnToNextRound?.(fight, world);
  const listed = new Set(now.map(({ fighter }) => fighter.id));
  const next = takeWhile((goesOn && turnsIn(planner.inNextRound())) || [], ({ fighter }) => !listed.has(fighter.id));
  return takeWhile([...now, ...next], ({ fighter }) => covers(fighter));
}

/** A line for each character alone, in the order of play. */
function singleLines(first: Planner): PlanLine[] {
  const due = first.game.tactics.due(first.fight, first.world);
  const run = runOfTurns(first);
  const turns =
    run ?? first.inOrder(due.filter((each) => first.covers(each))).map((fighter) => ({ planner: first, fighter }));
  const firstSkip = run?.findIndex(({ fighter }) => !first.plays(fighter)) ?? -1;
  const lineOf = ({ planner, fighter }: Turn, at: number): PlanLine => {
    const { steps, reason } = planner.intentionOf(fighter, !run || due.some(({ id }) => id === fighter.id));
    return {
      actors: [fighter.actor],
      group: planner.groupOf(fighter),
      round: planner.fight.round,
      tactic: tacticOf(planner.characterOf(fighter), fighter),
      order: planner.orderFor(fighter),
      steps: steps.map(({ label, odds }) => ({
        label,
        odds: odds && { label: odds.label, chance: odds.chance() },
      })),
      reason,
      isAfterSkip: firstSkip >= 0 && at > firstSkip && planner.plays(fighter),
    };
  };
  // Someone who is due only for what their tactic never does, such as a late clash, has nothing to show.
  return turns.map(lineOf).filter(({ steps, order }) => steps.length || order || run);
}

function sameness({ group, round, tactic, order, steps, reason, isAfterSkip }: PlanLine): string {
  const labels = steps.map(({ label, odds }) => [label, odds?.label]);
  return JSON.stringify([group, round, tactic, order?.action, order?.target, order?.area, labels, reason, isAfterSkip]);
}

function merged(lines: PlanLine[]): PlanLine[] {
  const meanChance = (at: number) => meanBy(lines, ({ steps }) => steps[at]?.odds?.chance ?? 0);
  return lines.slice(0, 1).map((first) => ({
    ...first,
    actors: lines.flatMap(({ actors }) => actors),
    steps: first.steps.map(({ label, odds }, at) => ({ label, odds: odds && { ...odds, chance: meanChance(at) } })),
  }));
}

export function previewOf(planner: Planner, isOver: boolean): PlanPreview {
  const { heroes, foes, isUp, fight } = planner.viewOf();
  return {
    lines: isOver ? [] : Object.values(groupBy(singleLines(planner), sameness)).flatMap(merged),
    targets: [...heroes, ...foes].filter(isUp).map(({ uuid }) => uuid),
    areas: planner.game.tactics.destinations?.(fight) ?? [],
  };
}
