import { isModel } from "../data/model";
import { text, valueAt } from "../engine";
import { currentUser, isA, localize, notify } from "../foundry";
import { isMirror, markerOf, MARKERS, mirrorId, MIRRORING } from "../foundry/live/own-effects";
import { fightInView, readActor } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import { loadActions } from "../games/on-demand";
import { showingRefusals } from "./refusals";

/** A macro may give the same effect to many tokens, and one warning is enough. */
const warnSoon = foundry.utils.debounce((message: string) => notify("warn", message), 250);

export class SystemActiveEffect extends foundry.documents.ActiveEffect {
  /** The effects of an item count only while it is equipped, as its modifiers do. */
  override get isSuppressed(): boolean {
    const system: unknown = isA("Item", this.parent) && this.parent.system;
    return (isModel(system) && valueAt(system.stored, "equipped") === false) || super.isSuppressed;
  }

  /** A token shows the icons of temporary effects, and a mirror has no duration or status to make it one. */
  override get isTemporary(): boolean {
    return isMirror(this) || super.isTemporary;
  }

  /** A status on someone else's effect changes nothing in our data, and whoever added the effect is told so. */
  protected override _onCreate(...args: Parameters<ActiveEffect["_onCreate"]>): void {
    super._onCreate(...args);
    const { parent, name } = this;
    if (args[2] !== currentUser().id || !isA("Actor", parent) || markerOf(this)) return;
    const isMarked = (id: string) => parent.effects.some((effect) => markerOf(effect) === id);
    const status = MARKERS.find(({ id }) => this.statuses.has(id) && !isMarked(id));
    if (status)
      warnSoon(localize(text("PNP.ActiveEffect.OnlyLooks", { name, status: text(`PNP.Marker.${status.id}`) })));
  }

  /** Deleting a mirror asks the referee to remove its effect, and the mirror follows. If that is refused, both stay. */
  protected override async _preDelete(...args: Parameters<ActiveEffect["_preDelete"]>): Promise<boolean | void> {
    if ((await super._preDelete(...args)) === false) return false;
    if (MIRRORING in args[0] || !isMirror(this) || this.pack || !isA("Actor", this.parent)) return;
    const { character } = readActor(this.parent);
    const effect = character?.system.effects.find((each) => mirrorId(each) === this.id);
    if (!character || !effect) return;
    const { removeEffect } = await loadActions();
    await showingRefusals(() =>
      submit(removeEffect, { actor: character.uuid, effect: effect.id }, { fight: fightInView() }),
    );
    return false;
  }
}
