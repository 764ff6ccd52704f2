// The part of the registry that plays characters by their tactics. In a browser, reach it through `loadTactics`.
import type { NextChoice, Order, Plan, Text, World } from "../engine";
import type { Step } from "./common/tactics/types";

/** What some members of one group all mean to do. */
export interface PlanLine {
  actors: string[];
  group: string;
  /** The id of their tactic. */
  tactic: string;
  /** The order that the plan has for them, if any. */
  order: Order | undefined;
  steps: Pick<Step, "label" | "odds">[];
  reason: Text;
}

export const nextChoice: NextChoice = () => undefined;

/** What a plan would begin with, in order, and what the GM can change it to. */
export function previewPlan(
  _world: World,
  _plan: Plan,
): { lines: PlanLine[]; targets: string[]; areas: { id: string; name: string }[] } {
  return { lines: [], targets: [], areas: [] };
}
