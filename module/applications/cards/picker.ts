import { text, type TextArg, type WorldReader } from "../../engine";
import type { Offset } from "../../games/cards/attack/args";
import type { AttackAttempt, Priced } from "../../games/cards/attack/pricing";
import { complicationsOf, hasMookAllowance, leastOf, mixLeft } from "../../games/cards/attack/pricing";
import { allComplications, elementsOf, isBarred } from "../../games/cards/catalog";
import { DIFFICULTIES, MAX_DIFFICULTIES } from "../../games/cards/rules/complications";
import type { FormValues } from "../base/controls";

interface Source extends Pick<Offset, "by" | "element"> {
  value: string;
  label: TextArg;
}

/** C19: all that could offset a difficulty of one complication. */
function sourcesFor(world: WorldReader, attempt: AttackAttempt, all: Priced[], { id }: Priced): Source[] {
  const plain = (by: "mook" | "description"): Source => ({ by, value: by, label: text(`PNP.Cards.Offset.${by}`) });
  return [
    ...elementsOf(attempt.attacker, world)
      .filter(({ fits }) => fits.includes(id))
      .map(({ id, name }): Source => ({ by: "style", element: id, value: id, label: name })),
    ...(hasMookAllowance(attempt, all) ? [plain("mook")] : []),
    plain("description"),
  ];
}

/** C18, C19: what the picker shows, and the offsets that its menus come to. A choice that no longer fits drops out. */
export function picker(world: WorldReader, attempt: AttackAttempt, values: FormValues) {
  const catalog = allComplications(world, attempt.attacker);
  const all = complicationsOf(world, attempt);
  const offsets: Offset[] = [];
  const used = new Set<string>();

  const slotsOf = (priced: Priced) => {
    const sources = sourcesFor(world, attempt, all, priced);
    return DIFFICULTIES.flatMap((kind) =>
      Array.from({ length: mixLeft(priced)[kind] }, (_, at) => {
        const name = `offset ${priced.id} ${kind} ${at}`;
        const kept = at < leastOf(priced, kind, attempt);
        const chosen = sources.find(({ value }) => !kept && value === values.text(name) && !used.has(value));
        if (chosen) offsets.push({ complication: priced.id, kind, by: chosen.by, element: chosen.element });
        if (chosen && chosen.by !== "description") used.add(chosen.value);
        return { name, kind, kept, sources, chosen: chosen?.value };
      }),
    );
  };

  const picked = all
    .map((priced) => ({ priced, slots: slotsOf(priced) }))
    .map(({ priced, slots }) => {
      const { id, name, grade } = priced;
      const { grades = [], hint } = catalog.find((each) => each.id === id) ?? {};
      const mix = mixLeft(priced);
      return {
        id,
        name,
        hint,
        effect: grade.effect,
        grades: grades.length > 1 && grades.map((each, index) => ({ index, size: each.size, on: each === grade })),
        kinds: DIFFICULTIES.filter((kind) => mix[kind] < MAX_DIFFICULTIES),
        slots: slots.map((slot) => {
          return { ...slot, sources: slot.sources.filter(({ value }) => value === slot.chosen || !used.has(value)) };
        }),
      };
    });
  const offered = catalog
    .map(({ id, name, hint }) => ({ id, name, hint, on: all.some((each) => each.id === id) }))
    .filter(({ id, on }) => on || !isBarred(id, world));
  return { offered, picked, offsets };
}
