import { type Modifier, protection } from "./items";

/** The modifier that an armor's sheet shows as one number, if it has one. */
export const protectionIn = (modifiers: readonly Modifier[]): Modifier | undefined =>
  modifiers.find(({ target, always }) => target === "toughness" && always);

/** An armor's modifiers with a new protection. At 0 it has none. */
export function withProtection(modifiers: readonly Modifier[], value: number): Modifier[] {
  const old = protectionIn(modifiers);
  const changed = value ? [protection(value)] : [];
  return old ? modifiers.flatMap((each) => (each === old ? changed : each)) : [...modifiers, ...changed];
}
