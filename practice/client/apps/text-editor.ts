import { text, type Plain } from "../../shared/objects";
import { fromUuid } from "../documents/uuid";
import { fault, guarded } from "../faults";
import { h } from "../shell/dom";
import { CONFIG } from "../state";
import { getDragEventData, setDragData } from "./drag-drop";
import { ProseMirrorElement } from "./prose-mirror";

export interface Enricher {
  id?: string;
  pattern: RegExp;
  enricher: (match: RegExpExecArray, options: Plain) => Promise<HTMLElement | null> | HTMLElement | null;
  onRender?: (element: HTMLElement) => unknown;
}

const contentLink: Enricher = {
  pattern: /@UUID\[([^\]#]+)(?:#[^\]]*)?\](?:{([^}]+)})?/g,
  async enricher([, written = "", label], { relativeTo }) {
    const sibling = text((relativeTo as Plain | undefined)?.uuid);
    const uuid = /^\.\w+$/.test(written) ? sibling.replace(/\.\w+$/, written) : written;
    const target = await fromUuid(uuid);
    const link = { role: "link", tabindex: 0, draggable: "true", "data-link": "", "data-uuid": uuid };
    return h(
      `a.content-link${target ? "" : ".broken"}`,
      { ...link, "data-type": target?.documentName },
      label ?? target?.name ?? uuid,
    );
  },
};

async function enrichWith(root: Node, { id, pattern, enricher, onRender }: Enricher, options: Plain): Promise<void> {
  if (!pattern.global) throw fault(`The pattern of the enricher ${id} must be global.`);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const element = await enricher(match, options);
      if (!element) continue;
      const found = node.splitText(match.index);
      found.splitText(match[0].length);
      found.replaceWith(id && onRender ? h("enriched-content", { enricher: id }, element) : element);
    }
  }
}

export class TextEditor {
  static implementation = TextEditor;
  static getDragEventData = getDragEventData;

  /** Enriching does not sanitise. */
  static async enrichHTML(html: string | null | undefined, options: Plain = {}): Promise<string> {
    const root = h("div", { html: html ?? "" });
    if (!options.secrets) for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    for (const enricher of [contentLink, ...CONFIG.TextEditor.enrichers]) await enrichWith(root, enricher, options);
    return root.innerHTML;
  }
}

class EnrichedContent extends HTMLElement {
  connectedCallback(): void {
    guarded(() => CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender?.(this));
  }
}

export function startContentLinks(): void {
  customElements.define("prose-mirror", ProseMirrorElement);
  customElements.define("enriched-content", EnrichedContent);
  const linkAt = ({ target }: Event) =>
    target instanceof Element ? target.closest<HTMLElement>("a[data-link]") : null;
  async function follow(event: Event): Promise<void> {
    const target = await fromUuid(linkAt(event)?.dataset.uuid);
    if (target?.documentName === "JournalEntryPage") await target.parent?.sheet?.render(true, { pageId: target.id });
    else await target?.sheet?.render(true);
  }
  addEventListener("click", (event) => void follow(event));
  addEventListener("keydown", (event) => void (event.key === "Enter" && follow(event)));
  addEventListener("dragstart", (event) => {
    const link = linkAt(event);
    if (link) setDragData(event, { type: link.dataset.type, uuid: link.dataset.uuid });
  });
}
