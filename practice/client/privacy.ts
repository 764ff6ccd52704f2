import type { Plain } from "../shared/objects";
import { generation } from "./address";
import { fault } from "./faults";
import { settings } from "./settings";
import { game } from "./state";

const LABELS = { public: "Public", gm: "Private to GMs", blind: "Blind", self: "Only me" };

/** The name of the core setting, and of the option, in this generation. */
export const MODE_KEY = generation === 13 ? "rollMode" : "messageMode";

export const MODES: Record<string, { label: string }> = Object.fromEntries(
  Object.entries(generation === 13 ? LABELS : { ...LABELS, ic: "In character" }).map(([mode, label]) => [
    generation === 13 ? `${mode}roll` : mode,
    { label },
  ]),
);

export const currentMode = (): string => settings.get("core", MODE_KEY) as string;

export function modeOption(options: Plain): string | undefined {
  const other = generation === 13 ? "messageMode" : "rollMode";
  if (options[other] !== undefined) throw fault(`Generation ${generation} has no option ${other}.`);
  return options[MODE_KEY] as string | undefined;
}

export function applyMode(data: Plain, mode: string = currentMode()): Plain {
  if (!Object.hasOwn(MODES, mode)) throw fault(`"${mode}" is not a ${MODE_KEY} of generation ${generation}.`);
  const kind = mode.replace(/roll$/, "");
  if (kind === "self") data.whisper = [game.userId];
  else if (kind !== "gm" && kind !== "blind") data.whisper = [];
  else if (!Array.isArray(data.whisper) || !data.whisper.length) {
    data.whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
  }
  data.blind = kind === "blind";
  return data;
}
