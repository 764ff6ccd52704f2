import { range } from "es-toolkit";
import type { WorldReader } from "../../engine";
import type { Offset } from "../../games/cards/attack/args";
import { describeEffects } from "../../games/cards/attack/effects-left";
import { isInFrame } from "../../games/cards/attack/frame";
import type { PricedComplication } from "../../games/cards/attack/pricing";
import { complicationsOf, minimumOf, offsetSources, remainingMix } from "../../games/cards/attack/pricing";
import type { AttackAttempt } from "../../games/cards/attack/profile";
import { allComplications, isBarred } from "../../games/cards/catalog";
import { DIFFICULTIES, MAX_DIFFICULTIES } from "../../games/cards/rules/complications";
import type { FormValues } from "../base/controls";
import { readableHint } from "../rich-text/readable-text";

/** C18, C19: what the picker shows, and the offsets chosen in its menus. A choice that no longer fits is dropped. */
export function picker(world: WorldReader, attempt: AttackAttempt, values: FormValues) {
  const catalog = allComplications(world, attempt.attacker);
  const all = complicationsOf(world, attempt);
  const { frame } = attempt.profile;
  const offsets: Offset[] = [];
  const used = new Set<string>();

  const slotsOf = (priced: PricedComplication) => {
    const sources = offsetSources(world, attempt, all, priced.id);
    return DIFFICULTIES.flatMap((kind) =>
      range(remainingMix(priced)[kind]).map((at) => {
        const name = `offset ${priced.id} ${kind} ${at}`;
        const kept = at < minimumOf(priced, kind, attempt);
        const chosen = sources.find(({ value }) => !kept && value === values.text(name) && !used.has(value));
        if (chosen) offsets.push({ complication: priced.id, kind, by: chosen.by, element: chosen.element });
        if (chosen && chosen.by !== "description") used.add(chosen.value);
        return { name, kind, kept, sources, chosen: chosen?.value };
      }),
    );
  };

  // Every slot is filled before any is shown, so that no menu offers a source that another has used.
  const picked = all
    .map((priced) => ({ priced, slots: slotsOf(priced) }))
    .map(({ priced, slots }) => {
      const { id, name, grade } = priced;
      const { grades = [], hint } = catalog.find((each) => each.id === id) ?? {};
      const mix = remainingMix(priced);
      const sizes = grades.flatMap((each, index) =>
        isInFrame(frame, id, each) ? { index, size: each.size, on: each === grade } : [],
      );
      return {
        id,
        name,
        hint: hint && readableHint(hint),
        effect: grade.effect,
        leaves: describeEffects(priced.effects),
        grades: sizes.length > 1 && sizes,
        kinds: DIFFICULTIES.filter((kind) => mix[kind] < MAX_DIFFICULTIES),
        slots: slots.map((slot) => {
          return { ...slot, sources: slot.sources.filter(({ value }) => value === slot.chosen || !used.has(value)) };
        }),
      };
    });
  const offered = catalog
    .map(({ id, name, hint, grades }) => {
      const grade = grades.findIndex((each) => isInFrame(frame, id, each));
      return { id, name, hint: readableHint(hint), grade, on: all.some((each) => each.id === id) };
    })
    .filter(({ id, grade, on }) => on || (grade >= 0 && !isBarred(id, world)));
  return { offered, picked, offsets };
}
