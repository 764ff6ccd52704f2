import { SYSTEM_ID } from "../../foundry";

/** Called on this client alone, when a saved encounter or today's party has changed and no document has. */
export const LINE_UP_CHANGED = `${SYSTEM_ID}.lineUpChanged`;
