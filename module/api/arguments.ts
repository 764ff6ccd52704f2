import * as v from "valibot";
import { checkOptionNames } from "../applications/macros/use";
import { COLUMNS, MODES, parse, Refusal } from "../engine";
import { actorAt, isA } from "../foundry";
import { gameOf } from "../foundry/live/world";
import { ATTRIBUTES } from "../games";

/** An actor, one of its tokens or combatants, or the uuid of the actor. */
export type Who = Actor | Token | TokenDocument | Combatant | string;

export function actorOf(who: unknown): Actor {
  const given: unknown = typeof who === "object" && who && "actor" in who ? who.actor : who;
  const actor = typeof given === "string" ? actorAt(given) : given;
  if (!isA("Actor", actor) || !gameOf(actor)) throw new Refusal("PNP.Macro.NoActor");
  if (actor.pack) throw new Refusal("PNP.Macro.InCompendium");
  return actor;
}

/** One target or several, in an array or a Set. */
export function uuidsOf(targets: unknown): string[] {
  const all: unknown[] = targets instanceof Set ? [...(targets as Set<unknown>)] : [targets].flat();
  return all.map((target) => actorOf(target).uuid ?? "");
}

/** NaN passes, so that the rules can refuse it by the name that players know. */
export const numeric = v.optional(v.union([v.number(), v.nan()]));

export const lowerCase = <const T extends readonly string[]>(choices: T) =>
  v.pipe(v.string(), v.toLowerCase(), v.picklist(choices));

const action = v.optional(v.boolean());

export const ROLL_OPTIONS = {
  skill: v.optional(v.string()),
  attribute: v.optional(lowerCase(ATTRIBUTES)),
  difficulty: numeric,
  bonus: numeric,
  actions: numeric,
  action,
};

export const PULL_OPTIONS = { column: lowerCase(COLUMNS), bumps: numeric, action };

const common = {
  prompt: v.optional(v.boolean(), false),
  mode: v.optional(v.picklist(MODES)),
  force: v.optional(v.boolean()),
};

/** Parses a macro's options: the common ones, and those in `entries`. */
export function parseOptions<E extends v.ObjectEntries>(entries: E, given: unknown) {
  const schema = v.object({ ...common, ...entries });
  const options = parse(schema, given ?? {});
  checkOptionNames(Object.keys(given ?? {}), Object.keys(schema.entries));
  return options;
}
