import { rulings } from "../../data/settings";
import { translate } from "../../foundry";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { inFightObjections } from "../../games/common/party";
import { loadActions } from "../../games/on-demand";
import { submitFromClick } from "../base/click";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import { showSidebar } from "../sidebar";
import { heroChoice } from "./form-parts";
import { requireSomeone } from "./heroes";

export interface Rest {
  days?: number | undefined;
  care?: boolean | undefined;
  refill?: boolean | undefined;
}

/** G7 */
export async function promptRest(heroes: string[], initial: Rest, options: SubmitOptions) {
  const [{ uis, read }, { restParty }] = await Promise.all([heroChoice(heroes), loadActions()]);
  const restIn = (values: FormValues) => ({ days: values.number("days") ?? 0, care: values.flag("care") });
  return promptForm({
    title: translate("PNP.Party.Rest.Title"),
    submitLabel: translate("PNP.Party.Rest.Submit"),
    partial: "pnp-party-rest-form",
    width: 420,
    initial: { ...initial, days: initial.days ?? rulings().pool.restDays, targets: heroes },
    context(values) {
      const { who, plays } = read(values);
      const typed = { days: values.get("days"), care: values.flag("care"), refill: values.flag("refill") };
      return { ...typed, who, hasPool: plays("pool"), hasCards: plays("cards") };
    },
    preview(values) {
      const { world, ticked } = read(values);
      const results = ticked.map((hero) => ({
        name: hero.name,
        result: inFightObjections(world, hero)[0] ?? uis.get(hero.game)?.party.restPreview(hero, world, restIn(values)),
      }));
      return { results };
    },
    async submit(values) {
      const args = { ...restIn(values), refill: values.flag("refill"), targets: requireSomeone(read(values).uuids) };
      const message = await submitFromClick(restParty, args, options);
      if (message) showSidebar("chat");
      return message;
    },
  });
}
