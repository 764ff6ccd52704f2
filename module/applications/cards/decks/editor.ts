import { clamp } from "es-toolkit";
import { confirm } from "../../../documents/confirm";
import { showingRefusals } from "../../../documents/refusals";
import { type Card, checkedChoice, COLUMNS, Refusal, text } from "../../../engine";
import { localize, openWindow, template, translate } from "../../../foundry";
import { TEXT_FIELDS, type TextField } from "../../../games/cards/rules/card-text";
import { standardDeck } from "../../../games/cards/rules/deck";
import { addCards, BLANK_FACE, changeCard, copyCard } from "../../../games/cards/rules/deck-edit";
import { removeCard, requireCard, restoreCard } from "../../../games/cards/rules/deck-edit";
import { announce } from "../../base/announce";
import { closest, closestData, valueOf } from "../../base/controls";
import { editsDone } from "../../base/edit";
import { singleClick } from "../../base/single-click";
import { type Handlers, SystemWindow } from "../../base/windows";
import { browse, type Filter, PAGE_SIZE, type Pile, PILES, stepFor } from "./browse";
import { ColumnShifter } from "./columns";
import { editorView } from "./editor-view";
import { giveDeck } from "./give";
import { deckOf, editCards, type Holder, mayEdit, maySee, newId, replaceDeck } from "./holder";
import { knownDeckOf } from "./known";
import { printDeck } from "./print";
import { exportDeck, saveAsItem } from "./transfer";
import { UnsavedText } from "./typing";

const CHOSEN = ".pnp-deck-pick[aria-pressed=true]";
const NAME_BOX = "[data-part=name]";

/** Each control says which card it belongs to, since another may be chosen before its change is saved. */
const cardOf = (control: HTMLElement): string => closestData(control, "card");

const columnOf = (control: HTMLElement) => checkedChoice("column", closestData(control, "column"), COLUMNS);

const editors = new WeakMap<Holder, DeckEditor>();

export async function openEditor(holder: Holder, pile?: string): Promise<void> {
  if (!maySee(holder)) throw new Refusal("PNP.Deck.Hidden");
  const editor = editors.get(holder) ?? new DeckEditor(holder);
  editors.set(holder, editor);
  await editor.open(PILES.find((each) => each === pile) ?? "all");
}

class DeckEditor extends SystemWindow {
  static override DEFAULT_OPTIONS: object = { position: { width: 940, height: 740 }, window: { resizable: true } };
  static override PARTS = { editor: { template: template("decks/editor") } };

  #pile: Pile = "all";
  #search = "";
  #chosen = "";
  #deleted: { card: Card; at: number }[] = [];
  /** Why a file was refused. It stays in view while the user fixes the file. */
  #problem = "";
  readonly #unsaved: UnsavedText;
  readonly #columns: ColumnShifter;

  constructor(private readonly holder: Holder) {
    super();
    this.#unsaved = new UnsavedText(holder);
    this.#columns = new ColumnShifter(holder);
  }

  override get title(): string {
    return localize(text("PNP.Deck.Title", { name: this.holder.name }));
  }

  async open(pile: Pile): Promise<void> {
    this.#pile = pile;
    this.#chosen = "";
    await openWindow(this);
    this.#focus(CHOSEN);
  }

  #filter(): Filter {
    return { pile: this.#pile, search: this.#search, chosen: this.#chosen };
  }

  #browse() {
    return browse(knownDeckOf(this.holder), this.#filter());
  }

  protected override renderHooks(): string[] {
    return ["updateSetting", "createSetting", "updateCompendium"];
  }

  protected override context(): object {
    if (!maySee(this.holder)) return { hidden: true };
    const deleted = this.#deleted.at(-1)?.card;
    const view = editorView(this.holder, this.#filter(), this.#unsaved, this.#columns);
    return { ...view, problem: this.#problem, deleted: deleted && { name: deleted.name } };
  }

  protected override actions(): Handlers {
    const { holder } = this;
    return {
      choose: (button, event) => {
        // A click made with Enter or Space has a `detail` of 0. It moves the focus on to the card's fields.
        const byKey = "detail" in event && event.detail === 0;
        return this.#choose(cardOf(button), byKey && mayEdit(holder) ? NAME_BOX : CHOSEN);
      },
      showPile: ({ dataset }) => {
        this.#pile = PILES.find((each) => each === dataset.pile) ?? "all";
        this.#chosen = "";
        return this.render();
      },
      turnPage: ({ dataset }) => {
        const { found, first } = this.#browse();
        return this.#choose(found[first + Number(dataset.step) * PAGE_SIZE]?.id, CHOSEN);
      },
      add: () => this.#insert(newId(), (cards, id) => addCards(cards, [BLANK_FACE], () => id)),
      copy: (button) => {
        const original = cardOf(button);
        return this.#onceSaved(() => this.#insert(newId(), (cards, id) => copyCard(cards, original, () => id)));
      },
      remove: singleClick((button) => this.#remove(cardOf(button))),
      restore: () => this.#restore(),
      // It is not awaited, so that each of several quick clicks counts.
      shiftColumn: (button) =>
        void showingRefusals(() => this.#columns.shift(columnOf(button), Number(button.dataset.step))),
      putColumnBack: async (button) => {
        const column = columnOf(button);
        await this.#columns.putBack(column);
        await this.#choose(undefined, `[data-column=${column}] [data-step]`);
      },
      change: (control) => this.#change(control),
      illustrate: (button) => this.#pickImage(cardOf(button)),
      standard: async () => {
        if (await confirm("PNP.Deck.Replace", text("PNP.Deck.StandardQuestion", { name: holder.name })))
          await replaceDeck(holder, standardDeck());
      },
      pickFile: () => this.element.querySelector<HTMLElement>("[type=file]")?.click(),
      import: () => this.#import(),
      dismiss: () => {
        this.#problem = "";
        return this.#choose(this.#chosen, "[data-click=pickFile]");
      },
      export: () => this.#onceSaved(() => exportDeck(holder)),
      print: () => this.#onceSaved(() => printDeck(holder.name, deckOf(holder).cards, this.element)),
      give: () => this.#onceSaved(() => giveDeck(holder)),
      save: () => this.#onceSaved(() => saveAsItem(holder)),
    };
  }

  /** For a button that uses the cards. It waits until what was typed is stored, and stops at text that was refused. */
  async #onceSaved(work: () => Promise<void>): Promise<void> {
    await editsDone(this.holder);
    const refused = this.#unsaved.firstRefused();
    if (!refused) return work();
    await this.#choose(refused.id, `[data-part=${refused.field}]`);
    throw new Refusal("PNP.Deck.Unsaved");
  }

  #focus(selector: string): void {
    if (this.rendered) this.element.querySelector<HTMLElement>(selector)?.focus();
  }

  async #choose(id: string | undefined, focus: string): Promise<void> {
    this.#chosen = id ?? this.#chosen;
    await this.render();
    this.#focus(focus);
  }

  /** Makes an edit that adds the card `id`, and clears the filters to show that card. */
  async #insert(id: string, edit: (cards: Card[], id: string) => Card[], focus = NAME_BOX): Promise<void> {
    await editCards(this.holder, (cards) => edit(cards, id));
    this.#pile = "all";
    this.#search = "";
    await this.#choose(id, focus);
    if (this.rendered) this.element.querySelector(CHOSEN)?.scrollIntoView({ block: "nearest" });
  }

