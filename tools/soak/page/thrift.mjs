/** @import { Loose } from "../types.js" */

/**
 * Spares a window the practice table's redrawing of its roster and directories. Call it before the window loads.
 * @param {Loose} view
 */
export function lighten(view) {
  view.EventTarget = new Proxy(view.EventTarget, {
    construct(target, args, kind) {
      const made = Reflect.construct(target, args, kind);
      if (kind !== view.EventTarget) return made;
      // The shell redraws the tracker on this event, and nothing else of the system's on any other.
      made.dispatchEvent = (/** @type {Event} */ event) => event.type === "Combat" && view.ui.combat?.render();
      return made;
    },
  });
}

/** Drawing is most of what a window costs, so each redraw that is asked for waits until someone looks. */
export class Screen {
  /** @type {Map<string, () => unknown>} By message id, or `tracker`. */
  stale = new Map();

  /** @param {Loose} view A window that is ready. */
  constructor({ ui: { chat, combat } }) {
    const [drawMessage, drawTracker] = [chat.updateMessage.bind(chat), combat.render.bind(combat)];
    chat.updateMessage = async (/** @type {Loose} */ message) => {
      this.stale.set(message.id, () => drawMessage(message));
    };
    combat.render = async () => {
      this.stale.set("tracker", drawTracker);
      return combat;
    };
  }

  /** @param {string[]} parts */
  draw(parts) {
    for (const part of parts) {
      const draw = this.stale.get(part);
      this.stale.delete(part);
      void draw?.();
    }
  }
}
