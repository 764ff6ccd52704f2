// The part of the registry that holds every action. In a browser, reach it through `loadActions`.
import type { Action, Intent, WorldReader } from "../engine";
import { cardGameActions } from "./cards/actions";
import { addEffect, removeEffect } from "./common/effect-actions";
import type { GameActions } from "./common/game";
import { awardDrama, partyActions } from "./common/party";
import { sceneActions } from "./common/scene";
import { withdrawAction } from "./common/withdraw";
import { GAMES } from "./index";
import { poolGameActions } from "./pool/actions";

export const { actions: poolActions } = poolGameActions;
export const { actions: cardActions } = cardGameActions;
const byGame = { pool: poolGameActions, cards: cardGameActions };
export const { advance, endScene, refillDrama } = sceneActions(GAMES, byGame);
export const { restParty, groupCheck } = partyActions(GAMES, byGame);
export const withdraw = withdrawAction(byGame);
export { addEffect, awardDrama, removeEffect };

const actionsOf = ({ actions, payForRepull }: GameActions): Action[] =>
  Object.values(actions).map((action) => ({ ...action, payForRepull }));

const shared = [advance, endScene, refillDrama, addEffect, removeEffect, withdraw, restParty, awardDrama, groupCheck];
const all: Action[] = [...shared, ...actionsOf(poolGameActions), ...actionsOf(cardGameActions)];

export const ACTIONS: ReadonlyMap<string, Action> = new Map(all.map((action) => [action.kind, action]));

/** All that may be done now for a character, or for a whole fight, given by uuid. `kind` narrows it to one action. */
export function optionsOf(
  world: WorldReader,
  subject: string,
  byGM: boolean,
  kind?: string,
): Pick<Intent, "kind" | "args">[] {
  return all
    .filter((action) => !kind || action.kind === kind)
    .flatMap((action) => Array.from(action.options(world, subject, byGM), ({ args }) => ({ kind: action.kind, args })));
}
