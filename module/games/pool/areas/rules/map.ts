export const MOVE_MODES = ["foot", "flight", "swimming"] as const;
export type MoveMode = (typeof MOVE_MODES)[number];

export const MAX_AREAS = 500;
export const MAX_LINKS = 5000;

/** P6: the kinds of action that a complication can affect. */
export const ACTION_KINDS = ["melee", "ranged", "movement"] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/** P6: weather, footing or a tight space, which costs each action that it affects 1D. */
export interface Complication extends Record<ActionKind, boolean> {
  name: string;
}

/** A4: a roll that gets past a link, or opens it. `trait` is an attribute or a skill. */
export interface LinkTest {
  trait: string;
  difficulty: number;
}

export interface Area {
  id: string;
  name: string;
  /** A3: the successes that it takes to enter. */
  cost: Record<MoveMode, number>;
  /** A5: the most links that sight crosses, or null for no limit. */
  visibility: number | null;
  hidden: boolean;
  complications: Complication[];
  /** The uuid of the Scene Region that it is tied to, or blank. */
  region: string;
  /** A6: the link that it was split from. */
  splitFrom: Link | null;
}

export interface Link {
  id: string;
  from: string;
  to: string;
  /** What the obstacle is called, or blank. */
  name: string;
  move: boolean;
  sight: boolean;
  extraCost: number;
  test: LinkTest | null;
  shut: boolean;
  opens: LinkTest | null;
}

/** A map as it is stored. */
export interface AreaMap {
  areas: Area[];
  links: Link[];
  visibility: number | null;
}
