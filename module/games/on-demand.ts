import type { Action } from "../engine/action";

/** The procedures are a third of our code, so they are fetched when the first intent needs one. */
export const procedures = {
  get: async (kind: string): Promise<Action | undefined> => (await import("./actions")).ACTIONS.get(kind),
};

export const sceneProcedures = () => import("./common/scene");

const CARDS = new Map<string, Pick<Action, "card">>([
  ["pool.roll", { card: "plain" }],
  ["pool.recover", { card: "plain" }],
  ["pool.shakeOff", { card: "plain" }],
  ["pool.rest", { card: "plain" }],
  ["cards.pull", { card: "plain" }],
  ["pool.attack", { card: "attack" }],
  ["pool.grapple", { card: "attack" }],
  ["pool.maneuver", { card: "attack" }],
  ["cards.attack", { card: "attack" }],
]);

/** Chat is drawn before any procedure is fetched, and must know which cards are plain and which are attacks. */
export const outlineOf = (kind: string): Pick<Action, "card"> | undefined => CARDS.get(kind);
