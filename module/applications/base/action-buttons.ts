import { mapValues, uniq, without } from "es-toolkit";
import { type Action, type Button, firstOption, text, type WorldReader } from "../../engine";
import { currentUser } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import type { GameUI } from "../game-ui";
import { submitFromClick } from "./click";
import type { Handlers } from "./windows";

type Place = Button["places"][number];
type Offered = Button & { args?: string; dimmed?: true };

/** The buttons that an action has now, if any belongs in one of `places`. A dimmed one has no legal option. */
function buttonsOf(action: Action, world: WorldReader, actor: string, places: readonly Place[]): Offered[] {
  const { isGM } = currentUser();
  if (action.buttonPerOption) {
    return [...action.options(world, actor, isGM)].flatMap(({ button, args }) =>
      button ? { ...button, args: JSON.stringify(args) } : [],
    );
  }
  const { button } = action;
  if (!button?.places.some((place) => places.includes(place))) return [];
  const option = firstOption(action, world, actor, isGM);
  if (option) return [option.button ?? button];
  const stays = button.stays && !action.impossibilities(world, actor).length;
  return stays ? [{ ...button, dimmed: true, places: without(button.places, "row") }] : [];
}

/** What the `pnp-action-buttons` and `pnp-action-groups` partials draw for one character, in each of `places`. */
export function actionButtons(actions: Record<string, Action>, world: WorldReader, actor: string, places: Place[]) {
  const all = Object.entries(actions).flatMap(([name, action]) =>
    buttonsOf(action, world, actor, places).map((button) => ({
      ...button,
      name,
      hint: typeof button.hint === "string" ? text(button.hint) : button.hint,
    })),
  );
  return places.map((place) => {
    const here = all.filter((button) => button.places.includes(place));
    const groups = uniq(here.flatMap(({ heading }) => heading ?? [])).map((heading) => {
      const buttons = here.filter((button) => button.heading === heading);
      return { heading, buttons, due: buttons.some(({ style }) => style === "due") };
    });
    return { buttons: here.filter(({ heading }) => !heading), groups };
  });
}

/** A handler for each action's button. It opens the action's dialog if it has one, and otherwise submits the option. */
export function actionHandlers(ui: GameUI, actorAt: (button: HTMLElement) => string | undefined): Handlers {
  return mapValues(ui.actions, (action) => (button: HTMLElement, event: Event) => {
    const actor = actorAt(button) ?? "";
    const dialog = ui.dialogFor(action);
    if (dialog) return dialog(actor, event);
    // A button that has gone stale still submits, so that the user learns why it is refused.
    const option = firstOption(action, liveWorld(), actor, currentUser().isGM);
    const { args = JSON.stringify(option?.args ?? { actor }) } = button.dataset;
    return submitFromClick(action, JSON.parse(args));
  });
}

/** The arguments of an action's options, as this user would submit them. */
export function optionArgs<Args>(action: Action<Args>, world: WorldReader, subject: string): Args[] {
  return Array.from(action.options(world, subject, currentUser().isGM), ({ args }) => args);
}
