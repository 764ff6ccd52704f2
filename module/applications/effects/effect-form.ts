import { range, uniq, without } from "es-toolkit";
import { checkedNonBlank, type Field, type Game, type Text, text } from "../../engine";
import { translate } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import {
  DURATIONS,
  type EffectData,
  effectData,
  effectFields,
  MAX_DAMAGE,
  MAX_ROUNDS,
} from "../../games/common/effect-fields";
import { countsInGame } from "../../games/common/effect-text";
import { checkedEffect } from "../../games/common/effects";
import { modifier, MODIFIER_TARGETS } from "../../games/common/items";
import type { FormValues } from "../base/controls";
import { selectOptions } from "../base/field-view";
import { type FormSpec, promptForm } from "../base/form";
import { isKnownSkill, knownSkillNames } from "../known-skills";
import { readyEffects } from "./ready";
import { effectRows } from "./view";

/** The form's values for an effect. Its modifiers are numbered in `rows`. */
function valuesOf({ modifiers, ...effect }: EffectData): Record<string, string | number | string[]> {
  const rows = modifiers.flatMap(({ target, skill, value }, row) => [
    [`target${row}`, target] as const,
    [`skill${row}`, skill] as const,
    [`value${row}`, value] as const,
  ]);
  return { ...effect, rows: range(modifiers.length).map(String), ...Object.fromEntries<string | number>(rows) };
}

/** A number of the form, which its field refuses by its label if it is bad. An empty box is 0. */
function numberIn(values: FormValues, name: string, field: Field<number>, label: string): number {
  const value = values.number(name) ?? 0;
  field.check(value, text(label));
  return value;
}

/** A row of 0 is left out. The modifiers of another game have no row on screen, and are kept. */
function effectIn(values: FormValues): EffectData {
  const name = checkedNonBlank(text("PNP.Sheet.Name"), values.text("name"));
  const modifiers = values.all("rows").flatMap((row) => {
    const target = values.text(`target${row}`);
    const value = numberIn(values, `value${row}`, modifier.fields.value, "PNP.Item.Amount");
    return value ? { target, value, skill: target === "skill" ? values.text(`skill${row}`) : "" } : [];
  });
  const until = values.text("until");
  const number = (key: "damage" | "harm" | "rounds") => numberIn(values, key, effectFields[key], `PNP.Field.${key}`);
  const numbers = { damage: number("damage"), harm: number("harm"), rounds: until === "rounds" ? number("rounds") : 1 };
  return checkedEffect({ name, img: values.text("img"), modifiers, until, ...numbers });
}

function modifierRows(values: FormValues, games: readonly Game[]) {
  const targets = uniq(["actions", ...games.flatMap((game) => MODIFIER_TARGETS[game])]);
  return values.all("rows").flatMap((row) => {
    const target = values.text(`target${row}`);
    if (!games.some((game) => countsInGame(game, { target }))) return [];
    const options = selectOptions(targets, target, (each) => translate(`PNP.Choice.target.${each}`));
    const [isSkill, skill] = [target === "skill", values.text(`skill${row}`)];
    const warning = isSkill && skill.trim() && !isKnownSkill(skill) && text("PNP.Item.UnknownSkill", { skill });
    return { row, options, isSkill, skill, warning, value: values.get(`value${row}`) };
  });
}

const BLANK: EffectData = {
  ...effectData.initial(),
  modifiers: [{ target: "actions", skill: "", value: 0, always: true }],
};

export interface EffectForm<T> extends Pick<FormSpec<T>, "title" | "submitLabel"> {
  games: readonly Game[];
  initial?: Partial<EffectData> | undefined;
  /** For a form that also asks whom the effect is for: those who are ticked at first, and the boxes to draw. */
  who?: { targets: string[]; boxes(values: FormValues): object[] };
  submit(effect: EffectData, values: FormValues): T | undefined | Promise<T | undefined>;
}

/** Asks for an effect: a ready one fills the form in, and anything in it can be typed. */
export async function promptEffectForm<T>(form: EffectForm<T>): Promise<T | undefined> {
  const { title, submitLabel, games, initial, who } = form;
  const [ready, skills] = [await readyEffects(games), knownSkillNames()];
  return promptForm({
    title,
    submitLabel,
    partial: "pnp-effect-form",
    width: 440,
    initial: { ...valuesOf({ ...BLANK, ...initial }), targets: who?.targets },
    context: (values) => ({
      game: games.length === 1 ? games[0] : "",
      ready: effectRows(ready, games).map((row) => ({ ...row, on: row.name === values.text("name") })),
      name: values.text("name"),
      modifiers: modifierRows(values, games),
      skills,
      damages: games.map((game) => {
        const name = game === "pool" ? "damage" : "harm";
        return { name, value: values.get(name), max: MAX_DAMAGE };
      }),
      durations: selectOptions(DURATIONS, values.text("until"), (each) => translate(`PNP.Choice.until.${each}`)),
      rounds: { value: values.get("rounds"), max: MAX_ROUNDS, isUsed: values.text("until") === "rounds" },
      who: who?.boxes(values),
    }),
    actions: (values) => ({
      pick({ dataset: { index } }) {
        for (const [name, value] of Object.entries(valuesOf(ready[Number(index)] ?? BLANK))) values.set(name, value);
      },
      addModifier() {
        const row = String(Math.max(-1, ...values.all("rows").map(Number)) + 1);
        values.set("rows", [...values.all("rows"), row]);
        values.set(`target${row}`, "actions");
        values.set(`value${row}`, 1);
      },
      removeModifier: ({ dataset: { row = "" } }) => values.set("rows", without(values.all("rows"), row)),
    }),
    submit: (values) => form.submit(effectIn(values), values),
  });
}

/** Asks for an effect that something is to carry. With no `game`, it may be for either. */
export function promptEffect(form: {
  title: string | Text;
  game?: Game | undefined;
  initial?: EffectData | undefined;
}) {
  const games = form.game ? [form.game] : GAME_IDS;
  return promptEffectForm({
    ...form,
    games,
    submitLabel: translate("PNP.Effect.Form.Done"),
    submit: (effect) => effect,
  });
}
