import { escapeHTML, messageOf, type Plain } from "../../shared/objects";
import { fault, strict } from "../faults";
import { format, localize } from "../i18n";
import { h, sanitize } from "./dom";

interface Options {
  localize?: boolean;
  format?: Plain;
  escape?: boolean;
  permanent?: boolean;
}

const LIFETIME_MS = 6000;
const MOST_SHOWN = 4;

export const notificationList = h("div", { id: "notifications", role: "status" });
export const notices: { type: string; text: string }[] = [];

function show(html: string, type: string, permanent = false): void {
  const element = h(`p.notification.${type}`, { html: sanitize(html) });
  notices.push({ type, text: element.textContent });
  notificationList.append(element);
  if (notificationList.childElementCount > MOST_SHOWN) notificationList.firstElementChild?.remove();
  if (!permanent) setTimeout(() => element.remove(), LIFETIME_MS);
}

/** The message is HTML. Only the values of `format` are escaped. */
function notify(message: unknown, type = "info", options: Options = {}): void {
  let html = messageOf(message);
  if (options.format) {
    const values = Object.entries(options.format).map(([k, v]) => [k, options.escape === false ? v : escapeHTML(v)]);
    html = format(html, Object.fromEntries(values) as Plain);
  } else if (options.localize) html = localize(html);
  if (/<[a-z/!]/i.test(html)) fault(`A notification holds markup, which may be a user's text: ${html}`);
  show(html, type, options.permanent);
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message: unknown, options?: Options) => notify(message, "info", options),
  warn: (message: unknown, options?: Options) => notify(message, "warning", options),
  error: (message: unknown, options?: Options) => notify(message, "error", options),
});

/** The table's own notices, which are text. */
export function tell(message: string, type = "error", permanent = false): void {
  show(escapeHTML(message), type, permanent);
}
