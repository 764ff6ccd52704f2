import { uniqBy } from "es-toolkit";
import { type Game, normalizeTyped, type Text, valueAt, type WorldReader } from "../../engine";
import { localize, translate } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { MAX_DAMAGE } from "../../games/common/effect-fields";
import { checkedDamage } from "../../games/common/hazards";
import type { FormValues } from "../base/controls";
import { type FormSpec, promptForm } from "../base/form";
import type { HazardUI } from "../game-ui";
import { loadGameUI } from "../games";
import { candidates, fightFor, whoBoxes } from "./selection";

export interface HazardData {
  name: string;
  damage: number;
  /** As the game's hazard action takes it. */
  save?: object | undefined;
}

interface HazardForm<T> extends Pick<FormSpec<T>, "title" | "submitLabel"> {
  game: Game;
  initial?: Partial<HazardData> | undefined;
  /** Those who are ticked at first. Without it, the form does not ask whom the hazard is for. */
  targets?: string[];
  submit(hazard: HazardData, targets: string[]): T | undefined | Promise<T | undefined>;
}

const USUAL_DAMAGE = { pool: 4, cards: 2 };

function areasFor(ui: HazardUI, world: WorldReader, given: string[]) {
  const fight = fightFor(world, given);
  return (fight && ui.areas?.(world, fight)) ?? [];
}

export async function promptHazardForm<T>(form: HazardForm<T>): Promise<T | undefined> {
  const { title, submitLabel, game, initial = {}, targets } = form;
  const ui = (await loadGameUI(game)).hazards;
  const first = initial.save ? [await ui.saveChoice(initial.save)] : [];
  const saves = uniqBy([...first, ...(await ui.saves())], ({ name }) => localize(name).toLowerCase());
  const saveIn = (values: FormValues) => (values.text("save") ? saves[Number(values.text("save"))]?.save : undefined);

  function hazardIn(values: FormValues): HazardData {
    const save = saveIn(values);
    return {
      name: normalizeTyped(values.text("name")),
      damage: checkedDamage(game, values.number("damage")),
      save: save && { ...save, [ui.saveNumber]: values.number("saveNumber") },
    };
  }

  function who(values: FormValues, given: string[]) {
    const world = liveWorld();
    return { who: whoBoxes(candidates(world, [game], given), values), areas: areasFor(ui, world, given) };
  }

  const givenNumber = valueAt(initial.save, ui.saveNumber);
  return promptForm({
    title,
    submitLabel,
    partial: "pnp-hazard-form",
    width: 400,
    initial: {
      name: initial.name,
      damage: initial.damage ?? USUAL_DAMAGE[game],
      save: initial.save ? "0" : "",
      saveNumber: typeof givenNumber === "number" ? givenNumber : Number(ui.saveNumber === "difficulty"),
      targets,
    },
    context: (values) => ({
      game,
      name: values.text("name"),
      damage: values.get("damage"),
      max: MAX_DAMAGE,
      saves: saves.map(({ name }, index) => ({ index, name, on: values.text("save") === String(index) })),
      saveNumber: saveIn(values) && { name: ui.saveNumber, value: values.get("saveNumber") },
      ...(targets && who(values, targets)),
    }),
    preview(values) {
      const [world, { damage, save }] = [liveWorld(), hazardIn(values)];
      const struck = world.preferences.showOdds
        ? values.all("targets").flatMap((uuid) => world.find(uuid, game) ?? [])
        : [];
      return { odds: struck.map((target) => ui.odds(world, target, damage, save)) };
    },
    actions: (values) => ({
      pickArea: ({ dataset }) =>
        values.set("targets", areasFor(ui, liveWorld(), targets ?? [])[Number(dataset.index)]?.actors ?? []),
    }),
    submit: (values) => form.submit(hazardIn(values), values.all("targets")),
  });
}

/** Asks for a hazard that something is to carry. */
export function promptHazardData(form: {
  title: string | Text;
  game: Game;
  initial?: Partial<HazardData> | undefined;
}) {
  return promptHazardForm({ ...form, submitLabel: translate("PNP.Effect.Form.Done"), submit: (hazard) => hazard });
}
