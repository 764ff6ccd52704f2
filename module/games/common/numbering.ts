export interface Copy {
  name: string;
  /** The name that its actor gives to new tokens. A number at the end of that one is part of the name. */
  usual: string;
  /** They are an actor in person, as a linked token is. */
  isLinked?: boolean;
  hidden?: boolean;
}

/** Our own numbers are bare, and those that Foundry appends are in brackets. */
const NUMBER = / \(?(\d+)\)?$/;

/** Whether `name` is `usual` with a copy's number after it. */
export const isNumbered = (name: string, usual: string): boolean => name !== usual && withoutNumber(name) === usual;

export const withoutNumber = (name: string): string => name.replace(NUMBER, "");

const stemOf = ({ name, usual }: Copy): string => (name === usual ? name : withoutNumber(name));

/**
 * The one who keeps a plain name, and counts as the first: a character among their own copies, or the only one in sight,
 * whose number would give the others away.
 */
function unchangedAmong<C extends Copy>(group: readonly C[], stem: string): C | undefined {
  const linked = group.filter(({ isLinked, name }) => isLinked && name === stem);
  const seen = group.filter(({ hidden }) => !hidden);
  return [seen, linked].find((some) => some.length === 1 && some[0]?.name === stem)?.[0];
}

/**
 * New names for copies that cannot be told apart. The first to hold a number keeps it, and the rest get the lowest
 * that are free, in order. One with no namesake is left alone.
 */
export function newNames<C extends Copy>(copies: readonly C[]): Map<C, string> {
  const groups = new Map<string, C[]>();
  for (const copy of copies) groups.set(stemOf(copy), [...(groups.get(stemOf(copy)) ?? []), copy]);
  const names = new Map<C, string>();
  for (const [stem, group] of groups) {
    const unchanged = unchangedAmong(group, stem);
    const taken = new Set<number>();
    const unnumbered = group.filter((copy) => {
      if (copy === unchanged) return false;
      const { name } = copy;
      const number = name === stem ? undefined : Number(NUMBER.exec(name)?.[1]);
      if (number === undefined || taken.has(number)) return group.length > 1;
      taken.add(number);
      return false;
    });
    let next = unchanged ? 1 : 0;
    for (const copy of unnumbered) {
      do next += 1;
      while (taken.has(next));
      names.set(copy, `${stem} ${next}`);
    }
  }
  return names;
}
