import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { ref } from "../../../engine/intent";
import { Refusal } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import type { CardCharacter } from "../../../engine/world";
import { addRepullOdds, pullCard } from "../pulls";
import {
  disengage,
  droppedWeapons,
  endGrapples,
  engagedWith,
  grappledBy,
  grapplerOf,
  isGrappled,
  leavesFreely,
  setConditions,
} from "../status";
import type { ClaimedTurn } from "../take-turn";
import { beginAction, claimTurn, finishAction, markUsed, resumeInterrupted, survivesInterruptions } from "../take-turn";
import { contestMargin, passesTest, pullArgs, showPassed, statedBumps } from "./tests";

const justActor = v.object({ actor: ref });

/** Refuses, when first stated, what would have nothing to act on. */
function expect(context: ActionContext, character: CardCharacter, holds: () => boolean, key: string): void {
  context.once("possible", () => {
    if (!holds()) throw new Refusal(key, { who: mention(character) });
  });
}

function canMove(context: ActionContext, character: CardCharacter): boolean {
  const { pinned, knockedDown } = character.system.conditions;
  return !pinned && !knockedDown && !isGrappled(character, context);
}

function requireFree(context: ActionContext, character: CardCharacter): void {
  const who = mention(character);
  context.require(!isGrappled(character, context), "PNP.Cards.Refused.Held", { who });
  context.require(!character.system.conditions.pinned, "PNP.Cards.Refused.Pinned", { who });
}

function requireMobile(context: ActionContext, character: CardCharacter): void {
  requireFree(context, character);
  context.require(!character.system.conditions.knockedDown, "PNP.Cards.Refused.Down", { who: mention(character) });
}

/** For a contest whose result decides whether the action is used. The turn waits while a repull could win it back. */
function finishContest(context: ActionContext, character: CardCharacter, turn: ClaimedTurn, used: boolean): void {
  addRepullOdds(context);
  markUsed(context, character, turn, "acted", used);
  const mayRepull = character.system.drama > 0 && !context.inputs.repulls.includes("pull");
  if (used && !mayRepull) finishAction(context, character, turn);
  else resumeInterrupted(context, character, turn);
}

/** C16 */
export const breakFree = defineAction({
  kind: "cards.breakFree",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(context, { actor, bumps, ticks }) {
    const character = context.character(actor, "cards");
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.BreakFree");
    expect(context, character, () => isGrappled(character, context), "PNP.Cards.Refused.NotHeld");
    const targets = context.once("holder", () => [grapplerOf(character, context)?.uuid ?? []].flat());
    const turn = claimTurn(context, character, ["acted"]);
    if (!survivesInterruptions(context, character, turn, { targets })) return;

    const column = "physical";
    const margin = contestMargin(
      context,
      pullCard(context, character, { key: "pull", label: text("PNP.Cards.Hold.Struggles"), column, ticks, parts }),
      targets.map((uuid) => {
        const request = { key: "holder pull", label: text("PNP.Cards.Hold.Holds"), column } as const;
        return pullCard(context, context.character(uuid, "cards"), request);
      }),
    );
    const wide = margin >= context.rulings.cards.wideMargin;
    if (margin) {
      context.change(character, { system: { heldBy: "" } });
      const detail = text(wide ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
      context.outcome("good", text("PNP.Cards.Hold.Free"), detail);
    } else {
      context.outcome("bad", text("PNP.Cards.Hold.StillHeld"), text("PNP.Cards.Move.UsesAction", { who }));
    }
    finishContest(context, character, turn, !wide);
  },
});

/** C16: free, and possible at any time. */
export const letGo = defineAction({
  kind: "cards.letGo",
  by: "owner",
  card: "step",
  args: justActor,
  run(context, { actor }) {
    const character = context.character(actor, "cards");
    const captives = grappledBy(character, context);
    expect(context, character, () => captives.length > 0, "PNP.Cards.Refused.HoldsNobody");
    context.title = text("PNP.Cards.Hold.LetsGo", { who: mention(character), captives: captives.map(mention) });
    context.announced = true;
    endGrapples(context, character);
  },
});

/** C17 */
export const leaveMelee = defineAction({
  kind: "cards.leaveMelee",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(context, { actor, bumps, ticks }) {
    const character = context.character(actor, "cards");
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.LeaveMelee");
    expect(context, character, () => engagedWith(character, context).length > 0, "PNP.Cards.Refused.NotEngaged");
    const targets = context.once("opponents", () => {
      requireMobile(context, character);
      return leavesFreely(character, context) ? [] : engagedWith(character, context).map(({ uuid }) => uuid);
    });
    const turn = claimTurn(context, character, targets.length ? ["moved", "acted"] : ["moved"]);
    markUsed(context, character, turn, "moved");
    if (!survivesInterruptions(context, character, turn, { targets, stillCan: () => canMove(context, character) }))
      return;

    if (!targets.length) {
      disengage(context, character);
      context.outcome("good", text("PNP.Cards.Move.Away"), text("PNP.Cards.Move.Freely", { who }));
      return resumeInterrupted(context, character, turn);
    }
    const column = "combat";
    const won = contestMargin(
      context,
      pullCard(context, character, { key: "pull", label: text("PNP.Cards.Move.Leaves"), column, ticks, parts }),
      targets.map((uuid) => {
        const request = { key: `against ${uuid}`, label: text("PNP.Cards.Opposes"), column } as const;
        return pullCard(context, context.character(uuid, "cards"), request);
      }),
    );
    if (won) disengage(context, character);
    const detail = text(won ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
    context.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Move.Away" : "PNP.Cards.Move.Stays"), detail);
    finishContest(context, character, turn, !won);
  },
});

/** C11: a move that needs a test, or that uses up the action. An ordinary move needs no card. */
export const trickyMove = defineAction({
  kind: "cards.move",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, cost: v.picklist(["test", "action"]) }),
  run(context, { actor, cost, bumps, ticks }) {
    const character = context.character(actor, "cards");
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.TrickyMove");
    context.once("possible", () => {
      requireMobile(context, character);
      context.require(leavesFreely(character, context), "PNP.Cards.Refused.Engaged", { who });
    });
    const turn = claimTurn(context, character, cost === "action" ? ["moved", "acted"] : ["moved"]);
    markUsed(context, character, turn, "moved");
    if (!survivesInterruptions(context, character, turn, { stillCan: () => canMove(context, character) })) return;

    if (cost === "action") {
      markUsed(context, character, turn, "acted");
      disengage(context, character);
      context.outcome("plain", text("PNP.Cards.Move.Moves"), text("PNP.Cards.Move.UsesAction", { who }));
      return finishAction(context, character, turn);
    }
    const label = text("PNP.Cards.Pull");
    const passed = passesTest(context, character, { key: "pull", label, column: "physical", ticks, parts });
    if (passed) disengage(context, character);
    showPassed(context, passed, text("PNP.Cards.Move.UsesMove", { who }));
    addRepullOdds(context);
    resumeInterrupted(context, character, turn);
  },
});

