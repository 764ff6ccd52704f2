import { range } from "es-toolkit";
import { type Fight, text } from "../../engine";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry";
import { rest } from "../../games/pool/actions/healing";
import { setComplications } from "../../games/pool/actions/round";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import { afterRest, daysPerWound } from "../../games/pool/rules/rest";
import { submitFromClick } from "../base/click";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";

/** P19 */
export function promptRest(actor: string): Promise<ChatMessage | undefined> {
  const { restDays } = liveWorld().rulings.pool;
  const argsIn = (values: FormValues) => ({ days: values.number("days") ?? 0, care: values.flag("care") });
  return promptForm({
    title: text("PNP.Pool.Rest.Title", { who: { who: actor } }),
    submitLabel: translate("PNP.Pool.Sheet.Rest"),
    partial: "pnp-pool-rest-form",
    initial: { days: restDays },
    context: (values) => ({
      days: values.get("days"),
      care: values.flag("care"),
      alone: restDays,
      tended: daysPerWound(restDays, true),
    }),
    preview(values) {
      const { value: wounds, rested } = liveWorld().character(actor, "pool").system.wounds;
      return afterRest({ wounds, rested, ...argsIn(values) }, restDays);
    },
    submit: (values) => submitFromClick(rest, { actor, ...argsIn(values) }),
  });
}

/** P6: the complications of the whole fight. */
export function promptComplications(fight: Fight): Promise<ChatMessage | undefined> {
  const current = fight.system.pool.complications;
  let nextRow = Math.max(1, current.length);
  let rows = range(nextRow);
  const rowsIn = (values: FormValues) =>
    rows.map((row) => {
      const name = values.text(`name${row}`);
      const has = (kind: string) => values.all(`kinds${row}`).includes(kind);
      return { row, name, melee: has("melee"), ranged: has("ranged"), movement: has("movement") };
    });
  return promptForm({
    title: translate("PNP.Pool.Form.FightComplications"),
    submitLabel: translate("PNP.Pool.Form.Save"),
    partial: "pnp-pool-complications-form",
    width: 500,
    initial: {
      kinds0: [...ACTION_KINDS],
      ...Object.fromEntries<string | string[]>(
        current.flatMap((each, row) => [
          [`name${row}`, each.name],
          [`kinds${row}`, ACTION_KINDS.filter((kind) => each[kind])],
        ]),
      ),
    },
    context: (values) => ({ rows: rowsIn(values) }),
    actions: (values) => ({
      add() {
        values.set(`kinds${nextRow}`, [...ACTION_KINDS]);
        rows.push(nextRow++);
      },
      remove: ({ dataset }) => (rows = rows.filter((row) => String(row) !== dataset.row)),
    }),
    submit(values) {
      // A new row starts with every kind ticked, so it is dropped unless the user has named it or changed the ticks.
      const list = rowsIn(values).filter((each) => {
        const ticks = ACTION_KINDS.filter((kind) => each[kind]).length;
        return each.name.trim() || (ticks > 0 && (each.row < current.length || ticks < ACTION_KINDS.length));
      });
      return submitFromClick(setComplications, { fight: fight.uuid, list });
    },
  });
}
