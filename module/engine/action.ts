import type * as v from "valibot";
import type { ActionContext } from "./action-context";
import { parse } from "./intent";

interface Traits {
  /** Stored on cards, so it never changes. */
  kind: string;
  /** Who may state it. An `owner` owns the character in `args.actor`; a GM may state anything. */
  by: "owner" | "gm" | "anyone";
  /**
   * - `action`: a full card. With no GM online it waits in chat as a request.
   * - `attack`: an action whose results can wait for the GM's click, and whose `args.targets` the GM can change.
   * - `plain`: an action that needs no GM, since it changes nobody else.
   * - `step`: one line of bookkeeping, which does not close anyone's repull.
   */
  card: "action" | "attack" | "plain" | "step";
}

/** Anything that `state` can send to the referee. */
export interface IntentType<Args = unknown> {
  kind: string;
  args: v.GenericSchema<Args, unknown>;
}

export interface Action<Args = unknown> extends Traits, IntentType<Args> {
  /** Checks the arguments, then plays. */
  run(context: ActionContext, args: unknown): void;
}

/**
 * Defines something that a character or the GM can do. `run` is called again whenever an input changes, so it must
 * reach the world, chance and the users only through `play`.
 */
export function defineAction<S extends v.GenericSchema>(
  definition: Traits & { args: S; run(context: ActionContext, args: v.InferOutput<S>): void },
): Action<v.InferInput<S>> {
  return { ...definition, run: (context, args) => definition.run(context, parse(definition.args, args)) };
}
