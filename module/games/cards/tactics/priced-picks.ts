// A tactic tries the same complications and offsets on turn after turn, so each set of them is priced only once.
import { BoundedMemo, cachedByItems, type ItemState, type Rulings, sumOf, type WorldReader } from "../../../engine";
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

/** The latest of some attempts that are priced alike, with its world. */
interface Priced {
  world: WorldReader;
  attempt: AttackAttempt;
  helpful?: Pick[];
}

/** Some complications with some offsets. What they cost, and what could be added, is worked out when first asked for. */
export class PricedPicks {
  #complications: FinalComplication[] | undefined;
  #withAnOffset: PricedPicks[] | undefined;
  #withAnother: PricedPicks[] | undefined;

  constructor(
    readonly latest: Priced,
    readonly picks: Pick[] = [],
    readonly offsets: Offset[] = [],
  ) {}

  get complications(): FinalComplication[] {
    return (this.#complications ??= previewComplications(this.latest.world, this.#attempt()));
  }

  /** The same with each further offset that they could have. */
  get withAnOffset(): PricedPicks[] {
    const { latest, picks, offsets } = this;
    return (this.#withAnOffset ??= furtherOffsets(latest.world, this.#attempt()).map(
      (each) => new PricedPicks(latest, picks, [...offsets, each]),
    ));
  }

  /** The same with each other complication that could help as the last of `picks`, and with no offsets. */
  get withAnother(): PricedPicks[] {
    const { latest, picks } = this;
    return (this.#withAnother ??= (latest.helpful ??= picksFor(latest.world, latest.attempt))
      .filter(({ id }) => !picks.some((pick) => pick.id === id))
      .map((each) => new PricedPicks(latest, [...picks, each])));
  }

  #attempt(): AttackAttempt {
    const { attempt } = this.latest;
    return { ...attempt, args: { ...attempt.args, complications: this.picks, offsets: this.offsets } };
  }
}

const MOST_KEPT = 40;

/** A character's plain attempts by their `pricingKey`, and the world's rulings and items that they were made under. */
const knownOf = cachedByItems((): { rulings?: Rulings; library: ItemState[]; plain: BoundedMemo<PricedPicks> } => ({
  library: [],
  plain: new BoundedMemo(MOST_KEPT),
}));

/** An attempt with no complication picked. */
export function pricedPlain(world: WorldReader, attempt: AttackAttempt): PricedPicks {
  const known = knownOf(attempt.attacker);
  const { rulings, library } = world;
  if (known.rulings !== rulings || !isSameList(known.library, library))
    Object.assign(known, { rulings, library: [...library], plain: new BoundedMemo(MOST_KEPT) });
  const found = known.plain.get(pricingKey(world, attempt), () => new PricedPicks({ world, attempt }));
  found.latest.world = world;
  found.latest.attempt = attempt;
  return found;
}

const isSameList = <T>(one: readonly T[], other: readonly T[]): boolean =>
  one.length === other.length && one.every((each, at) => each === other[at]);
