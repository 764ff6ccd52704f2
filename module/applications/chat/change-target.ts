import { itemsOf, Refusal, retarget, subjectsOf, valueAt, type WorldReader } from "../../engine";
import { translate } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { hasFled } from "../../games/common/withdrawal";
import type { Exchange } from "../../referee/exchange";
import { promptForm } from "../base/form";
import { chosenTargets, targetChoices } from "../targets";
import { gameOfExchange } from "./contexts";
import { correct } from "./correct";

/** A hazard can have several targets, as can a sweep in Action Cards (C20) and an area weapon (P24). */
function takesSeveral(exchange: Exchange, world: WorldReader): boolean {
  const { actor = "", targets = [] } = subjectsOf(exchange.intent);
  const attacker = world.findCharacter(actor);
  if (!attacker || attacker.game === "cards" || targets.length > 1) return true;
  const used = valueAt(exchange.intent.args, "weapon");
  return itemsOf(attacker, "weapon").some(({ id, system }) => id === used && system.area);
}

/** The characters whom the GM can pick. Of those who have fled, only a present target is listed. */
function choicesFor(exchange: Exchange, world: WorldReader) {
  const { actor, targets = [] } = subjectsOf(exchange.intent);
  const played = gameOfExchange(exchange);
  // A hazard has no attacker, so the list is of one of its targets and those around them.
  const [victim] = actor ? [] : targets.flatMap((uuid) => world.find(uuid, played) ?? []);
  const others = targetChoices(world, actor ?? victim?.uuid ?? "", played, [...chosenTargets(), ...targets]);
  return [...(victim ? [{ uuid: victim.uuid, name: victim.name }] : []), ...others].filter(
    ({ uuid }) => targets.includes(uuid) || !hasFled(world.character(uuid, played)),
  );
}

/** Asks the GM for the new targets of an attack or a hazard. */
export function changeTarget(exchange: Exchange): Promise<unknown> {
  const { intent } = exchange;
  const { actor, targets = [] } = subjectsOf(intent);
  if (actor && !liveWorld(intent.fight).findCharacter(actor)) throw new Refusal("PNP.Refused.CharacterGone");
  const title = translate("PNP.Card.Retarget");
  return promptForm({
    title,
    submitLabel: title,
    partial: "pnp-retarget",
    width: 300,
    initial: { targets: chosenTargets().length ? chosenTargets() : targets },
    context(values) {
      const world = liveWorld(intent.fight);
      const ticked = values.all("targets");
      const choices = choicesFor(exchange, world).map((each) => ({ ...each, checked: ticked.includes(each.uuid) }));
      return { choices, several: takesSeveral(exchange, world) };
    },
    submit: (values) => correct(retarget, { exchange: intent.id, targets: values.all("targets") }),
  });
}
