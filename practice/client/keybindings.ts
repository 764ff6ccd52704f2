import { instances } from "./apps/application";
import { fault, guarded, strict } from "./faults";
import { announce, game } from "./state";

interface Binding {
  key: string;
  modifiers?: string[];
}

interface Action {
  name: string;
  hint?: string;
  editable?: Binding[];
  uneditable?: Binding[];
  restricted?: boolean;
  repeat?: boolean;
  onDown?: (context: object) => unknown;
  onUp?: (context: object) => unknown;
}

const actions = new Map<string, Action>();
let open = true;

export const bindingsOf = (action: Action): Binding[] => [...(action.uneditable ?? []), ...(action.editable ?? [])];

export const keybindings = strict("game.keybindings", {
  actions,
  register(namespace: string, name: string, action: Action): void {
    if (!open) throw fault("Key bindings can be registered only during init.");
    for (const { key, modifiers = [] } of bindingsOf(action)) {
      if (!/^[A-Z]\w+$/.test(key)) throw fault(`"${key}" is not a key code, such as "KeyB".`);
      const odd = modifiers.find((modifier) => !["Shift", "Control", "Alt"].includes(modifier));
      if (odd) throw fault(`"${odd}" is not a modifier key.`);
    }
    actions.set(`${namespace}.${name}`, action);
  },
});

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches("input, select, textarea, [contenteditable]");

/** Foundry cycles tokens, pauses and deletes with these, unless they come from a box or from a button in a form. */
function isTakenByCore({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || (target instanceof HTMLButtonElement && target.form)) return false;
  const isSystems = target.closest("[data-application-part], .message-content, enriched-content") !== null;
  return isSystems && ["Tab", "Space", "Delete", "Backspace"].includes(code);
}

/** Escape closes every window. Space pauses a GM's game, unless it is pressing a button that has the focus. */
function pressCoreKey(event: KeyboardEvent): void {
  if (event.code === "Escape") for (const app of instances.values()) if (app.options.window.frame) void app.close();
  const isPressing = document.activeElement?.matches("button, summary") && !isTakenByCore(event);
  if (event.code !== "Space" || isPressing || !game.user.isGM) return;
  game.paused = !game.paused;
  announce("Scene");
}

function dispatch(event: KeyboardEvent): void {
  if (isTyping(event)) return;
  if (event.type === "keydown") pressCoreKey(event);
  if (event.type === "keydown" && isTakenByCore(event)) return event.preventDefault();
  const state = { Shift: event.shiftKey, Control: event.ctrlKey || event.metaKey, Alt: event.altKey };
  const held = Object.entries(state).flatMap(([name, down]) => (down ? [name] : []));
  const matches = ({ key, modifiers = [] }: Binding) =>
    key === event.code && modifiers.length === held.length && modifiers.every((name) => held.includes(name));
  const up = event.type === "keyup";
  const context = { event, up, key: event.code, isShift: state.Shift, isControl: state.Control, isAlt: state.Alt };
  for (const action of actions.values()) {
    if ((action.restricted && !game.user.isGM) || (event.repeat && !action.repeat)) continue;
    if (!bindingsOf(action).some(matches)) continue;
    if (guarded(() => (up ? action.onUp : action.onDown)?.(context))) return event.preventDefault();
  }
}

export function startKeybindings(): void {
  open = false;
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, (event) => game.ready && dispatch(event));
}
