import type { PoolRulings } from "./rulings";

/** P20-P23: what has happened to someone since their Mortal Wound. None of it counts while they have fewer wounds. */
export interface Mortal {
  stable: boolean;
  /** Cinematic: they have forced themselves to keep going. */
  going: boolean;
  /** Cinematic: a further wound has ended any hope of keeping going. */
  spent: boolean;
  /** Gritty: they have passed out. */
  unconscious: boolean;
  /** They owe a last roll, and failing it kills. */
  lastChance: boolean;
  /** The rules have killed a major character, and the GM has yet to agree. */
  doomed: boolean;
  dead: boolean;
}

export const NO_MORTAL_STATE: Readonly<Mortal> = {
  stable: false,
  going: false,
  spent: false,
  unconscious: false,
  lastChance: false,
  doomed: false,
  dead: false,
};

export interface Body {
  rank: "major" | "minor";
  wounds: number;
  mortal: Mortal;
}

type MortalRulings = Pick<PoolRulings, "genre" | "mortalWound">;

export type Fate = "well" | "dying" | "stable" | "doomed" | "dead";
export type Way = "might" | "will" | "drama";

/** A survival roll. Failing a `fatal` one kills. */
export interface SurvivalRoll {
  goal: "live" | "keepGoing" | "stabilize";
  ways: Way[];
  fatal: boolean;
}

/** P19: the wound at which the count stops. */
export function woundLimit(rank: Body["rank"], { mortalWound }: Pick<MortalRulings, "mortalWound">): number {
  return rank === "major" ? mortalWound : 1;
}

export function fateOf({ rank, wounds, mortal }: Body, rulings: MortalRulings): Fate {
  if (wounds < woundLimit(rank, rulings)) return "well";
  if (mortal.dead || (rank === "minor" && rulings.genre !== "cinematic")) return "dead";
  if (mortal.doomed) return "doomed";
  return mortal.stable ? "stable" : "dying";
}

/** Whether they can take no actions. */
export function isIncapacitated(body: Body, rulings: MortalRulings): boolean {
  const fate = fateOf(body, rulings);
  if (fate === "well") return false;
  if (fate === "dead" || fate === "doomed" || body.rank === "minor") return true;
  return { gritty: true, cinematic: !body.mortal.going, epic: false }[rulings.genre];
}

const marked = (body: Body, marks: Partial<Mortal>): Body => ({ ...body, mortal: { ...body.mortal, ...marks } });

/** P19: one hit's wounds. However many they are, only a later hit is a further wound. */
export function afterWounds(body: Body, wounds: number, rulings: MortalRulings): Body {
  const fate = fateOf(body, rulings);
  if (wounds < 1 || fate === "dead" || fate === "doomed") return body;
  if (fate === "well") {
    return { ...body, wounds: Math.min(body.wounds + wounds, woundLimit(body.rank, rulings)), mortal: NO_MORTAL_STATE };
  }
  if (body.rank === "minor") return marked(body, { stable: false });
  const further = { gritty: { doomed: true }, cinematic: { going: false, spent: true }, epic: { lastChance: true } };
  return marked(body, { stable: false, ...further[rulings.genre] });
}

/** The survival roll that is open to them. All but a last chance come once a round. */
export function survivalRollOf(body: Body, rulings: MortalRulings): SurvivalRoll | undefined {
  const fate = fateOf(body, rulings);
  const { going, spent, lastChance } = body.mortal;
  if (body.rank === "minor" || (fate !== "dying" && fate !== "stable")) return undefined;
  const any: Way[] = ["might", "will", "drama"];
  if (rulings.genre === "cinematic") {
    if (fate === "dying" && lastChance) return { goal: "stabilize", ways: ["might"], fatal: true };
    return going || spent ? undefined : { goal: "keepGoing", ways: any, fatal: false };
  }
  if (fate === "stable") return undefined;
  if (rulings.genre === "gritty") return { goal: "live", ways: ["might"], fatal: true };
  return { goal: "stabilize", ways: any, fatal: lastChance };
}

export function afterSurvivalRoll(body: Body, roll: SurvivalRoll, passed: boolean): Body {
  if (!passed) return roll.fatal ? marked(body, { doomed: true, lastChance: false }) : body;
  if (roll.goal === "stabilize") return stabilized(body);
  return roll.goal === "keepGoing" ? marked(body, { going: true }) : body;
}

export function stabilized(body: Body): Body {
  return marked(body, { stable: true, unconscious: false, lastChance: false, doomed: false });
}

export const passedOut = (body: Body): Body => marked(body, { unconscious: true });
export const killed = (body: Body): Body => marked(body, { dead: true, doomed: false, lastChance: false });

/** A Gritty major character is left as they are, for the GM to settle. */
export function afterScene(body: Body, rulings: MortalRulings): Body {
  if (fateOf(body, rulings) !== "dying") return body;
  if (body.rank === "minor") return killed(body);
  return rulings.genre === "gritty" ? body : marked(body, { lastChance: true });
}
