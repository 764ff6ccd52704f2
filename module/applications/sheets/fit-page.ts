/** The type is 10 points, and it shrinks to 7 before any text is cut. */
const SMALLEST_WHOLE = 0.7;
const SMALLEST = 0.1;
const STEP = 0.025;

/** More lines than a page can hold. */
const MOST_LINES = 128;

/**
 * Makes a printed character fit its page. First the type shrinks. Then the longest texts are cut, down to one line
 * each. Names and numbers are never left out, so after that the type shrinks further.
 */
export function fitPage(paper: Document): void {
  const [page, content, notice] = ["page", "content", "cut"].map((part) =>
    paper.querySelector<HTMLElement>(`.pnp-printed-${part}`),
  );
  if (!page || !content || !notice) return;
  const overflows = () => page.scrollHeight > page.clientHeight;
  let zoom = 1;
  const shrinkTo = (least: number) => {
    while (overflows() && zoom - STEP / 2 > least) content.style.zoom = String((zoom -= STEP));
  };
  const cutTo = (lines: number) => content.style.setProperty("--pnp-lines", String(lines));

  shrinkTo(SMALLEST_WHOLE);
  if (!overflows()) return;
  notice.hidden = false;
  // A binary search for the most lines that fit.
  let lines = 1;
  for (let more = MOST_LINES / 2; more >= 1; more /= 2) {
    cutTo(lines + more);
    if (!overflows()) lines += more;
  }
  cutTo(lines);
  shrinkTo(SMALLEST);
  const texts = [...content.querySelectorAll(".pnp-printed-prose")];
  notice.hidden = !texts.some(({ scrollHeight, clientHeight }) => scrollHeight > clientHeight + 1);
}
