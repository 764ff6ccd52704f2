/** The row that the fight waits for, or else the one whose turn it is. */
function currentRow(board: HTMLElement): HTMLElement | null {
  return board.querySelector(".pnp-fighter:has(.pnp-wait button)") ?? board.querySelector(".pnp-fighter.active");
}

/** Scrolls a board to its current row whenever that changes, and otherwise leaves it where the user has it. */
export class RowScroller {
  #scrolledTo = "";
  #step: HTMLElement | null = null;

  /** On another tab a board has no size, and cannot scroll until it is shown. */
  readonly #resizes = new ResizeObserver(() => this.reveal());
  #board: HTMLElement | null = null;

  watch(board: HTMLElement | null): void {
    this.#resizes.disconnect();
    this.#board = board;
    this.#scrolledTo = "";
    if (board) this.#resizes.observe(board);
  }

  /** A list of steps, such as a clash's order of landing, scrolls so that the step before its current one is on top. */
  #revealStep(board: HTMLElement): void {
    const step = board.querySelector<HTMLElement>("[aria-current=step]");
    if (step === this.#step || !board.clientHeight) return;
    this.#step = step;
    const before = step?.previousElementSibling?.clientHeight ?? 0;
    if (step?.parentElement) step.parentElement.scrollTop = step.offsetTop - before;
  }

  reveal(): void {
    const board = this.#board;
    if (board) this.#revealStep(board);
    const row = board && currentRow(board);
    const state = row ? `${row.id} ${row.querySelectorAll(".pnp-wait").length}` : "";
    if (!board || state === this.#scrolledTo || !board.clientHeight) return;
    this.#scrolledTo = state;
    if (!row) return;
    const [frame, box] = [board.getBoundingClientRect(), row.getBoundingClientRect()];
    board.scrollTop += Math.min(box.top - frame.top, Math.max(0, box.bottom - frame.bottom));
  }
}