/** C20: being knocked down lasts until a move is spent. */
export const standUp = defineAction({
  kind: "cards.standUp",
  by: "owner",
  card: "step",
  args: justActor,
  run(context, { actor }) {
    const character = context.character(actor, "cards");
    expect(context, character, () => character.system.conditions.knockedDown, "PNP.Cards.Refused.NotDown");
    requireFree(context, character);
    const turn = claimTurn(context, character, ["moved"]);
    markUsed(context, character, turn, "moved");
    context.title = text("PNP.Cards.Move.StandsUp", { who: mention(character) });
    context.announced = true;
    setConditions(context, character, { knockedDown: false });
    resumeInterrupted(context, character, turn);
  },
});

/** C20: a pin ends with a Physical test, as an action. */
export const pullLoose = defineAction({
  kind: "cards.pullLoose",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(context, { actor, bumps, ticks }) {
    const character = context.character(actor, "cards");
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.PullLoose");
    expect(context, character, () => character.system.conditions.pinned, "PNP.Cards.Refused.NotPinned");
    const turn = beginAction(context, character);
    if (!turn) return;
    const label = text("PNP.Cards.Hold.Struggles");
    const passed = passesTest(context, character, { key: "pull", label, column: "physical", ticks, parts });
    if (passed) setConditions(context, character, { pinned: false });
    context.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Hold.Free" : "PNP.Cards.Hold.StillPinned"));
    addRepullOdds(context);
    finishAction(context, character, turn);
  },
});

/** C20: getting a dropped weapon back is an action. */
export const pickUp = defineAction({
  kind: "cards.pickUp",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref, weapon: v.optional(ref) }),
  run(context, { actor, weapon }) {
    const character = context.character(actor, "cards");
    context.title = text("PNP.Cards.Do.PickUp");
    const { id, name } = context.once("weapon", () => {
      const found = droppedWeapons(character).find((each) => !weapon || each.id === weapon);
      if (!found) throw new Refusal("PNP.Cards.Refused.NothingDropped", { who: mention(character) });
      return { id: found.id, name: found.name };
    });
    const turn = beginAction(context, character);
    if (!turn) return;
    setConditions(context, character, { dropped: character.system.conditions.dropped.filter((each) => each !== id) });
    const detail = text("PNP.Cards.Move.PicksUp", { who: mention(character), weapon: name });
    context.outcome("good", text("PNP.Cards.Move.Armed"), detail);
    finishAction(context, character, turn);
  },
});
