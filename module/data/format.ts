import { integer } from "../engine";
import { STEPS } from "./migrations/steps";

/** The version of everything that this release stores. */
export const FORMAT = STEPS.length + 1;

/** Every stored model starts with these fields. */
export const versioned = { format: integer(1, Number.MAX_SAFE_INTEGER, FORMAT) };
