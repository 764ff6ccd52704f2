// A tactic tries the same complications and offsets on turn after turn, so each set of them is priced only once.
import { once } from "es-toolkit";
import { BoundedMemo, cachedByItems, type ItemState, type Rulings, sumOf, type WorldReader } from "../../../engine";
import type { AttackArgs, Offset } from "../attack/args";
import { isInFrame } from "../attack/frame";
import type { FinalComplication } from "../attack/pricing";
import { minimumOf, offsetSources, previewComplications, priceComplications, pricingKey } from "../attack/pricing";
import { type AttackAttempt, isMelee } from "../attack/profile";
import { allComplications, isBarred } from "../catalog";
import { DIFFICULTIES, type Effect } from "../rules/complications";

type Pick = AttackArgs["complications"][number];

/** Some complications with some offsets, what they cost, and what could be added to them. */
export interface PricedPicks {
  picks: Pick[];
  offsets: Offset[];
  complications: FinalComplication[];
  /** The same with each further offset that they could have. */
  withAnOffset(): PricedPicks[];
  /** The same with each complication that could help, and with no offsets. The new one is the last of `picks`. */
  withAnother(): PricedPicks[];
}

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

/** Every set of complications for the attempts that are priced alike. Each is worked out when it is first asked for. */
class PriceList {
  readonly plain: PricedPicks;
  readonly #helpful = once(() => picksFor(this.world, this.attempt));

  /** Both are those of the latest attempt that it stands for. */
  constructor(
    public world: WorldReader,
    public attempt: AttackAttempt,
  ) {
    this.plain = this.#priced([], []);
  }

  #priced(picks: Pick[], offsets: Offset[]): PricedPicks {
    const attempt = () => ({ ...this.attempt, args: { ...this.attempt.args, complications: picks, offsets } });
    const unpicked = () => this.#helpful().filter(({ id }) => !picks.some((pick) => pick.id === id));
    return {
      picks,
      offsets,
      complications: previewComplications(this.world, attempt()),
      withAnOffset: once(() =>
        furtherOffsets(this.world, attempt()).map((each) => this.#priced(picks, [...offsets, each])),
      ),
      withAnother: once(() => unpicked().map((each) => this.#priced([...picks, each], []))),
    };
  }
}

const MOST_LISTS = 40;

/** A character's lists, and the world's rulings and items that they were made under. */
const knownOf = cachedByItems((): { rulings?: Rulings; library: ItemState[]; lists: BoundedMemo<PriceList> } => ({
  library: [],
  lists: new BoundedMemo(MOST_LISTS),
}));

/** An attempt with no complication picked. */
export function pricedPlain(world: WorldReader, attempt: AttackAttempt): PricedPicks {
  const known = knownOf(attempt.attacker);
  const { rulings, library } = world;
  if (known.rulings !== rulings || !isSameList(known.library, library))
    Object.assign(known, { rulings, library: [...library], lists: new BoundedMemo(MOST_LISTS) });
  const list = known.lists.get(pricingKey(world, attempt), () => new PriceList(world, attempt));
  list.world = world;
  list.attempt = attempt;
  return list.plain;
}

const isSameList = <T>(one: readonly T[], other: readonly T[]): boolean =>
  one.length === other.length && one.every((each, at) => each === other[at]);
