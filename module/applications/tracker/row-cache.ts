import { closest } from "../base/controls";

const ROWS = ".pnp-fighters > li";

/**
 * Skips the rows whose content has not changed, so that an attack redraws two rows of a large fight and not eighty.
 * A row's templates must draw it from its own context alone.
 */
export class RowCache {
  /** By the id in a row's context: the elements on screen, and the contexts that they were drawn from, as JSON. */
  #shown = new Map<string, { element: HTMLElement; json: string | undefined }>();
  #drawing = new Map<string, string>();

  /** The start of each row's element id, which ends in the id of its context. */
  #prefix = "";

  /** A row is redrawn after the user changes one of its controls, so that a refused change is reverted. */
  watch(root: HTMLElement, appId: string): void {
    this.#shown.clear();
    this.#prefix = `${appId}-`;
    root.addEventListener("change", (event) => this.#shown.delete(this.#idOf(closest(event, ROWS))));
  }

  #idOf(row: HTMLElement | null): string {
    return row?.id.slice(this.#prefix.length) ?? "";
  }

  /** The sides to draw, with `{ id, unchanged: true }` for each row that can stay. */
  skipUnchanged(sides: { rows: { id: string }[] }[]): object[] {
    this.#drawing = new Map();
    return sides.map((side) => ({ ...side, rows: side.rows.map((row) => this.#unlessUnchanged(row)) }));
  }

  #unlessUnchanged(row: { id: string }): object {
    const json = JSON.stringify(row);
    // A mentioned character's name is looked up by the template, so the context would not reveal a rename.
    if (!json.includes('"who":')) this.#drawing.set(row.id, json);
    const shown = this.#shown.get(row.id);
    return shown?.json === json && shown.element.isConnected ? { id: row.id, unchanged: true } : row;
  }

  /** Called once the rows from `skipUnchanged` are rendered. */
  remember(root: HTMLElement): void {
    this.#shown = new Map();
    for (const element of root.querySelectorAll<HTMLElement>(ROWS)) {
      const id = this.#idOf(element);
      this.#shown.set(id, { element, json: this.#drawing.get(id) });
    }
  }
}
