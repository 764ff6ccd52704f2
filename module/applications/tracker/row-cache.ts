import { closest } from "../base/controls";

const ROWS = ".pnp-fighter";

/**
 * Skips the rows whose content has not changed, so that an attack redraws two rows of a large fight and not eighty.
 * A row's templates must draw it from its own context alone.
 */
export class RowCache {
  /** By combatant id: the elements on screen, and the contexts that they were drawn from, as JSON. */
  #shown = new Map<string, { element: HTMLElement; json: string | undefined }>();
  #drawing = new Map<string, string>();

  /** A row is redrawn after the user changes one of its controls, so that a refused change is reverted. */
  watch(root: HTMLElement): void {
    this.#shown.clear();
    root.addEventListener("change", (event) => this.#shown.delete(closest(event, ROWS)?.dataset.combatantId ?? ""));
  }

  /** The contexts to draw, with `{ id, unchanged: true }` for each row that can stay. */
  skipUnchanged(rows: { id: string }[]): object[] {
    this.#drawing = new Map();
    return rows.map((row) => {
      const json = JSON.stringify(row);
      // A mentioned character's name is looked up by the template, so the context would not reveal a rename.
      if (!json.includes('"who":')) this.#drawing.set(row.id, json);
      const shown = this.#shown.get(row.id);
      return shown?.json === json && shown.element.isConnected ? { id: row.id, unchanged: true } : row;
    });
  }

  /** Called once the rows from `skipUnchanged` are rendered. */
  remember(root: HTMLElement): void {
    this.#shown = new Map();
    for (const element of root.querySelectorAll<HTMLElement>(ROWS)) {
      const id = element.dataset.combatantId ?? "";
      this.#shown.set(id, { element, json: this.#drawing.get(id) });
    }
  }
}
