import { LiveApplicationMixin, type Parts } from "./base/windows";

const Core = foundry.applications.sheets.journal.JournalEntryPageHandlebarsSheet;
// The types leave out the parts that every page sheet is edited with.
const { header, footer } = (Core as unknown as { EDIT_PARTS: Parts }).EDIT_PARTS;

/** The base of a sheet for one of our journal pages. Editing the page shows the same content, under its name. */
export function pageSheetWith(template: string) {
  const content = { template };
  return class PageSheet extends LiveApplicationMixin<{ readonly document: JournalEntryPage }>(Core) {
    static VIEW_PARTS: Parts = { content };
    static EDIT_PARTS = { header, content, footer };

    /** A read-only journal, such as one in a locked compendium, disables the controls of a page after it has been drawn. */
    protected override onOpen(): void {
      const { element } = this;
      const enable = () =>
        element
          .querySelectorAll("[data-harmless], prose-mirror .toggle")
          .forEach((each) => each.removeAttribute("disabled"));
      new MutationObserver(enable).observe(element, { subtree: true, attributeFilter: ["disabled"] });
    }
  };
}
