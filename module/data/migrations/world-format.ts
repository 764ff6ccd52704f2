import { Refusal } from "../../engine";
import { SYSTEM_ID } from "../../foundry/system";
import { FORMAT } from "../format";

/** Everything in the world has `reached` this format, and nothing is beyond the one that was last `begun`. */
interface WorldFormat {
  reached: number;
  begun: number;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "pool-and-pull.format": Partial<WorldFormat>;
  }
}

/** The format of a world that has not stored one. Format 1 never did. */
let assumed = 1;

export const hasStoredFormat = (): boolean => "reached" in (game.settings?.get(SYSTEM_ID, "format") ?? {});

/** Called when the game is ready. A world that no release has opened has nothing to migrate, and can be used at once. */
export function detectNewWorld(): void {
  const isEmpty = [game.actors, game.items, game.combats, game.messages].every((collection) => !collection?.size);
  if (isEmpty && !game.settings?.get(SYSTEM_ID, "welcomed")) assumed = FORMAT;
}

export function worldFormat(): WorldFormat {
  return { reached: assumed, begun: assumed, ...game.settings?.get(SYSTEM_ID, "format") };
}

export const isNewer = (): boolean => worldFormat().begun > FORMAT;

/** Whether this release may write to the world. */
export const isCurrent = (): boolean => !isNewer() && worldFormat().reached === FORMAT;

/** Refuses a write that would mix two formats. `format` is that of the one document, if there is one. */
export function requireCurrent(format = FORMAT): void {
  if (isNewer()) throw new Refusal("PNP.Migration.NewerWorld");
  if (!isCurrent()) throw new Refusal("PNP.Migration.Pending");
  if (format > FORMAT) throw new Refusal("PNP.Migration.NewerDocument");
}
