import { clamp } from "es-toolkit";
import { confirm } from "../../../documents/confirm";
import { showingRefusals } from "../../../documents/refusals";
import { type Card, COLUMNS, Refusal, text } from "../../../engine";
import { currentUser, localize, openWindow, template, translate } from "../../../foundry";
import { standardDeck } from "../../../games/cards/rules/deck";
import type { Face } from "../../../games/cards/rules/deck-edit";
import {
  addCards,
  BLANK_FACE,
  changeCard,
  copyCard,
  removeCard,
  restoreCard,
} from "../../../games/cards/rules/deck-edit";
import { announce } from "../../base/announce";
import { closest, closestData, valueOf } from "../../base/controls";
import { type Handlers, SystemWindow } from "../../base/windows";
import { browse, PAGE_SIZE, type Pile, PILES, stepFor } from "./browse";
import { deckOf, editCards, type Holder, isActor, mayEdit, maySee, newId, replaceDeck } from "./holder";
import { printDeck } from "./print";
import { exportDeck, importDeck, maySaveItems, saveAsItem } from "./transfer";
import { columnsView, faceViewer, ladderView, spreadView } from "./views";

const TEXT_FIELDS = ["name", "text", "image"] as const;
const CHOSEN = ".pnp-deck-pick[aria-pressed=true]";
const NAME_BOX = "[data-part=name]";

/** Each control says which card it belongs to, since another may be chosen before its change is saved. */
const cardOf = (control: HTMLElement): string => closestData(control, "card");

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

  constructor(private readonly holder: Holder) {
    super();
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

  #browse() {
    return browse(deckOf(this.holder), { pile: this.#pile, search: this.#search, chosen: this.#chosen });
  }

  protected override renderHooks(): string[] {
    return ["updateSetting", "createSetting", "updateCompendium"];
  }

  protected override context(): object {
    if (!maySee(this.holder)) return { hidden: true };
    const { piles, found, card, first, page } = this.#browse();
    const view = faceViewer();
    const spent = new Set(piles.spent);
    const ladder = ladderView();
    const results = (of: Card) =>
      columnsView().map((each) => {
        return { ...each, options: ladder.map((step) => ({ ...step, selected: step.result === of[each.column] })) };
      });
    const deleted = this.#deleted.at(-1)?.card;
    return {
      editable: mayEdit(this.holder),
      maySave: maySaveItems(),
      search: this.#search,
      problem: this.#problem,
      piles: (isActor(this.holder) ? PILES : PILES.slice(0, 1)).map((id) => {
        return { id, label: translate(`PNP.Deck.Pile.${id}`), count: piles[id].length, active: id === this.#pile };
      }),
      mayBrowse: currentUser().can("FILES_BROWSE"),
      spread: spreadView(piles[this.#pile]),
      cards: page.map((each) => ({ id: each.id, face: view(each), spent: spent.has(each), chosen: each === card })),
      paging: found.length > PAGE_SIZE && { from: first + 1, to: first + page.length, count: found.length },
      chosen: card && { ...card, face: view(card), results: results(card) },
      deleted: deleted && { name: deleted.name },
    };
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
      copy: (button) => this.#insert(newId(), (cards, id) => copyCard(cards, cardOf(button), () => id)),
      remove: (button) => this.#remove(cardOf(button)),
      restore: () => this.#restore(),
      change: (control) => {
        const part = [...TEXT_FIELDS, ...COLUMNS].find((each) => each === control.dataset.part);
        return part && this.#change(cardOf(control), { [part]: valueOf(control) });
      },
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
      export: () => exportDeck(holder),
      print: () => printDeck(holder.name, deckOf(holder).cards, this.element),
      save: () => saveAsItem(holder),
    };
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

  #change(id: string, change: Partial<Face>): Promise<void> {
    return editCards(this.holder, (cards) => changeCard(cards, id, change));
  }

  async #remove(id: string): Promise<void> {
    const { found, at, piles } = this.#browse();
    const card = piles.all.find((each) => each.id === id);
    await editCards(this.holder, (cards) => removeCard(cards, id));
    if (card) this.#deleted.push({ card, at: piles.all.indexOf(card) });
    announce(translate("PNP.Deck.Deleted"));
    const neighbor = found[at + 1] ?? found[at - 1];
    await this.#choose(neighbor?.id, neighbor ? CHOSEN : "[data-click=restore]");
  }

  async #restore(): Promise<void> {
    const last = this.#deleted.at(-1);
    if (!last) return;
    await this.#insert(last.card.id, (cards) => restoreCard(cards, last.card, last.at), CHOSEN);
    this.#deleted = this.#deleted.filter((each) => each !== last);
    await this.render();
  }

  async #pickImage(id: string): Promise<void> {
    const current = deckOf(this.holder).cards.find((card) => card.id === id)?.image ?? "";
    const callback = (image: string) => void showingRefusals(() => this.#change(id, { image }));
    await new foundry.applications.apps.FilePicker.implementation({ type: "image", current, callback }).browse();
  }

  async #import(): Promise<void> {
    const input = this.element.querySelector<HTMLInputElement>("[type=file]");
    const file = input?.files?.[0];
    if (!input || !file) return;
    // Otherwise picking the same file again after fixing it would fire no change event.
    input.value = "";
    this.#problem = "";
    try {
      await importDeck(this.holder, file);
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
