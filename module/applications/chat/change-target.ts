import { Refusal, retarget, subjectsOf } from "../../engine";
import { translate } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import type { Exchange } from "../../referee/exchange";
import { promptForm } from "../base/form";
import { chosenTargets, targetChoices } from "../targets";
import { correct } from "./correct";

/** Asks the GM for an attack's new target. */
export function changeTarget({ intent }: Exchange): Promise<unknown> {
  const { actor = "", targets = [] } = subjectsOf(intent);
  const attacker = liveWorld(intent.fight).findCharacter(actor);
  if (!attacker) throw new Refusal("PNP.Refused.CharacterGone");
  const title = translate("PNP.Card.Retarget");
  return promptForm({
    title,
    submitLabel: title,
    partial: "pnp-retarget",
    width: 300,
    initial: { targets: chosenTargets().length ? chosenTargets() : targets },
    context(values) {
      const all = targetChoices(liveWorld(intent.fight), actor, attacker.game, [...chosenTargets(), ...targets]);
      const choices = all.map((choice) => ({ ...choice, checked: values.all("targets").includes(choice.uuid) }));
      return { choices, several: attacker.game === "cards" };
    },
    submit: (values) => correct(retarget, { exchange: intent.id, targets: values.all("targets") }),
  });
}
