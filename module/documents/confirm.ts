import { compact, isString, union } from "es-toolkit";
import { Refusal, type Text, text, type TextArg, undo } from "../engine";
import { currentUser, openWindow, translate } from "../foundry";
import { localizeForViewer } from "../foundry/live/viewer";
import { submit } from "../foundry/socket/submit";
import type { Exchange } from "../referee/exchange";
import { showRefusal } from "./refusals";

/** Asks a question, with a button for each choice and one to cancel. Gives the choice that was made, if any. */
async function choose(choices: Text[], question: TextArg, list: TextArg[] = []): Promise<Text | undefined> {
  // The last choice is the one that the window is for.
  const actionOf = (index: number) => (index === choices.length - 1 ? "yes" : `choice${index}`);
  const html = (words: TextArg) => foundry.utils.escapeHTML(localizeForViewer(words));
  const items = list.map((each) => `<li>${html(each)}</li>`).join("");
  const answer = await new Promise((resolve, reject) => {
    const dialog = new foundry.applications.api.DialogV2({
      classes: ["pnp-confirm"],
      window: { title: localizeForViewer(choices.at(-1) ?? "") },
      position: { width: 400 },
      content: `<p>${html(question)}</p>${items && `<ul>${items}</ul>`}`,
      buttons: [
        ...choices.map((choice, index) => ({ action: actionOf(index), label: localizeForViewer(choice) })),
        { action: "no", label: translate("PNP.Form.Cancel"), default: true },
      ],
      submit: (result) => Promise.resolve(resolve(result)),
    });
    dialog.addEventListener("close", resolve, { once: true });
    openWindow(dialog).catch(reject);
  });
  return choices.find((_, index) => actionOf(index) === answer);
}

/** Asks yes or no. `action` is the key of both the window's title and its yes button. */
export const confirm = async (action: string, question: TextArg, list?: TextArg[]): Promise<boolean> =>
  Boolean(await choose([text(action)], question, list));

/** Something to do in place of a refused action, such as a move into reach. */
export interface Alternative {
  label: Text;
  take(): Promise<unknown>;
}

const OVERRULE = text("PNP.Form.Overrule");

/** Tries something. If a rule refuses it, this names the rule and offers any alternative, and a GM may go ahead anyway. */
export async function withOverrulePrompt<T>(
  work: (force: boolean) => Promise<T>,
  alternativeTo?: (refusal: Text) => Alternative | undefined,
): Promise<T | undefined> {
  try {
    return await work(false);
  } catch (error) {
    if (!(error instanceof Refusal && error.overrulable)) throw error;
    const alternative = alternativeTo?.(error.text);
    const choices = compact([alternative?.label, currentUser().isGM && OVERRULE]);
    if (!choices.length) throw error;
    if (!currentUser().isGM) showRefusal(error);
    const chosen = await choose(choices, error.text);
    if (chosen === OVERRULE) return work(true);
    if (chosen) await alternative?.take();
    return undefined;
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