  #change(control: HTMLElement): Promise<void> | undefined {
    const [id, value] = [cardOf(control), valueOf(control)];
    const field = TEXT_FIELDS.find((each) => each === control.dataset.part);
    if (field) return this.#saveText(id, field, String(value));
    const column = COLUMNS.find((each) => each === control.dataset.part);
    return column && editCards(this.holder, (cards) => changeCard(cards, id, { [column]: value }));
  }

  async #saveText(id: string, field: TextField, words: string): Promise<void> {
    try {
      await this.#unsaved.save(id, field, words);
    } finally {
      // A refusal changes no document, so nothing else would show it, or take it away again.
      void this.render();
    }
  }

  async #remove(id: string): Promise<void> {
    const { found, at } = this.#browse();
    await editCards(this.holder, (cards) => {
      // The card is taken as it is now, after any edit that was still on its way when Delete was pressed.
      const [card, rest] = [requireCard(cards, id), removeCard(cards, id)];
      this.#deleted.push({ card, at: cards.indexOf(card) });
      return rest;
    });
    announce(translate("PNP.Deck.Deleted"));
    const neighbor = found[at + 1] ?? found[at - 1];
    await this.#choose(neighbor?.id, neighbor ? CHOSEN : "[data-click=restore]");
  }

  async #restore(): Promise<void> {
    await editsDone(this.holder);
    const last = this.#deleted.at(-1);
    if (!last) return;
    await this.#insert(last.card.id, (cards) => restoreCard(cards, last.card, last.at), CHOSEN);
    this.#deleted = this.#deleted.filter((each) => each !== last);
    await this.render();
  }

  async #pickImage(id: string): Promise<void> {
    await editsDone(this.holder);
    const current = requireCard(deckOf(this.holder).cards, id).image;
    const callback = (image: string) => void showingRefusals(() => this.#saveText(id, "image", image));
    await new foundry.applications.apps.FilePicker.implementation({ type: "image", current, callback }).browse();
  }

  async #import(): Promise<void> {
    const input = this.element.querySelector<HTMLInputElement>("[type=file]");
    const file = input?.files?.[0];
    if (!input || !file) return;
    // Otherwise picking the same file again after fixing it would fire no change event.
    input.value = "";
    this.#problem = "";
    void this.render();
    try {
      await (await import("./import-file")).importFile(this.holder, file);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#problem = localize(text("PNP.Deck.Import.Refused", { file: file.name, cause: error.text }));
    }
    await this.render();
  }

  #onKey(event: KeyboardEvent): void {
    const button = closest(event, ".pnp-deck-pick");
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = stepFor(event.key, button);
    if (step === undefined && event.key !== "Delete") return;
    event.preventDefault();
    // Foundry would also move or delete the selected tokens.
    event.stopPropagation();
    const { found, at } = this.#browse();
    if (step !== undefined) void this.#choose(found[clamp(at + step, 0, found.length - 1)]?.id, CHOSEN);
    else if (!event.repeat) void showingRefusals(() => this.#remove(cardOf(button)));
  }

  /** Foundry redraws a document's `apps` when it changes, and closes them when it is deleted. */
  protected override onOpen(): void {
    Object.assign(this.holder.apps, { [this.id]: this });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    // A box saves when it loses the focus, and on a touch screen a button may not take the focus from it.
    const saveTyping = (event: Event) =>
      closest(event, "button") && this.element.querySelector<HTMLElement>("[data-part]:focus")?.blur();
    this.element.addEventListener("click", saveTyping, { capture: true });
    this.element.addEventListener("focusin", (event) => {
      // With no card chosen, the first is shown. Using its fields chooses it.
      const control = closest(event, "[data-part]");
      if (control) this.#chosen ||= cardOf(control);
    });
    this.element.addEventListener("input", (event) => {
      const box = closest(event, "[type=search]");
      if (!box) return;
      this.#search = String(valueOf(box));
      this.#chosen = "";
      void this.render();
    });
  }

  protected override onClosed(): void {
    Reflect.deleteProperty(this.holder.apps, this.id);
    editors.delete(this.holder);
  }
}
