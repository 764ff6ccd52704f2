import { Refusal, signed, text } from "../../../engine";
import type { AskedRoll } from "../../common/asked-roll";
import { columnName } from "../pulls";
import { checkedBumps } from "../rules/ladder";
import { pull } from "./tests";

/** G6: a test, which is the same for every hero. */
export function checkRoll(_world: unknown, _character: unknown, { column, bumps: given = 0 }: AskedRoll) {
  if (!column) throw new Refusal("PNP.Check.Refused.NoColumn");
  const bumps = checkedBumps(given);
  const test = text("PNP.Cards.Test", { column: columnName(column) });
  const name = bumps ? text("PNP.Check.Bumped", { test, bumps: signed(bumps) }) : test;
  return { action: pull, args: { column, bumps }, name };
}
