import { isMajorOrNamed } from "../games/common/character";

/** The derived value that a token's bar shows. The manifest names it as `primaryTokenAttribute`. */
export const HEALTH = "health";

/** Foundry's numbers for a token's side, and for who sees its name and bars. The compendium build has no `CONST`. */
const [FRIENDLY, HOVER, OWNER, ALWAYS] = [1, 30, 40, 50];

/** A hero's token: one with a player owner, or from a compendium of heroes. Without sight, its player sees black. */
export const HERO_TOKEN = { disposition: FRIENDLY, displayName: ALWAYS, displayBars: ALWAYS, sight: { enabled: true } };

/** What a new character's token starts with. */
export function tokenSettings(rank: unknown, isHero: boolean) {
  const isMajor = isMajorOrNamed(rank);
  return {
    actorLink: isMajor,
    bar1: { attribute: HEALTH },
    ...(isHero ? HERO_TOKEN : { displayName: HOVER, displayBars: OWNER, sight: { enabled: isMajor } }),
  };
}

/** Format 1 gave tokens these bars, which fill up as a character is hurt. */
const OLD_BARS: unknown[] = ["wounds", "harm.physical"];

/** The changes to a token that still has the bar that format 1 gave it. Any other has been set up on purpose. */
export function upgradedToken(bar: unknown, rank: unknown, hasPlayerOwner: boolean): object | undefined {
  if (!OLD_BARS.includes(bar)) return undefined;
  const sight = isMajorOrNamed(rank) && { sight: { enabled: true } };
  return { bar1: { attribute: HEALTH }, ...(hasPlayerOwner ? HERO_TOKEN : sight) };
}
