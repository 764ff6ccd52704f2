import { type Preferences, PREFERENCES, type Rulings } from "../engine";
import { Queue } from "../foundry/queue";
import { SYSTEM_ID } from "../foundry/system";
import { checkedRulings } from "../games/schema";
import { requireCurrent } from "./migrations/world-format";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "pool-and-pull.rulings": Record<string, unknown>;
    "pool-and-pull.autoApply": boolean;
    "pool-and-pull.autoEndTurn": boolean;
    "pool-and-pull.showOdds": boolean;
    "pool-and-pull.autoPlayFoes": boolean;
    "pool-and-pull.popOutTracker": boolean;
    "pool-and-pull.referee": string;
    "pool-and-pull.welcomed": boolean;
  }
}

let current: Rulings | undefined;

/** The world's rulings. If a macro has stored ones that cannot be played, the defaults are used. */
export function rulings(): Rulings {
  try {
    return (current ??= checkedRulings(game.settings?.get(SYSTEM_ID, "rulings")));
  } catch (error) {
    console.warn(error);
    return (current = checkedRulings({}));
  }
}

export async function setRulings(chosen: unknown): Promise<void> {
  requireCurrent();
  await game.settings?.set(SYSTEM_ID, "rulings", checkedRulings(chosen));
}

const saving = new Queue();

/** Each change starts from the rulings as the one before it left them. */
export function changeRulings(change: (current: Rulings) => unknown): Promise<void> {
  return saving.add(() => setRulings(change(rulings())));
}

const PREFERENCE_KEYS = ["autoApply", "autoEndTurn", "showOdds"] as const;

export function preferences(): Preferences {
  const chosen = PREFERENCE_KEYS.map((key) => [key, game.settings?.get(SYSTEM_ID, key)] as const);
  return { ...PREFERENCES, ...Object.fromEntries(chosen) };
}

export const playsFoesUnasked = (): boolean => game.settings?.get(SYSTEM_ID, "autoPlayFoes") ?? false;

export const popsOutTracker = (): boolean => game.settings?.get(SYSTEM_ID, "popOutTracker") ?? false;

/** The options of a world setting that only the system changes. */
const INTERNAL = { scope: "world", config: false } as const;

/** The options of a checkbox in Foundry's settings window. */
function checkbox(key: string, scope: "world" | "client", initial: boolean) {
  const labels = { name: `PNP.Setting.${key}.name`, hint: `PNP.Setting.${key}.hint` };
  return { ...labels, scope, config: true, type: Boolean, default: initial };
}

/** `play` is given the rulings as they were, if it is they that have changed. */
export function registerSettings(onChange: { play: (before?: Rulings) => void; referee: () => void }): void {
  const reloadRulings = () => {
    const before = current;
    current = undefined;
    onChange.play(before);
  };
  game.settings?.register(SYSTEM_ID, "rulings", { ...INTERNAL, type: Object, default: {}, onChange: reloadRulings });
  for (const key of PREFERENCE_KEYS) {
    game.settings?.register(SYSTEM_ID, key, {
      ...checkbox(key, "world", PREFERENCES[key]),
      onChange: () => onChange.play(),
    });
  }
  game.settings?.register(SYSTEM_ID, "autoPlayFoes", checkbox("autoPlayFoes", "world", false));
  game.settings?.register(SYSTEM_ID, "popOutTracker", checkbox("popOutTracker", "client", true));
  game.settings?.register(SYSTEM_ID, "welcomed", { ...INTERNAL, type: Boolean, default: false });
  game.settings?.register(SYSTEM_ID, "referee", { ...INTERNAL, type: String, default: "", onChange: onChange.referee });
}
