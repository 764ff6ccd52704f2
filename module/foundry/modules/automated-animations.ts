import { type Intent, type Strike, subjectsOf } from "../../engine";
import type { Exchange } from "../../referee/exchange";
import { tokensOf } from "../canvas/tokens";
import { actorAt } from "../documents";
import { hooks, listen, PRE_EXCHANGE } from "../hooks";
import { isPublic } from "../live/chat";
import { translate } from "../localize";
import { isReferee } from "../socket/claim";

/** The intents that this window has submitted, until their cards are settled. */
const submitted = new Set<string>();

export function supportAutomatedAnimations(): void {
  listen([PRE_EXCHANGE], ({ id }: Intent) => void submitted.add(id));
}

/**
 * Has Automated Animations play an attack with a weapon or bare hands. The module shows it to everyone, so it is asked
 * only for a public card, and by one window: the one that submitted the attack, or the referee for a follow-up.
 */
export function animateAttack(exchange: Exchange): void {
  const { intent, entries, cast, lines } = exchange;
  const strikes = lines.flatMap((line) => (line.type === "outcome" && line.strike) || []);
  const isOurs = submitted.delete(intent.id) || (Boolean(entries[0]?.cause) && isReferee());
  const seenTokens = (uuid: string) => (cast.some((each) => each.uuid === uuid && each.hidden) ? [] : tokensOf(uuid));
  const { actor = "" } = subjectsOf(intent);
  const [token] = seenTokens(actor);
  const weapon = strikes[0]?.weapon;
  if (!isOurs || !isPublic(exchange) || !token || weapon === undefined) return;
  // The module knows an animation by its item's name, so a name alone will do.
  const item = actorAt(actor)?.items.get(weapon) ?? { name: translate("PNP.Animation.Unarmed") };
  const targetsOf = (some: Strike[]) => some.flatMap(({ targets }) => targets.flatMap(seenTokens));
  const hitTargets = targetsOf(strikes.filter(({ hit }) => hit));
  hooks.callAll("aa.workflow", token, item, { targets: targetsOf(strikes), hitTargets, playOnMiss: true });
}
