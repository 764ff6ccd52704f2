import { bumped, type Chances, hittingCards, marginChances } from "./chances";

/** What an attack meets in one target. `defenses` takes the bumps that complications give to them. */
interface Opposition {
  attackBumps: number;
  defenses(bumps: number): Chances[];
}

/** An attack against one target. */
class Meeting {
  /** The chance of a hit by each margin. */
  readonly margins: number[];
  #onward: Reach | undefined;

  constructor(
    private readonly cards: Chances,
    readonly opposition: Opposition,
    readonly bumps: number,
  ) {
    this.margins = marginChances(bumped(cards, opposition.attackBumps), opposition.defenses(bumps));
  }

  /** C20: what is left of a sweep that must hit this target to go on. */
  get onward(): Reach {
    const { cards, opposition, bumps } = this;
    return (this.#onward ??= new Reach(hittingCards(cards, opposition.attackBumps, opposition.defenses(bumps))));
  }
}

/** An attack that has got as far as some target. Many complications meet the same defenses, so each meeting is kept. */
export class Reach {
  readonly #meetings: Meeting[] = [];

  /** @param cards The chance of each card, before any bumps, with which the attack gets this far. */
  constructor(private readonly cards: Chances) {}

  against(opposition: Opposition, bumps: number): Meeting {
    for (const each of this.#meetings) if (each.opposition === opposition && each.bumps === bumps) return each;
    const meeting = new Meeting(this.cards, opposition, bumps);
    this.#meetings.push(meeting);
    return meeting;
  }
}
