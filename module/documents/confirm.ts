import { Refusal, text, type TextArg, undo } from "../engine";
import { currentUser, openWindow, translate } from "../foundry";
import { messageIndex } from "../foundry/live/chat";
import { localizeForViewer, viewerOf } from "../foundry/live/viewer";
import { LiveWorld } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import type { Exchange } from "../referee/exchange";
import { planUndo } from "../referee/undo";
import { listedAs } from "../referee/view";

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

/** Undoes a card. If later cards depend on it, it first lists them and asks whether to undo them too. */
export async function undoWithLater(exchange: Exchange): Promise<ChatMessage | undefined> {
  const { later } = planUndo(exchange, new LiveWorld(), messageIndex());
  const titles = later.map((each) => listedAs(each, viewerOf()));
  if (later.length && !(await confirm("PNP.Card.UndoAll", text("PNP.Card.UndoLater"), titles))) return undefined;
  const args = { exchange: exchange.intent.id, also: later.map(({ intent }) => intent.id) };
  return withOverrulePrompt((force) => submit(undo, args, { force }));
}
