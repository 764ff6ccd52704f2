// Asks a module's tactic what a character does.
import { cloneDeep, isEqual } from "es-toolkit";
import { type Button, excerpt, isRecord, subjectsOf, text } from "../../../engine";
import type { CustomTactic, TacticOption } from "./registry";
import type { Decision, PlayedGame, Situation, Step } from "./types";

function labelOf(option: TacticOption, button: Button | undefined, tactic: string) {
  if (!button) return text("PNP.Tactic.Step.Custom", { tactic });
  const who = (subjectsOf(option).targets ?? []).map((uuid) => ({ who: uuid }));
  return who.length ? text("PNP.Tactic.Step.On", { action: text(button.label), who }) : text(button.label);
}

/** All that the character's own player could do now. */
function stepsOpenTo({ world, character }: Situation, game: PlayedGame, tactic: string): Step[] {
  return [...game.actions.values()].flatMap((action) =>
    Array.from(action.options(world, character.uuid, false), ({ args, button = action.button }) => {
      const option = { kind: action.kind, args };
      return { ...option, label: labelOf(option, button, tactic) };
    }),
  );
}

const optionOf = ({ kind, args }: Step): TacticOption => ({ kind, args });

/** A tactic that throws, or gives what it was not offered, has no steps. */
export function askCustomTactic(custom: CustomTactic, situation: Situation, game: PlayedGame): Decision {
  const { character, allies, enemies, fight } = situation;
  const tactic = custom.name;
  const [suggested] = game.tactics.decide(situation).steps;
  const steps = stepsOpenTo(situation, game, tactic);
  const input = cloneDeep({
    character,
    allies: [...allies],
    enemies: [...enemies],
    round: fight.round,
    options: steps.map(optionOf),
    suggested: suggested && optionOf(suggested),
  });
  let chosen: unknown;
  try {
    chosen = custom.choose(input);
  } catch (thrown) {
    const error = excerpt(thrown instanceof Error ? thrown.message : String(thrown), 200);
    return { steps: [], reason: text("PNP.Tactic.Why.CustomFailed", { tactic, error }) };
  }
  if (chosen === undefined) return { steps: [], reason: text("PNP.Tactic.Why.CustomPasses", { tactic }) };
  const { kind, args } = isRecord(chosen) ? chosen : {};
  const step = [suggested, ...steps].find((each) => each && each.kind === kind && isEqual(each.args, args));
  if (!step) return { steps: [], reason: text("PNP.Tactic.Why.CustomIllegal", { tactic }) };
  return { steps: [step], reason: text("PNP.Tactic.Why.Custom", { tactic }) };
}
