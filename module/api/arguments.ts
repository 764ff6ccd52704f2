import * as v from "valibot";
import { MODES, parse, Refusal } from "../engine";
import { actorAt, isA } from "../foundry/documents";
import { gameOf } from "../foundry/live/world";

/** An actor, one of its tokens or combatants, or the uuid of the actor. */
export type Who = Actor | Token | TokenDocument | Combatant | string;

export function actorOf(who: unknown): Actor {
  const held: unknown = typeof who === "object" && who && "actor" in who ? who.actor : who;
  const actor = typeof held === "string" ? actorAt(held) : held;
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

const common = {
  prompt: v.optional(v.boolean(), false),
  mode: v.optional(v.picklist(MODES)),
  force: v.optional(v.boolean()),
};

/** A macro's options. A misspelt one is refused, since ignoring it would roll something else. */
export function optionsOf<E extends v.ObjectEntries>(entries: E, given: unknown) {
  const schema = v.object({ ...common, ...entries });
  const options = parse(schema, given ?? {});
  const offered = Object.keys(schema.entries);
  const unknown = Object.keys(given ?? {}).find((key) => !offered.includes(key));
  if (unknown) throw new Refusal("PNP.Macro.UnknownOption", { name: unknown, offered });
  return options;
}
