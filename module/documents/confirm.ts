import { isString, union } from "es-toolkit";
import { Refusal, text, type TextArg, undo } from "../engine";
import { currentUser, openWindow, translate } from "../foundry";
import { localizeForViewer } from "../foundry/live/viewer";
import { submit } from "../foundry/socket/submit";
import type { Exchange } from "../referee/exchange";

/** Asks yes or no. `action` is the key of both the window's title and its yes button. */
export async function confirm(action: string, question: TextArg, list: TextArg[] = []): Promise<boolean> {
  const html = (words: TextArg) => foundry.utils.escapeHTML(localizeForViewer(words));
  const items = list.map((each) => `<li>${html(each)}</li>`).join("");
  const answer = await new Promise((resolve, reject) => {
    const dialog = new foundry.applications.api.DialogV2({
      classes: ["pnp-confirm"],
      window: { title: translate(action) },
      position: { width: 400 },
      content: `<p>${html(question)}</p>${items && `<ul>${items}</ul>`}`,
      buttons: [
        { action: "yes", label: translate(action) },
        { action: "no", label: translate("PNP.Form.Cancel"), default: true },
      ],
      submit: (result) => Promise.resolve(resolve(result)),
    });
    dialog.addEventListener("close", resolve, { once: true });
    openWindow(dialog).catch(reject);
  });
  return answer === "yes";
}

/** Tries something. If a rule refuses a GM, it names the rule and offers to go ahead anyway. */
export async function withOverrulePrompt<T>(work: (force: boolean) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(false);
  } catch (error) {
    if (!(error instanceof Refusal && error.overrulable && currentUser().isGM)) throw error;
    return (await confirm("PNP.Form.Overrule", error.text)) ? work(true) : undefined;
  }
}

/** G1: submits a correction. If later cards could then no longer stand, it lists them and asks whether to undo them. */
export async function withLaterPrompt<T>(
  work: (also: string[]) => Promise<T>,
  also: string[] = [],
): Promise<T | undefined> {
  try {
    return await work(also);
  } catch (error) {
    const { later, ids } = (error instanceof Refusal && error.text.args) || {};
    if (!Array.isArray(later) || !Array.isArray(ids)) throw error;
    const hasAgreed = await confirm("PNP.Card.UndoAll", text("PNP.Card.UndoLater"), later);
    return hasAgreed ? withLaterPrompt(work, union(also, ids.filter(isString))) : undefined;
  }
}

/** Undoes a card, and with it any that are to go `together`. */
export function undoWithLater({ intent }: Exchange, together: string[] = []): Promise<ChatMessage | undefined> {
  return withLaterPrompt((also) => submit(undo, { exchange: intent.id, also, together }));
}
