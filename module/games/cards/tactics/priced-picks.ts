// A tactic tries the same complications and offsets on turn after turn, so each set of them is priced only once.
import { BoundedMemo, CharacterCache, sumOf, type WorldReader } from "../../../engine";
import type { AttackArgs, Offset } from "../attack/args";
import { isInFrame } from "../attack/frame";
import type { FinalComplication } from "../attack/pricing";
import { minimumOf, offsetSources, previewComplications, priceComplications, pricingKey } from "../attack/pricing";
import { type AttackAttempt, isMelee } from "../attack/profile";
import { allComplications, isBarred } from "../catalog";
import { DIFFICULTIES, type Effect } from "../rules/complications";

type Pick = AttackArgs["complications"][number];

/** These do nothing that helps to win, or are left to the table. A sweep comes with naming several targets. */
const IDLE_EFFECTS: readonly Effect[] = ["stated", "none", "subdual", "knockback", "sweep"];

/** C18-C21: the complications that an attack may have, and that could help. */
function picksFor(world: WorldReader, { attacker, profile }: AttackAttempt): Pick[] {
  return allComplications(world, attacker).flatMap(({ id, grades, effects }) =>
    grades.flatMap((grade, at) => {
      const isIdle = grade.effect === "sweep" || (!effects && IDLE_EFFECTS.includes(grade.effect));
      if (isIdle || !isInFrame(profile.frame, id, grade) || isBarred(id, world)) return [];
      return grade.effect !== "thrown" || isMelee(profile) ? { id, grade: at } : [];
    }),
  );
}

/** C19: each further offset that an attack could have. Description is a player's to give, and the GM's to award. */
function furtherOffsets(world: WorldReader, attempt: AttackAttempt): Offset[] {
  const { priced } = priceComplications(world, attempt);
  const isUsed = (by: Offset["by"], element?: string) =>
    attempt.args.offsets.some((each) => each.by === by && each.element === element);
  return priced.flatMap((complication) => {
    const { id, parts } = complication;
    const sources = offsetSources(world, attempt, priced, id).filter(
      ({ by, element }) => by !== "description" && !isUsed(by, element),
    );
    const kinds = DIFFICULTIES.filter((kind) => sumOf(parts[kind]) > minimumOf(complication, kind, attempt));
    return sources.flatMap(({ by, element }) =>
      kinds.map((kind) => ({ complication: id, kind, by, ...(element && { element }) })),
    );
  });
}

/** One of some attempts that are priced alike, with its world. It has no complication picked. */
export interface PlainAttempt {
  world: WorldReader;
  attempt: AttackAttempt;
}

/**
 * Some complications with some offsets. What they cost, and what could be added, is worked out from the attempt that
 * first asks for it. No attempt is kept, since that would keep its whole fight in memory.
 */
export class PricedPicks {
  #complications: FinalComplication[] | undefined;
  #withAnOffset: PricedPicks[] | undefined;
  #withAnother: PricedPicks[] | undefined;

  constructor(
    readonly picks: Pick[] = [],
    readonly offsets: Offset[] = [],
    /** The complications that could help. All that are made from one plain attempt share the list. */
    private readonly helpful?: Pick[],
  ) {}

  complications(plain: PlainAttempt): FinalComplication[] {
    return (this.#complications ??= previewComplications(plain.world, this.#addedTo(plain)));
  }

  /** The same with each further offset that they could have. */
  withAnOffset(plain: PlainAttempt): PricedPicks[] {
    return (this.#withAnOffset ??= furtherOffsets(plain.world, this.#addedTo(plain)).map(
      (each) => new PricedPicks(this.picks, [...this.offsets, each]),
    ));
  }

  /** The same with each other complication that could help as the last of `picks`, and with no offsets. */
  withAnother({ world, attempt }: PlainAttempt): PricedPicks[] {
    if (this.#withAnother) return this.#withAnother;
    const { picks, helpful = picksFor(world, attempt) } = this;
    const others = helpful.filter(({ id }) => !picks.some((pick) => pick.id === id));
    return (this.#withAnother = others.map((each) => new PricedPicks([...picks, each], [], helpful)));
  }

  #addedTo({ attempt }: PlainAttempt): AttackAttempt {
    return { ...attempt, args: { ...attempt.args, complications: this.picks, offsets: this.offsets } };
  }
}

const MOST_KEPT = 100;

/** Each character's plain attempts, by their `pricingKey`. */
const plainAttempts = new CharacterCache<BoundedMemo<PricedPicks>>();

/** An attempt with no complication picked. */
export function pricedPlain({ world, attempt }: PlainAttempt): PricedPicks {
  const known = plainAttempts.get(
    attempt.attacker,
    [world.rulings, ...world.library],
    () => new BoundedMemo(MOST_KEPT),
  );
  return known.get(pricingKey(world, attempt), () => new PricedPicks());
}
