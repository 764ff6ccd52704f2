import type { askAttack } from "./attack-form";
import type { askPull } from "./pull-form";

/** The dialogs load when they are first opened, which keeps them out of start-up. */
export const openAttack: typeof askAttack = async (...args) => (await import("./attack-form")).askAttack(...args);
export const openPull: typeof askPull = async (...args) => (await import("./pull-form")).askPull(...args);
