/** @import { Loose } from "../types.js" */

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
