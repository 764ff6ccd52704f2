import { type Choice, type Fighter, type OpenExchange, type PlanProgress, subjectsOf } from "../../../engine";
import type { Planner } from "./planner";
import type { Decision } from "./types";

function choiceOf(planner: Planner, fighter: Fighter, decision: Decision | undefined): Choice | undefined {
  const step = decision?.steps[0];
  if (!step) return undefined;
  const { kind, args } = step;
  return { actor: fighter.actor, kind, args, reason: decision.reason, group: planner.groupOf(fighter) };
}

/** An answer or a repull of anyone whom the plan plays. The dice of a held action are not for a tactic to see. */
function nextReaction(planner: Planner, open: readonly OpenExchange[]): Choice | undefined {
  for (const exchange of open) {
    if (exchange.state === "held") continue;
    for (const actor of new Set([...exchange.questions, ...exchange.repulls].map(({ who }) => who))) {
      const fighter = planner.fighters.find((each) => each.actor === actor);
      if (!fighter || !planner.plays(fighter)) continue;
      const choice = choiceOf(planner, fighter, planner.reactionOf(fighter, exchange));
      if (choice) return choice;
    }
  }
  return undefined;
}

/** In a game with turns, results that wait for the GM's Apply keep the turn from ending. */
function mustWait({ game, fight, world, fighters }: Planner, open: readonly OpenExchange[]): boolean {
  if (open.some(({ questions }) => questions.length)) return true;
  const proposed = open.filter(({ state }) => state === "proposed");
  const id = proposed.length ? game.definition.active(fight, world) : undefined;
  const active = fighters.find((each) => each.id === id);
  return active !== undefined && proposed.some((exchange) => subjectsOf(exchange).actor === active.actor);
}

/** A plan's next intent. `isOver` says whether the fight has a result. */
export function chooseNext(
  planner: Planner,
  progress: PlanProgress,
  isOver: () => boolean,
): Choice | "wait" | undefined {
  const { open, finished, refused = [] } = progress;
  const reaction = nextReaction(planner, open);
  if (reaction) return reaction;
  if (mustWait(planner, open)) return "wait";
  const isPlayed = (fighter: Fighter) => planner.plays(fighter) && !finished.has(fighter.actor);
  const due = planner.game.tactics.due(planner.fight, planner.world, isPlayed);
  if (!due.length || isOver()) return undefined;
  for (const fighter of planner.inOrder(due)) {
    const { steps, reason } = planner.intentionOf(fighter);
    const allowed = steps.filter(
      (step) => !refused.some(({ actor, kind }) => actor === fighter.actor && kind === step.kind),
    );
    const choice = choiceOf(planner, fighter, { steps: allowed, reason });
    if (choice) return choice;
  }
  return undefined;
}
