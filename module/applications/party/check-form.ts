import { pick, uniqBy } from "es-toolkit";
import { type Game, parse } from "../../engine";
import { localize, translate } from "../../foundry";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { type AskedRoll, askedRoll } from "../../games/common/asked-roll";
import { groupChance, neededOf } from "../../games/common/group-result";
import { loadActions } from "../../games/on-demand";
import { submitFromClick } from "../base/click";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import type { HazardUI } from "../game-ui";
import { showSidebar } from "../sidebar";
import { heroChoice } from "./form-parts";
import { requireSomeone } from "./heroes";

export type Check = AskedRoll & { name?: string | undefined };

const TRAIT_KEYS = { pool: ["skill", "attribute"], cards: ["column"] } as const;

/** A check can ask for whatever a hazard's save can. What a macro has asked for comes first. */
async function traitChoices(game: Game, hazards: HazardUI, initial: Check) {
  const given = pick(initial, TRAIT_KEYS[game]);
  const first = Object.values(given).some(Boolean) ? [await hazards.saveChoice(given)] : [];
  const traits = uniqBy([...first, ...(await hazards.saves())], ({ name }) => localize(name).toLowerCase());
  return { game, traits, number: hazards.saveNumber };
}

/** G6 */
export async function promptCheck(heroes: string[], initial: Check, options: SubmitOptions) {
  const [{ uis, read }, { groupCheck }] = await Promise.all([heroChoice(heroes), loadActions()]);
  const choices = await Promise.all([...uis].map(([game, { hazards }]) => traitChoices(game, hazards, initial)));
  const choicesIn = (values: FormValues) => choices.filter(({ game }) => read(values).plays(game));

  function askedIn(values: FormValues): AskedRoll {
    const parts = choicesIn(values).map(({ game, traits, number }) => ({
      ...traits[values.number(game) ?? 0]?.save,
      [number]: values.number(number),
    }));
    return parse(askedRoll, Object.assign({}, ...parts));
  }

  return promptForm({
    title: translate("PNP.Check.Title"),
    submitLabel: translate("PNP.Check.Form.Submit"),
    partial: "pnp-check-form",
    width: 440,
    initial: {
      name: initial.name,
      difficulty: Number(initial.difficulty ?? 1),
      bumps: Number(initial.bumps ?? 0),
      targets: heroes,
    },
    context: (values) => ({
      name: values.text("name"),
      who: read(values).who,
      games: choicesIn(values).map(({ game, traits, number }) => ({
        game,
        traits: traits.map(({ name }, index) => ({ index, name, on: index === (values.number(game) ?? 0) })),
        number: { name: number, value: values.get(number) },
      })),
    }),
    preview(values) {
      const [{ world, ticked }, asked] = [read(values), askedIn(values)];
      const odds = ticked.map((hero) => ({
        label: hero.name,
        chance: uis.get(hero.game)?.party.checkOdds(hero, world, asked) ?? 0,
      }));
      const chances = world.preferences.showOdds && { odds, group: groupChance(odds.map(({ chance }) => chance)) };
      return { size: ticked.length, needed: neededOf(ticked.length), ...chances };
    },
    async submit(values) {
      const args = { ...askedIn(values), name: values.text("name"), heroes: requireSomeone(read(values).uuids) };
      const message = await submitFromClick(groupCheck, args, options);
      if (message) showSidebar("chat");
      return message;
    },
  });
}
