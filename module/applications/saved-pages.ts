// Saved maps and saved encounters are journal pages, and are found and saved in the same way.
import { checkedNonBlank, Refusal, text, type TextArg } from "../engine";
import { create, type Data, isA, localize, notify, SYSTEM_ID, translate, writable } from "../foundry";
import { promptForm } from "./base/form";

type PageType = "map" | "encounter";

/** The compendiums of other packages can be huge, and are searched only if they are made for this system. */
const journalPacks = () =>
  game.packs?.filter(({ documentName, metadata: { system, packageType } }) => {
    return documentName === "JournalEntry" && (system === SYSTEM_ID || packageType !== "module");
  }) ?? [];

const hasType = (type: PageType) => (page: JournalEntryPage) => String(page.type) === type;

/** Those of the world, and then those of the compendiums. */
export async function savedPages(type: PageType, packs = journalPacks()): Promise<JournalEntryPage[]> {
  const packed: unknown[][] = await Promise.all(packs.map((pack) => pack.getDocuments()));
  const entries = [...(game.journal?.contents ?? []), ...packed.flat().filter((each) => isA("JournalEntry", each))];
  return entries.flatMap(({ pages }) => pages.filter(hasType(type)));
}

/** A page that has been dropped, or else the first of this type in the entry that has. */
export function pageIn(dropped: unknown, type: PageType): JournalEntryPage | undefined {
  const pages = isA("JournalEntry", dropped) ? dropped.pages.contents : [dropped];
  return pages.filter((page) => page instanceof foundry.documents.JournalEntryPage).find(hasType(type));
}

/** The options of a `select`. A page is also named by its entry or its compendium. */
export function pageOptions(pages: readonly JournalEntryPage[], chosen: string) {
  return pages.map(({ uuid, name, parent, pack }) => {
    const entry = parent?.name === name ? game.packs?.get(pack ?? "")?.title : parent?.name;
    const label = entry ? localize(text("PNP.Saved.In", { name, entry })) : name;
    return { id: uuid, name: label, selected: uuid === chosen };
  });
}

interface SaveSpec {
  type: PageType;
  title: string;
  /** What is saved, and what the GM should know of what is not. `inPack` is whether it goes to a compendium. */
  hint: string;
  warnings?(inPack: boolean): TextArg[];
  /** Whatever it leaves out stays as it is on a page that is saved over. */
  system(inPack: boolean): Promise<Data>;
}

/** Asks where to save: to a new entry in the journal or in an unlocked compendium, or over a page. Gives the page. */
export async function promptSavePage(spec: SaveSpec): Promise<JournalEntryPage | undefined> {
  const { type, title, hint } = spec;
  const packs = journalPacks().filter(({ locked }) => !locked);
  const pages = await savedPages(type, packs);
  const destination = (chosen: string) => {
    const old = pages.find(({ uuid }) => uuid === chosen);
    return { old, pack: old?.pack ?? packs.find(({ collection }) => collection === chosen)?.collection };
  };
  return promptForm({
    title,
    submitLabel: translate("PNP.Saved.Save"),
    partial: "pnp-save-page-form",
    context(values) {
      const chosen = values.text("page");
      const { old, pack } = destination(chosen);
      const isTaken =
        !old && pages.some((page) => page.name === values.text("name").trim() && (page.pack ?? undefined) === pack);
      return {
        packs: packs.map(({ collection, title }) => ({ id: collection, title, selected: collection === chosen })),
        pages: pageOptions(pages, chosen),
        overwrites: Boolean(old),
        name: values.text("name"),
        hint,
        warnings: [...(isTaken ? [text("PNP.Saved.NameTaken")] : []), ...(spec.warnings?.(Boolean(pack)) ?? [])],
      };
    },
    async submit(values) {
      const { old, pack } = destination(values.text("page"));
      const name = old?.name ?? checkedNonBlank(text("PNP.Term.Name"), values.text("name")).trim();
      const compendium = game.packs?.get(pack ?? "");
      if (compendium?.locked) throw new Refusal("PNP.Saved.Locked", { name: compendium.title });
      if (old && !(await foundry.utils.fromUuid(old.uuid))) throw new Refusal("PNP.Saved.Gone", { name });
      const system = await spec.system(Boolean(pack));
      if (old) await writable(old).update({ system });
      const entry = old ? undefined : await create("JournalEntry", { name, pages: [{ name, type, system }] }, { pack });
      const where = compendium?.title ?? "";
      notify("info", localize(text(compendium ? "PNP.Saved.DoneInPack" : "PNP.Saved.Done", { name, where })));
      return old ?? entry?.pages.contents[0];
    },
  });
}
