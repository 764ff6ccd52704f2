export interface Copy {
  name: string;
  /** The name that its actor gives to new tokens. A number at the end of that one is part of the name. */
  usual: string;
}

/** Our own numbers are bare, and those that Foundry appends are in brackets. */
const NUMBER = / \(?(\d+)\)?$/;

/** Whether `name` is `usual` with a copy's number after it. */
export const isNumbered = (name: string, usual: string): boolean => name !== usual && withoutNumber(name) === usual;

export const withoutNumber = (name: string): string => name.replace(NUMBER, "");

const stemOf = ({ name, usual }: Copy): string => (name === usual ? name : withoutNumber(name));

/**
 * New names for copies that cannot be told apart. The first to hold a number keeps it, and the rest get the lowest
 * that are free, in order. One with no namesake is left alone.
 */
export function newNames<C extends Copy>(copies: readonly C[]): Map<C, string> {
  const groups = new Map<string, C[]>();
  for (const copy of copies) groups.set(stemOf(copy), [...(groups.get(stemOf(copy)) ?? []), copy]);
  const names = new Map<C, string>();
  for (const [stem, group] of groups) {
    const taken = new Set<number>();
    const unnumbered = group.filter(({ name }) => {
      const number = name === stem ? undefined : Number(NUMBER.exec(name)?.[1]);
      if (number === undefined || taken.has(number)) return group.length > 1;
      taken.add(number);
      return false;
    });
    let next = 0;
    for (const copy of unnumbered) {
      do next += 1;
      while (taken.has(next));
      names.set(copy, `${stem} ${next}`);
    }
  }
  return names;
}
