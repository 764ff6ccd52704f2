import type { Action } from "../engine";

let actions: Promise<typeof import("./actions")> | undefined;

/** The actions are a third of our code, so a browser fetches them when it first needs one. */
export const loadActions = () => (actions ??= import("./actions"));

export const findAction = async (kind: string): Promise<Action | undefined> => (await loadActions()).ACTIONS.get(kind);

export const loadTactics = () => import("./tactics");

/** The code that reads and writes decks as CSV brings libraries with it. */
export const loadDeckFile = () => import("./cards/deck-file");
