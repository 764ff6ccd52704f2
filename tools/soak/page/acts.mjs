import { native } from "./build.mjs";

/** @import { Random } from "../random.mjs" */
/** @import { Act, Loose, Outcome } from "../types.js" */
/** @import { Room } from "./room.mjs" */

/** @typedef {Pick<Outcome, "pressed" | "tampered"> & { unsettled: Set<Act> }} Notes */

const CHANNEL = "system.pool-and-pull";
const RELOAD_MS = 800;

/** These open a window or point at a token, and make no move. The blank one is Foundry's own ping. */
const IDLE_CONTROLS = ["openSheet", "openMap", "goTo", "fold", "forecast", "saveEncounter", ""];
/** The audit plays each fight again with the cast that it began with, so nobody may join. */
const JOINING_CONTROLS = ["addToFight", "addParty", "deploySaved"];
/** These change the world without a card. */
const BY_HAND = ["remove", "endEncounter", "toggleHidden", "changeSide", "tactic"];

/**
 * The messages about an intent: its card, its whispered questions, or its request.
 * @type {(view: Loose, id: string) => Loose[]}
 */
function messagesOf({ game }, id) {
  return game.messages.filter((/** @type {Loose} */ { _source: { system } }) => {
    if (system.exchange === id || (system.record ?? system.intent)?.match(/"id":"([^"]*)"/)[1] === id) return true;
    // The id of a line of a group's card begins with that of its plan.
    return (
      id.includes("/") &&
      system.record?.startsWith(`{"intent":{"id":"${id.split("/")[0]}`) &&
      system.record.includes('"fight.play"')
    );
  });
}

/**
 * Brings what an act will click on up to date.
 * @type {(room: Room, act: Act) => void}
 */
export function lookAt(room, act) {
  const open = room.windows.get(act.seat);
  if (open && "click" in act) open.screen?.draw([act.on, ...messagesOf(open.view, act.on).map(({ id }) => id)]);
}

/** @type {(view: Loose, on: string, tidy: boolean) => Loose[]} */
function controlsOn(view, on, tidy) {
  const places = on === "tracker" ? ["#combat"] : messagesOf(view, on).map(({ id }) => `[data-message-id="${id}"]`);
  const all = places.flatMap((place) => [
    ...view.document.querySelectorAll(`${place} :is([data-click], [data-change])`),
  ]);
  const usable = all.filter(({ disabled, dataset: { click, change } }) => {
    return (
      !disabled &&
      ![...IDLE_CONTROLS, ...JOINING_CONTROLS].includes(click) &&
      !(tidy && BY_HAND.includes(click ?? change))
    );
  });
  // A card has many numbers to overrule, and a row many buttons, but one main button that play waits for.
  return usable.flatMap((control) =>
    Array(control.matches(".pnp-primary") ? 12 : control.dataset.click ? 2 : 1).fill(control),
  );
}

/** @type {(view: Loose, control: Loose, choice: number) => void} */
function press(view, control, choice) {
  if (control.dataset.click) return control.click();
  if (control.options) control.selectedIndex = choice % control.options.length;
  else if (control.type === "checkbox") control.checked = !control.checked;
  else control.value = String((choice % 7) - 1);
  control.dispatchEvent(new view.Event("change", { bubbles: true }));
}

/** @type {(room: Room, view: Loose, act: Extract<Act, { click: number }>, notes: Notes) => void} */
function click({ clock, windows }, view, { seat, on, click: choice, again, tidy }, notes) {
  const controls = controlsOn(view, on, tidy);
  const control = controls[choice % controls.length];
  if (!control) return;
  const name = control.dataset.click ?? control.dataset.change;
  notes.pressed.push({ seat, control: name });
  notes.tampered ||= BY_HAND.includes(name);
  if (again !== undefined) clock.at(clock.now + again, () => press(view, control, choice), windows.get(seat));
  press(view, control, choice);
}

/** @type {(view: Loose, act: Act) => Promise<unknown> | undefined} */
function call(view, act) {
  if ("api" in act) {
    const args = act.api === "undo" ? [messagesOf(view, act.args[0])[0] ?? "gone", act.args[1]] : act.args;
    return view.game.system.api[act.api](...args);
  }
  if ("remove" in act) {
    return (act.remove.includes(".") ? view.fromUuidSync(act.remove) : messagesOf(view, act.remove)[0])?.delete();
  }
  if (!("edit" in act)) return undefined;
  const actor = view.fromUuidSync(act.edit);
  return act.status ? actor?.toggleStatusEffect(act.status) : actor?.update(act.data);
}

/** @type {(room: Room, act: Act, notes: Notes) => Promise<void> | void} */
export function perform(room, act, notes) {
  const { seat } = act;
  if ("window" in act) {
    if (act.window === "open") return room.open(seat);
    if (act.window === "reload") room.clock.at(room.clock.now + RELOAD_MS, () => room.open(seat));
    return room.close(seat);
  }
  const open = room.windows.get(seat);
  if (!open) return;
  const { view } = open;
  if ("send" in act) return view.game.socket.emit(CHANNEL, act.send);
  if ("click" in act) return click(room, view, act, notes);

  notes.tampered ||= !("api" in act);
  notes.unsettled.add(act);
  const over = () => notes.unsettled.delete(act);
  open.link?.addEventListener("close", over);
  Promise.resolve(call(view, native(view, act))).then(over, (error) => {
    over();
    if (error.name !== "Refusal") room.breaches.push(["no errors", `${seat}: ${error.stack}`]);
    if (error.text?.key === "PNP.Refused.Unanswered") room.breaches.push(["answered", `${seat} got no answer`]);
  });
}

/**
 * A list of targets can offer the world actor behind unlinked tokens, which `look` leaves out.
 * @param {Loose} choice
 */
function namesUnlinkedActor({ value, ownerDocument }) {
  const actor = ownerDocument.defaultView.fromUuidSync(value);
  return actor && !actor.isToken && !actor.prototypeToken.actorLink;
}

/**
 * Answers the dialogs that are open, and says whether there were any. One that has been tried already is closed.
 * @type {(room: Room, random: Random, tried: Set<Element>) => boolean}
 */
export function answerDialogs(room, random, tried) {
  const dialogs = [...room.windows.values()].flatMap(({ view }) => [
    ...view.document.querySelectorAll(".application:has(> .window-header)"),
  ]);
  for (const dialog of dialogs) {
    const accept =
      !tried.has(dialog) &&
      random.odds(0.85) &&
      dialog.querySelector("[data-action=yes], [type=submit], [data-click=go]");
    tried.add(dialog);
    /** @type {Loose} */
    const choice = accept && random.any([...dialog.querySelectorAll("[name=targets]")]);
    room.clock.at(room.clock.now, () => {
      if (choice && !choice.checked && !namesUnlinkedActor(choice)) choice.click();
      (accept || dialog.querySelector("[data-action=close]")).click();
    });
  }
  return dialogs.length > 0;
}
