import { closest } from "../base/controls";

const ROWS = ".pnp-fighter";

/**
 * Spares the rows whose content has not changed, so that an attack redraws two rows of a large fight and not eighty.
 * A row's templates must draw it from its own context alone.
 */
export class KeptRows {
  /** By combatant id: the elements on show, and the contexts that they were drawn from, as JSON. */
  #shown = new Map<string, { element: HTMLElement; json: string | undefined }>();
  #drawing = new Map<string, string>();

  /** A control that the user has changed no longer shows what was drawn, and must be put back if that is refused. */
  watch(root: HTMLElement): void {
    this.#shown.clear();
    root.addEventListener("change", (event) => this.#shown.delete(closest(event, ROWS)?.dataset.combatantId ?? ""));
  }

  /** The contexts to draw, with `{ id, kept: true }` for each row that is on show already. */
  skipUnchanged(rows: { id: string }[]): object[] {
    this.#drawing = new Map();
    return rows.map((row) => {
      const json = JSON.stringify(row);
      // A character who is mentioned gets their name as the row is drawn, so the context does not show a new one.
      if (!json.includes('"who":')) this.#drawing.set(row.id, json);
      const shown = this.#shown.get(row.id);
      return shown?.json === json && shown.element.isConnected ? { id: row.id, kept: true } : row;
    });
  }

  /** Called once what was sifted is on show. */
  remember(root: HTMLElement): void {
    this.#shown = new Map();
    for (const element of root.querySelectorAll<HTMLElement>(ROWS)) {
      const id = element.dataset.combatantId ?? "";
      this.#shown.set(id, { element, json: this.#drawing.get(id) });
    }
  }
}
