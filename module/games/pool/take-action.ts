import * as v from "valibot";
import { MAX_DICE } from "./rules/dice";
import { wholeNumber } from "../../engine/refusal";
import { type Blank, named, type Text, text } from "../../engine/text";
import type { Play } from "../../engine/action-context";
import type { Stage } from "../../engine/world-reader";
import type { PoolCharacter } from "../../engine/world";
import { holderOf, isOut, isStunned } from "./status";
import { type Rolled, throwDice } from "./rolling";
import { type Attempt, isAttack, poolFor, standingComplications } from "./dice-pool";
import { changeTally, inFight, isClash, tallyOf } from "./round-actions";

/** The key under which an action in a clash waits to be released. */
export const LANDING = "landing";

const footing = v.object({ out: v.boolean(), stunned: v.boolean(), held: v.boolean(), wounds: v.number() });
type Footing = v.InferOutput<typeof footing>;

/** What a held action is released with. Nothing at all means that its round ended first. */
const landing = v.object({
  speed: v.number(),
  seized: v.number(),
  /** How its character stood before anything of this speed landed. */
  before: footing,
});
export type Landing = v.InferOutput<typeof landing>;

export function footingOf(character: PoolCharacter, stage: Stage): Footing {
  return {
    out: isOut(character, stage),
    stunned: isStunned(character),
    held: Boolean(holderOf(character, stage)),
    wounds: character.system.wounds.value,
  };
}

export interface Action extends Rolled {
  /** It was held in a clash, and has now landed. */
  held: boolean;
  /**
   * P10: a condition that is checked as the action lands. In a free round, failing it refuses the action. In a clash
   * the action is lost and this gives false, unless the GM lets it go ahead on the card.
   */
  allows(holds: boolean, key: string, args?: Record<string, Blank>): boolean;
}

/** Refuses what the rules do not allow, and counts the action. All that it gives stays as it was when rolled. */
function begin(play: Play, character: PoolCharacter, attempt: Attempt) {
  const { parts, dice, least, actions, objections } = poolFor(play, character, attempt);
  for (const { key, args } of objections) play.require(false, key, args);
  const { previewed } = attempt.choices ?? {};
  if (previewed !== undefined) {
    const shown = wholeNumber(text("PNP.Term.Pool"), previewed, 0, MAX_DICE);
    play.require(shown === dice, "PNP.Pool.Refused.PoolChanged", { who: named(character), shown, dice });
  }
  const place = attempt.free ? undefined : inFight(play, character);
  if (place && play.alone) play.note(text("PNP.Pool.Action.Uncounted"), { warning: true });
  const counts = place && !play.alone;
  if (counts) changeTally(play, place, { declared: actions, used: tallyOf(place).used + 1, passed: false });
  return {
    ...{ parts, least, actions, label: attempt.trait.label, footing: footingOf(character, play) },
    number: counts ? tallyOf(place).used : 0,
    clash: Boolean(counts && isClash(place.fight, play)),
    complications: standingComplications(play, character, attempt.kind).length,
  };
}

/** P10: what faster actions have done to this one. What landed at the same speed does not count against it. */
function hindered(play: Play, character: PoolCharacter, attempt: Attempt, begun: Begun, { before }: Landing) {
  const now = footingOf(character, play);
  const stunned = before.stunned && now.stunned;
  const held = before.held && now.held;
  const then = begun.footing;
  const struck =
    Math.max(0, before.wounds - then.wounds) +
    Number(stunned && !then.stunned) +
    Number(held && !then.held && isAttack(attempt.kind)) +
    Math.max(0, standingComplications(play, character, attempt.kind).length - begun.complications);
  const who = named(character);
  const stops: [boolean, Text][] = [
    [before.out && !then.out, text("PNP.Pool.Lost.Out", { who })],
    [Boolean(attempt.leaves) && stunned, text("PNP.Pool.Refused.StunnedStays", { who })],
    [Boolean(attempt.leaves) && held, text("PNP.Pool.Refused.HeldStays", { who })],
  ];
  return { struck, stop: stops.find(([applies]) => applies)?.[1] ?? null };
}

type Begun = ReturnType<typeof begin>;

function goesAhead(play: Play, why: Text): boolean {
  const options = [
    { value: "lost", label: text("PNP.Pool.Lost.Stands") },
    { value: "ahead", label: text("PNP.Pool.Lost.GoesAhead") },
  ];
  if (play.choice(`lost ${why.key}`, text("PNP.Pool.Lost.Choice"), "lost", options) === "ahead") return true;
  play.outcome("plain", text("PNP.Pool.Lost.Title"), why);
  return false;
}

/**
 * Takes an action: refuses it or counts it (P5), rolls it, and in a clash holds it until it lands (P8-P10).
 * Set the card's title first. Gives nothing if the action was lost while it was held.
 * With `atOnce`, it is never held.
 */
export function takeAction(
  play: Play,
  character: PoolCharacter,
  attempt: Attempt & { atOnce?: boolean },
): Action | undefined {
  const begun = play.once("action", () => begin(play, character, attempt));
  const { parts, least, label, number, actions } = begun;
  if (actions > 1) {
    const count = text(number ? "PNP.Pool.Action.Number" : "PNP.Pool.Part.Actions", { number, actions });
    play.subtitle = play.subtitle ? text("PNP.Pool.Action.Both", { what: play.subtitle, count }) : count;
  }
  const roll = { key: "action", who: character.uuid, label, parts, least };
  const rolled = throwDice(play, roll);
  if (!begun.clash || attempt.atOnce) {
    play.show(rolled.line);
    const allows: Action["allows"] = (holds, key, args) => (play.require(holds, key, args), true);
    return { ...rolled, held: false, allows };
  }

  play.once("held", () => {
    const place = inFight(play, character);
    const entry = { exchange: play.id, successes: rolled.successes, moves: Boolean(attempt.leaves) };
    if (place) changeTally(play, place, { held: [...tallyOf(place).held, entry] });
  });
  const released = play.hold(LANDING);
  const timing = v.is(landing, released) ? released : undefined;
  const { struck, stop } = play.once("hindered", () =>
    timing ? hindered(play, character, attempt, begun, timing) : { struck: 0, stop: text("PNP.Pool.Lost.Lapsed") },
  );
  if (timing) play.note(text(timing.seized ? "PNP.Pool.Clash.LandsSeized" : "PNP.Pool.Clash.Lands", speedOf(timing)));
  const landed = throwDice(play, { ...roll, struck });
  play.show(landed.line);
  if (stop && !goesAhead(play, stop)) return undefined;
  const gone = rolled.dice - landed.dice;
  if (gone) play.note(text("PNP.Pool.Clash.Struck", { dice: gone }), { warning: true });
  return { ...landed, held: true, allows: (holds, key, args) => holds || goesAhead(play, text(key, args)) };
}

const speedOf = ({ speed, seized }: Landing) => ({ speed, seized });
