// What the tracker's buttons and drops do.
import { sumBy } from "es-toolkit";
import { Refusal, valueAt } from "../../engine";
import { actorAt, currentUser, isA, translate } from "../../foundry";
import { gameOfCombat } from "../../foundry/live/world";
import { requireGM } from "../../referee/permissions";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import { readableText } from "../rich-text/readable-text";
import { pageIn, pageOptions, savedPages } from "../saved-pages";
import { promptAdd, usualArea } from "./add-form";
import { addToFight, currentScene } from "./add-to-fight";
import { deploy, placing } from "./deploy";
import { partyOutside } from "./party";
import { requireSaved } from "./saved";

export { promptAdd } from "./add-form";
export { promptSave } from "./save";

export async function addParty(combat: Combat): Promise<Combatant[]> {
  const [played, area] = [gameOfCombat(combat), usualArea(combat, true)];
  const party = played ? partyOutside(combat, played) : [];
  return addToFight(
    combat,
    party.map((actor) => ({ actor, area })),
  );
}

async function openPage({ parent, id }: JournalEntryPage): Promise<void> {
  const sheet: unknown = parent?.sheet;
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true, ...{ pageId: id } });
}

/** Lists the saved encounters of the world and of the compendiums. */
export async function promptDeploy(): Promise<Combat | undefined> {
  requireGM(currentUser());
  const pages = await savedPages("encounter");
  const pageOf = (values: FormValues) => {
    const page = pages.find(({ uuid }) => uuid === values.text("page")) ?? pages[0];
    if (!page) throw new Refusal("PNP.Encounter.NoneSaved");
    return page;
  };
  return promptForm({
    title: translate("PNP.Encounter.Saved"),
    submitLabel: translate("PNP.Encounter.Deploy"),
    partial: "pnp-deploy-form",
    initial: { tokens: placing.tokens },
    context(values) {
      const page = pageOf(values);
      const { game, cast, notes } = requireSaved(page);
      const groups = Object.entries(Object.groupBy(pages, (each) => requireSaved(each).game));
      const rows = Object.entries(Object.groupBy(cast, ({ actor }) => actor));
      return {
        game,
        notes: readableText(notes, true),
        scene: currentScene()?.name,
        tokens: values.flag("tokens"),
        groups: groups.map(([id, ofGame]) => ({ id, options: pageOptions(ofGame, page.uuid) })),
        cast: rows.map(([uuid, same = []]) => ({
          name: (actorAt(uuid) ?? same[0])?.name,
          count: sumBy(same, ({ copies }) => copies),
        })),
      };
    },
    actions: (values) => ({ open: () => openPage(pageOf(values)) }),
    submit(values) {
      placing.tokens = values.flag("tokens");
      return deploy(pageOf(values));
    },
  });
}

/** An actor joins the fight, and a saved encounter is deployed. */
export async function dropOnTracker(combat: Combat | undefined, data: unknown): Promise<unknown> {
  const uuid = valueAt(data, "uuid");
  if (!currentUser().isGM || typeof uuid !== "string") return undefined;
  const dropped: unknown = await foundry.utils.fromUuid(uuid);
  if (isA("Actor", dropped)) return promptAdd(combat, dropped);
  const page = pageIn(dropped, "encounter");
  if (!page) throw new Refusal("PNP.Encounter.DropWhat");
  return deploy(page);
}
