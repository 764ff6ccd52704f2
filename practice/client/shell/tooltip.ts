import { i18n } from "../i18n";
import { h, sanitize } from "./dom";

/** `data-tooltip` is a translation key or HTML, and `data-tooltip-text` is text. */
export function startTooltips(): void {
  const tip = h("div", { id: "tooltip", "aria-hidden": "true", hidden: true });
  document.body.append(tip);
  addEventListener("pointerdown", () => (tip.hidden = true));
  addEventListener("pointerover", ({ target }) => {
    const source = (target as Element).closest<HTMLElement>("[data-tooltip], [data-tooltip-text]");
    tip.hidden = !source;
    if (!source) return;
    const { tooltip = "", tooltipText } = source.dataset;
    if (tooltipText ?? !tooltip) tip.textContent = tooltipText ?? source.ariaLabel;
    else tip.innerHTML = sanitize(i18n.has(tooltip) ? i18n.localize(tooltip) : tooltip);
    tip.hidden = !tip.textContent;
    const { left, width, top, bottom } = source.getBoundingClientRect();
    const x = Math.min(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth - 4);
    const y = top > tip.offsetHeight + 10 ? top - tip.offsetHeight - 6 : bottom + 6;
    tip.style.translate = `${Math.max(4, x)}px ${y}px`;
  });
}
