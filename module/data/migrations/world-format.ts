import { SYSTEM_ID } from "../../foundry/system";
import { Refusal } from "../../rules/refusal";
import { FORMAT } from "../format";

/** Everything in the world has `reached` this format, and nothing is beyond the one that was last `begun`. */
export interface WorldFormat {
  reached: number;
  begun: number;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "pool-and-pull.format": Partial<WorldFormat>;
  }
}

export function worldFormat(): WorldFormat {
  return { reached: 1, begun: 1, ...game.settings?.get(SYSTEM_ID, "format") };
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
