import { debounce } from "es-toolkit";
import { showingRefusals } from "../../documents/refusals";
import { asHtml } from "../../games/common/text-to-html";
import { closest } from "../base/controls";

const TYPING_PAUSE_MS = 500;

/** An emptied editor holds one blank paragraph. What has no block that we know would be taken for plain text. */
function htmlIn(editor: HTMLElement): string {
  const html = "value" in editor ? String(editor.value).trim() : "";
  if (/^<p>(<br ?\/?>)?<\/p>$/.test(html)) return "";
  return asHtml(html) === html ? html : `<div>${html}</div>`;
}

/**
 * Saves each of Foundry's editors in a window at a pause in the typing, when the focus leaves it and when it closes.
 * One that was opened and not changed saves nothing, so it cannot undo what someone else has written meanwhile.
 */
export function watchEditors(
  root: HTMLElement,
  save: (path: string, html: string) => unknown,
  redraw: () => unknown,
): void {
  /** What each editor held when it was opened, or last saved. */
  const saved = new WeakMap<HTMLElement, string>();

  async function saveChanges(editor: HTMLElement): Promise<void> {
    const [before, html] = [saved.get(editor), htmlIn(editor)];
    if (before === html || before === undefined) return;
    saved.set(editor, html);
    try {
      await save(editor.getAttribute("name") ?? "", html);
    } catch (error) {
      saved.set(editor, before);
      throw error;
    }
  }
  const saveNow = (editor: HTMLElement) => showingRefusals(() => saveChanges(editor));
  const saveSoon = debounce((editor: HTMLElement) => void (editor.isConnected && saveNow(editor)), TYPING_PAUSE_MS);

  /** These are captured, since not all of them bubble. */
  function on(type: string, listener: (editor: HTMLElement, event: Event) => unknown): void {
    const handle = (event: Event) => {
      const editor = closest(event, "prose-mirror");
      if (editor) listener(editor, event);
    };
    root.addEventListener(type, handle, { capture: true });
  }

  // What is dropped in an editor becomes a link, and must not be added to the sheet as well.
  const keepDrop = (event: Event) => event.stopPropagation();
  on("open", (editor, { target }) => {
    if (target !== editor) return;
    saved.set(editor, htmlIn(editor));
    editor.addEventListener("drop", keepDrop);
  });
  on("input", saveSoon);
  on("focusout", saveNow);
  on("change", (editor, event) => {
    // A secret's Reveal button sends one from inside, which is Foundry's to handle.
    if (event.target !== editor) return;
    // Otherwise Foundry would submit the whole form.
    event.stopPropagation();
    if (!saved.has(editor)) saved.set(editor, "");
    void saveNow(editor);
  });
  on("close", async (editor, { target }) => {
    if (target !== editor) return;
    editor.removeEventListener("drop", keepDrop);
    await saveNow(editor);
    // A closed editor shows the text that it was drawn with.
    await redraw();
    // Its Save button has gone, and the focus with it.
    const { activeElement, body } = root.ownerDocument;
    const toggle = `prose-mirror[name="${editor.getAttribute("name")}"] .toggle`;
    if (activeElement === body) root.querySelector<HTMLElement>(toggle)?.focus();
  });
}
