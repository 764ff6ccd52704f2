/** One action that is held in a clash. */
export interface Held {
  successes: number;
  /** It takes its character out of their Area. */
  moves: boolean;
}

export interface Timed<H, Who> {
  who: Who;
  action: H;
  speed: number;
  /** P9: the part of the speed that Seizing the Initiative gave. */
  seized: number;
  /** P8: it rolled faster than this, but waits for its character's earlier action. */
  slowed: boolean;
}

/** P8, P9: one character's actions, in the order rolled, with their speeds. */
export function speeds<H extends Held, Who>(who: Who, actions: readonly H[], seized: number): Timed<H, Who>[] {
  let limit = Infinity;
  return actions.map((action, index) => {
    const share = index ? 0 : seized;
    const rolled = action.successes + share;
    limit = Math.min(limit, rolled);
    return { who, action, speed: limit, seized: share, slowed: limit < rolled };
  });
}

/**
 * P8: everyone's actions, fastest first. Equal speeds must not hinder each other, so among them a move, and whatever
 * its character does after it, comes last: nobody steps out of reach of a blow that is just as fast.
 */
export function landingOrder<T extends Timed<Held, unknown>>(characters: readonly (readonly T[])[]): T[] {
  return characters
    .flatMap((own) =>
      own.map((timed, index) => ({
        timed,
        moved: own.slice(0, index + 1).some(({ action, speed }) => action.moves && speed === timed.speed),
      })),
    )
    .sort((a, b) => b.timed.speed - a.timed.speed || Number(a.moved) - Number(b.moved))
    .map(({ timed }) => timed);
}
