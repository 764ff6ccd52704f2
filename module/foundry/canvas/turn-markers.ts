import { GAMES } from "../../games";
import { liveWorld } from "../live/world";
import { onCanvas } from "./tokens";

/** The tokens of those who are still to act, in a round that has no turns. */
let stillToAct = new Set<TokenDocument>();

/** The part of Foundry's Token that we use. The casts below let our class extend whichever class is configured. */
declare class MarkedToken {
  readonly document: TokenDocument & { turnMarker: { mode: number } };
  turnMarker: { draw(): unknown } | null;
  addChildAt<Child>(child: Child, index: number): Child;
  protected _refreshTurnMarker(): void;
}

interface Markers {
  TokenTurnMarker: new (token: MarkedToken) => NonNullable<MarkedToken["turnMarker"]>;
}

/** The world's setting and the token's own can each turn the marker off. */
function wantsMarker({ document }: MarkedToken): boolean {
  // The types do not have this part of the configuration.
  const { settings } = CONFIG.Combat as unknown as { settings: { turnMarker: { enabled: boolean } } };
  return settings.turnMarker.enabled && document.turnMarker.mode !== CONST.TOKEN_TURN_MARKER_MODES.DISABLED;
}

function addMarker(token: MarkedToken): unknown {
  const { TokenTurnMarker } = foundry.canvas.placeables.tokens as unknown as Markers;
  const { turnMarkers } = canvas?.tokens as unknown as { turnMarkers: Set<MarkedToken> };
  const marker = token.turnMarker ?? token.addChildAt(new TokenTurnMarker(token), 0);
  token.turnMarker = marker;
  turnMarkers.add(token);
  return marker.draw();
}

/** Foundry marks only the active combatant. This adds those still to act, and leaves removing markers to Foundry. */
export function registerTurnMarkers(): void {
  const Base = CONFIG.Token.objectClass as unknown as typeof MarkedToken;
  class SystemTokenObject extends Base {
    protected override _refreshTurnMarker(): void {
      if (!stillToAct.has(this.document)) return super._refreshTurnMarker();
      onCanvas(() => (wantsMarker(this) ? addMarker(this) : super._refreshTurnMarker()));
    }
  }
  Object.assign(CONFIG.Token, { objectClass: SystemTokenObject });
}

function tokensToAct(combat: Combat | null): TokenDocument[] {
  const world = liveWorld(combat?.uuid ?? undefined);
  const fight = world.findFight(combat?.uuid ?? "");
  if (!combat || !fight?.game || !fight.round) return [];
  const ids = GAMES[fight.game].stillToAct?.(fight, world) ?? [];
  return ids.flatMap((id) => combat.combatants.get(id) ?? []).flatMap(({ visible, token }) => (visible && token) || []);
}

/** Redraws the markers that have changed for the fight in view. With `all`, as on a new scene, it redraws each one. */
export function refreshTurnMarkers(all: boolean): void {
  const before = stillToAct;
  stillToAct = new Set(tokensToAct(ui.combat?.viewed ?? null));
  for (const token of new Set([...before, ...stillToAct])) {
    if (all || before.has(token) !== stillToAct.has(token))
      onCanvas(() => token.object?.renderFlags.set({ refreshTurnMarker: true }));
  }
}
