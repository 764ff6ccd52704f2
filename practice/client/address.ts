import { isSeat, PREFIX } from "../shared/protocol";

const query = new URLSearchParams(location.search);
const seatName = query.get("seat");

export const seat = isSeat(seatName) ? seatName : null;
export const generation = query.get("generation") === "13" ? 13 : 14;
export const worldName = query.get("world") ?? "world";
export const askedTheme = query.get("theme");
export const askedLanguage = query.get("lang") ?? "en";
export const wantsDice3d = query.get("dice3d") === "1";

export function addressProblem(): string | undefined {
  if (seatName !== null && !seat) return `There is no seat called "${seatName}".`;
  if (!["13", "14", null].includes(query.get("generation"))) return "The generation must be 13 or 14.";
  return /^[\w-]{1,64}$/.test(worldName) ? undefined : "A world's name is up to 64 letters, digits, - and _.";
}

/** This page's address with some parameters changed, or with null removed. */
export function addressWith(changes: Record<string, string | null>): string {
  const next = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) next.delete(key);
    else next.set(key, value);
  }
  return `${PREFIX}?${next.toString()}`;
}
