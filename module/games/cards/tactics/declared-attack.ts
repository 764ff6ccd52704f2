import { compact } from "es-toolkit";
import { type OpenExchange, parse, Refusal } from "../../../engine";
import { attack as attackAction } from "../actions/attack";
import { attackArgs } from "../attack/args";
import { picksOutside, withoutPicks } from "../attack/frame";
import { type Attack, previewComplications, withComplications } from "../attack/pricing";
import { attackProfile } from "../attack/profile";
import type { CardSituation } from "./strength";

/** The attack of an exchange. It is undefined if the attacker is hidden, or has since lost what they attacked with. */
export function declaredAttack({ world }: CardSituation, exchange: OpenExchange): Attack | undefined {
  if (exchange.kind !== attackAction.kind) return undefined;
  try {
    const given = parse(attackArgs, exchange.args);
    const attacker = world.character(given.actor, "cards");
    const profile = attackProfile(world, attacker, given);
    const args = withoutPicks(given, picksOutside(profile.frame, world, attacker, given));
    const targets = compact(args.targets.map((uuid) => world.find(uuid, "cards")));
    const attempt = { attacker, targets, profile, args, byGM: true };
    return withComplications(attempt, previewComplications(world, attempt));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
