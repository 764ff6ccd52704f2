import { delay } from "es-toolkit";
import { asset } from "../../foundry";
import { renderTemplate } from "./helpers";

/** Printing goes ahead after this long, even if a picture has not loaded. */
const LONGEST_WAIT_MS = 10_000;

interface PrintJob {
  title: string;
  /** The path of a template that is wrapped in the `pnp-paper` partial. */
  template: string;
  context: object;
  /** The class of the frame. */
  className: string;
  /** Called with the page once it is laid out, before it is printed. */
  adjust?: (page: Document) => void;
}

/** Prints from a frame of its own inside a window, which needs no pop-up and takes none of the host's styles. */
export async function print(within: HTMLElement, job: PrintJob): Promise<void> {
  const { title, className } = job;
  const frame = within.ownerDocument.createElement("iframe");
  Object.assign(frame, { className: `pnp-printer ${className}`, title, inert: true });
  const page = { title, styles: asset("styles/system.css"), lang: game.i18n?.lang };
  frame.srcdoc = await renderTemplate(job.template, { ...job.context, ...page });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  // Some browsers go on reading the frame after `print` returns, so it stays until the next print or until the window closes.
  within.querySelector(".pnp-printer")?.remove();
  within.append(frame);
  await Promise.race([loaded.then(() => frame.contentDocument?.fonts.ready), delay(LONGEST_WAIT_MS)]);
  if (frame.contentDocument) job.adjust?.(frame.contentDocument);
  frame.contentWindow?.print();
}
