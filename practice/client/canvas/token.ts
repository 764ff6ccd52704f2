import { track } from "../activity";
import type { Actor } from "../documents/actor";
import { type Bar, GRID, type TokenDocument } from "../documents/scene";
import { guarded } from "../faults";
import { Hooks } from "../hooks";
import { announce, canvas, game } from "../state";
import { drawCall } from "./calls";

export interface Point {
  x: number;
  y: number;
}

export const controlled = new Set<Token>();
export const turnMarkers = new Set<Token>();

/** Tokens can share a square here, so each point that is handed out remembers whose centre it is. */
export const centres = new WeakMap<Point, TokenDocument>();

export class TokenTurnMarker {
  isDrawn = false;

  constructor(readonly token: Token) {}

  async draw(): Promise<void> {
    this.isDrawn = true;
  }
}

/** What the canvas would draw: the thing that is selected or targeted. */
export class Token {
  turnMarker: TokenTurnMarker | null = null;
  #bars: { actor: unknown; token: unknown; bars: (Bar | null)[] } | undefined;

  /** The token is drawn again only in the parts that are flagged, and not at once. */
  readonly renderFlags = {
    set: (flags: { refreshTurnMarker?: boolean; refreshBars?: boolean }): void => {
      const refresh = () => {
        if (flags.refreshBars) this.#bars = undefined;
        if (flags.refreshTurnMarker) guarded(() => this._refreshTurnMarker());
        announce("selection");
      };
      void track(Promise.resolve().then(refresh));
    },
  };

  constructor(readonly document: TokenDocument) {}

  /** The bars as they were last drawn: when the token or its actor changed, or when they were flagged. */
  get _bars(): (Bar | null)[] {
    const [actor, token] = [this.actor?._loaded, this.document._own];
    if (!this.#bars || this.#bars.actor !== actor || this.#bars.token !== token) {
      this.#bars = { actor, token, bars: ["bar1", "bar2"].map((bar) => this.document.getBarAttribute(bar)) };
    }
    return this.#bars.bars;
  }

  get center(): Point {
    const point = this.document._centre;
    centres.set(point, this.document);
    return point;
  }

  get bounds(): { contains(x: number, y: number): boolean } {
    const { x: left, y: top, width, height } = this.document;
    return { contains: (x, y) => x >= left && x < left + width * GRID && y >= top && y < top + height * GRID };
  }

  get visible(): boolean {
    if (game.user.isGM) return true;
    return !this.document.hidden && (this.isOwner || Boolean(this.document.parent?._isSeen));
  }

  addChildAt<Child>(child: Child, _index: number): Child {
    drawCall("addChildAt", this.document);
    return child;
  }

  /** Only the viewed encounter's active combatant has the marker. */
  _refreshTurnMarker(): void {
    const combat = game.combats.viewed;
    const isTurn = combat?.started && combat.combatant?.token === this.document;
    this.turnMarker = isTurn ? (this.turnMarker ?? new TokenTurnMarker(this)) : null;
    void this.turnMarker?.draw();
    turnMarkers[isTurn ? "add" : "delete"](this);
  }

  get id(): string {
    return this.document.id;
  }

  get name(): string {
    return this.document.name;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }

  get isOwner(): boolean {
    return this.document.isOwner;
  }

  get controlled(): boolean {
    return controlled.has(this);
  }

  get isTargeted(): boolean {
    return game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (this.isOwner && !this.controlled) {
      controlled.add(this);
      Hooks.callAll("controlToken", this, true);
      announce("selection");
    }
    return this.controlled;
  }

  release(): void {
    if (!controlled.delete(this)) return;
    Hooks.callAll("controlToken", this, false);
    announce("selection");
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    if (targeted) targets.add(this);
    else targets.delete(this);
    Hooks.callAll("targetToken", game.user, this, targeted);
    announce("selection");
  }
}

/** Every token is drawn afresh when its scene comes into view. */
export function drawTokens(): void {
  for (const token of canvas.scene?.tokens ?? []) {
    token.object?.renderFlags.set({ refreshBars: true, refreshTurnMarker: true });
  }
}
