import { amendedId, isOpenToRepull, type Pull, Refusal, repull, WorldReader } from "../engine";
import { overruled, repulled } from "../engine/action-record";
import { GAMES } from "../games";
import { FastHost, type PlayedAction, type Submitted } from "./fast-host";
import { RecentHistory } from "./recent-history";

/** The fast host, with the corrections that a player can make: a repull and a late clash. */
export class CorrectingHost extends FastHost {
  readonly #history = new RecentHistory(this);
  /** If nobody will ever make a correction, turning this off spares the host keeping a history. */
  corrects = true;

  /** C5: whether it is not too late to repull one of an action's pulls. */
  isOpen({ record, args }: PlayedAction, pull: Pull): boolean {
    return this.allowsRepulls && isOpenToRepull(record, args, pull, this);
  }

  /** Plays an intent and all that follows from it. A Refusal is thrown before anything changes. */
  submit(intent: Submitted): void {
    if (!this.corrects) return this.play(intent);
    if (intent.kind === repull.kind) return this.#repull(intent);
    const amendment = this.amendmentOf(intent);
    if (!amendment) return this.#history.add(intent, () => this.play(intent));
    const id = amendedId(amendment);
    this.#history.correct(id, overruled(this.#played(id).record, amendment).inputs);
  }

  /** Forgets all that no correction can reach any more. */
  forgetSettled(): void {
    if (!this.corrects) return this.#history.keepFrom([]);
    const world = new WorldReader(this.world);
    const ids: string[] = [];
    for (const played of this.actions.values())
      if (played.record.state === "waiting" || played.pulls.some((pull) => this.isOpen(played, pull)))
        ids.push(played.id);
    for (const uuid of this.world.entities.fights()) {
      const fight = world.fight(uuid);
      ids.push(...((fight.game && GAMES[fight.game].mayBeTakenBack?.(fight, world)) ?? []));
    }
    this.#history.keepFrom(ids);
  }

  #played(id: string): PlayedAction {
    const played = this.actions.get(id);
    if (!played) throw new Refusal("PNP.Refused.NotOffered");
    return played;
  }

  #repull(intent: Submitted): void {
    const id = amendedId(intent);
    const { record, args } = this.#played(id);
    this.#history.correct(id, repulled(record, args, intent, this, () => {}).inputs, intent);
  }
}
