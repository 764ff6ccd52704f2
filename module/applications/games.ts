import type { Character, Game, WorldReader } from "../engine";
import { viewerOf } from "../foundry/live/viewer";
import { gameOf } from "../foundry/live/world";
import { requireOwner } from "../referee/permissions";
import type { PullOptions } from "./cards/ui";
import type { AttackOptions, GameUI } from "./game-ui";
import type { RollOptions } from "./pool/ui";

const poolEntry = () => import("./pool/ui");
const cardEntry = () => import("./cards/ui");

const loaded: Partial<Record<Game, GameUI>> = {};

/** A game's interface is fetched when it is first wanted, so a world loads only the game that it plays. */
export async function loadGameUI(game: Game): Promise<GameUI> {
  return (loaded[game] ??= game === "pool" ? (await poolEntry()).poolUI : (await cardEntry()).cardUI);
}

/** For handling a click on a control that the game's interface drew, which is therefore loaded already. */
export const loadedGameUI = (game: Game | null | undefined): GameUI | undefined => (game ? loaded[game] : undefined);

/** A game's own part of a printed character. */
export async function printedDetails(character: Character, world: WorldReader): Promise<object> {
  if (character.game === "pool") return (await import("./pool/printed")).printed(character, world);
  return (await import("./cards/printed")).printed(character, world);
}

/** Refuses a character who is not this user's, before a dialog or another refusal can give away what they have. */
export function owned(actor: Actor): Actor {
  requireOwner(viewerOf(), actor.uuid);
  return actor;
}

export const roll = async (actor: Actor, options: RollOptions) => (await poolEntry()).roll(owned(actor), options);
export const pull = async (actor: Actor, options: PullOptions) => (await cardEntry()).pull(owned(actor), options);

export async function attack(actor: Actor, options: AttackOptions): Promise<ChatMessage | undefined> {
  return (await loadGameUI(gameOf(actor) ?? "pool")).attack(owned(actor), options);
}
