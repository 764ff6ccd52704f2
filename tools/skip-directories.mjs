/**
 * Spares a window the practice table's redrawing of its roster and directories. Call it before the window loads.
 * The benchmark sends this function to a window as text, so it can use nothing from outside itself.
 * @param {import("./soak/types.js").Loose} view
 */
export function skipDirectories(view) {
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
