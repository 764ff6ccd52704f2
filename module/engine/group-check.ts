// G6: what the action that calls a group check and the referee that gathers its rolls must agree on.

/** The action shows one offer for each hero, which is the roll that they are asked for. */
export const GROUP_CHECK = "party.check";

/** It also shows the GM a choice under each hero's uuid. With this value, the check goes on without them. */
export const LEFT_OUT = "out";
