import * as v from "valibot";
import { ref } from "./intent";
import type { Line, Pull, Question } from "./lines";
import type { Text } from "./text";
import type { ExchangeState, World } from "./world";

/** What a GM can tell a character to do. `tactic` leaves it to them, and `skip` leaves them for the GM to play. */
export const ORDER_ACTIONS = ["tactic", "attack", "move", "pass", "fled", "surrendered", "skip"] as const;

/** No plan names more characters than this. */
export const MAX_PLAYED = 500;

const actors = v.pipe(v.array(ref), v.maxLength(MAX_PLAYED));

const order = v.object({
  actors,
  action: v.picklist(ORDER_ACTIONS),
  /** The uuid of whom to attack. Left out, or once that one is down, their tactic picks. */
  target: v.optional(ref),
  /** The id of the Area to move to. */
  area: v.optional(ref),
});

/** Plays characters by their tactics. Each thing that they do is an ordinary intent, and a line of their group's card. */
export const playFoes = {
  kind: "fight.play",
  args: v.object({
    fight: ref,
    /** Where the fight stood, as `turnStamp` gives it, so that a second click cannot play on further. */
    from: ref,
    /** Only these are played, whoever they are. Left out, it is the foes, and any hero who was handed to a tactic. */
    actors: v.optional(actors),
    orders: v.optional(v.pipe(v.array(order), v.maxLength(MAX_PLAYED)), []),
  }),
};

export type Plan = v.InferOutput<typeof playFoes.args>;
export type Order = Plan["orders"][number];

/** An intent that a tactic has picked for a character. */
export interface Choice {
  actor: string;
  kind: string;
  args: unknown;
  reason: Text;
  /** G5: it is the same for all who act on one card. */
  group: string;
}

/** An exchange that is not over for good: it waits for an answer or an Apply, or has a pull that can be repulled. */
export interface OpenExchange {
  id: string;
  kind: string;
  args: unknown;
  state: ExchangeState;
  lines: readonly Line[];
  questions: readonly Question[];
  repulls: readonly Pull[];
}

/** What a host knows of a plan that is under way. */
export interface PlanProgress {
  open: readonly OpenExchange[];
  /** Those who are played no further, because they have had a round in this plan already. */
  finished: ReadonlySet<string>;
  /** The choices that have been refused. A character goes on to their next step of another kind, if they have one. */
  refused?: readonly Pick<Choice, "actor" | "kind">[];
}

/** Gives a plan's next intent. It gives "wait" while that depends on a user, and undefined when the plan is over. */
export type NextChoice = (world: World, plan: Plan, progress: PlanProgress) => Choice | "wait" | undefined;
