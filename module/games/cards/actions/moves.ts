import * as v from "valibot";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { CardCharacter } from "../../../engine/world";
import {
  beginAction,
  claimTurn,
  finishAction,
  type Moment,
  resumeInterrupted,
  spend,
  survivesInterruptions,
} from "../take-turn";
import { priceRepulls, pullCard } from "../pulls";
import {
  captivesOf,
  disengage,
  droppedWeapons,
  engagedWith,
  holderOf,
  isHeld,
  leavesFreely,
  releaseCaptives,
  setConditions,
} from "../status";
import { contestMargin, passesTest, pullArgs, showPassed, statedBumps } from "./tests";

const justActor = v.object({ actor: ref });

/** Refuses, when first stated, what would have nothing to act on. */
function expect(play: Play, character: CardCharacter, holds: () => boolean, key: string): void {
  play.once("possible", () => {
    if (!holds()) throw new Refusal(key, { who: named(character) });
  });
}

function canMove(play: Play, character: CardCharacter): boolean {
  const { pinned, knockedDown } = character.system.conditions;
  return !pinned && !knockedDown && !isHeld(character, play);
}

function requireFree(play: Play, character: CardCharacter): void {
  const who = named(character);
  play.require(!isHeld(character, play), "PNP.Cards.Refused.Held", { who });
  play.require(!character.system.conditions.pinned, "PNP.Cards.Refused.Pinned", { who });
}

function requireMobile(play: Play, character: CardCharacter): void {
  requireFree(play, character);
  play.require(!character.system.conditions.knockedDown, "PNP.Cards.Refused.Down", { who: named(character) });
}

/** For a contest whose result decides whether the action is used. The turn waits while a repull could win it back. */
function settleAction(play: Play, character: CardCharacter, moment: Moment, used: boolean): void {
  priceRepulls(play);
  spend(play, character, moment, "acted", used);
  const mayRepull = character.system.drama > 0 && !play.inputs.repulls.includes("pull");
  if (used && !mayRepull) finishAction(play, character, moment);
  else resumeInterrupted(play, character, moment);
}

/** C16 */
export const breakFree = procedure({
  kind: "cards.breakFree",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(play, { actor, bumps, ticks }) {
    const character = play.character(actor, "cards");
    const who = named(character);
    const parts = statedBumps(bumps);
    play.title = text("PNP.Cards.Do.BreakFree");
    expect(play, character, () => isHeld(character, play), "PNP.Cards.Refused.NotHeld");
    const targets = play.once("holder", () => [holderOf(character, play)?.uuid ?? []].flat());
    const moment = claimTurn(play, character, ["acted"]);
    if (!survivesInterruptions(play, character, moment, { targets })) return;

    const column = "physical";
    const margin = contestMargin(
      play,
      pullCard(play, character, { key: "pull", label: text("PNP.Cards.Hold.Struggles"), column, ticks, parts }),
      targets.map((uuid) => {
        const request = { key: "holder pull", label: text("PNP.Cards.Hold.Holds"), column } as const;
        return pullCard(play, play.character(uuid, "cards"), request);
      }),
    );
    const wide = margin >= play.rulings.cards.wideMargin;
    if (margin) {
      play.change(character, { system: { heldBy: "" } });
      const detail = text(wide ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
      play.outcome("good", text("PNP.Cards.Hold.Free"), detail);
    } else {
      play.outcome("bad", text("PNP.Cards.Hold.StillHeld"), text("PNP.Cards.Move.UsesAction", { who }));
    }
    settleAction(play, character, moment, !wide);
  },
});

/** C16: free, and possible at any time. */
export const letGo = procedure({
  kind: "cards.letGo",
  by: "owner",
  card: "step",
  args: justActor,
  run(play, { actor }) {
    const character = play.character(actor, "cards");
    const captives = captivesOf(character, play);
    expect(play, character, () => captives.length > 0, "PNP.Cards.Refused.HoldsNobody");
    play.title = text("PNP.Cards.Hold.LetsGo", { who: named(character), captives: captives.map(named) });
    play.announced = true;
    releaseCaptives(play, character);
  },
});

/** C17 */
export const leaveMelee = procedure({
  kind: "cards.leaveMelee",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(play, { actor, bumps, ticks }) {
    const character = play.character(actor, "cards");
    const who = named(character);
    const parts = statedBumps(bumps);
    play.title = text("PNP.Cards.Do.LeaveMelee");
    expect(play, character, () => engagedWith(character, play).length > 0, "PNP.Cards.Refused.NotEngaged");
    const targets = play.once("opponents", () => {
      requireMobile(play, character);
      return leavesFreely(character, play) ? [] : engagedWith(character, play).map(({ uuid }) => uuid);
    });
    const moment = claimTurn(play, character, targets.length ? ["moved", "acted"] : ["moved"]);
    spend(play, character, moment, "moved");
    if (!survivesInterruptions(play, character, moment, { targets, stillCan: () => canMove(play, character) })) return;

    if (!targets.length) {
      disengage(play, character);
      play.outcome("good", text("PNP.Cards.Move.Away"), text("PNP.Cards.Move.Freely", { who }));
      return resumeInterrupted(play, character, moment);
    }
    const column = "combat";
    const won = contestMargin(
      play,
      pullCard(play, character, { key: "pull", label: text("PNP.Cards.Move.Leaves"), column, ticks, parts }),
      targets.map((uuid) => {
        const request = { key: `against ${uuid}`, label: text("PNP.Cards.Opposes"), column } as const;
        return pullCard(play, play.character(uuid, "cards"), request);
      }),
    );
    if (won) disengage(play, character);
    const detail = text(won ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
    play.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Move.Away" : "PNP.Cards.Move.Stays"), detail);
    settleAction(play, character, moment, !won);
  },
});

/** C11: a move that needs a test, or that uses up the action. An ordinary move needs no card. */
export const trickyMove = procedure({
  kind: "cards.move",
  by: "owner",
  card: "action",
  args: v.object({ ...pullArgs, cost: v.picklist(["test", "action"]) }),
  run(play, { actor, cost, bumps, ticks }) {
    const character = play.character(actor, "cards");
    const who = named(character);
    const parts = statedBumps(bumps);
    play.title = text("PNP.Cards.Do.TrickyMove");
    play.once("possible", () => {
      requireMobile(play, character);
      play.require(leavesFreely(character, play), "PNP.Cards.Refused.Engaged", { who });
    });
    const moment = claimTurn(play, character, cost === "action" ? ["moved", "acted"] : ["moved"]);
    spend(play, character, moment, "moved");
    if (!survivesInterruptions(play, character, moment, { stillCan: () => canMove(play, character) })) return;

    if (cost === "action") {
      spend(play, character, moment, "acted");
      disengage(play, character);
      play.outcome("plain", text("PNP.Cards.Move.Moves"), text("PNP.Cards.Move.UsesAction", { who }));
      return finishAction(play, character, moment);
    }
    const label = text("PNP.Cards.Pull");
    const passed = passesTest(play, character, { key: "pull", label, column: "physical", ticks, parts });
    if (passed) disengage(play, character);
    showPassed(play, passed, text("PNP.Cards.Move.UsesMove", { who }));
    priceRepulls(play);
    resumeInterrupted(play, character, moment);
  },
});

/** C20: being knocked down lasts until a move is spent. */
export const standUp = procedure({
  kind: "cards.standUp",
  by: "owner",
  card: "step",
  args: justActor,
  run(play, { actor }) {
    const character = play.character(actor, "cards");
    expect(play, character, () => character.system.conditions.knockedDown, "PNP.Cards.Refused.NotDown");
    requireFree(play, character);
    const moment = claimTurn(play, character, ["moved"]);
    spend(play, character, moment, "moved");
    play.title = text("PNP.Cards.Move.StandsUp", { who: named(character) });
    play.announced = true;
    setConditions(play, character, { knockedDown: false });
    resumeInterrupted(play, character, moment);
  },
});

/** C20: a pin ends with a Physical test, as an action. */
export const pullLoose = procedure({
  kind: "cards.pullLoose",
  by: "owner",
  card: "action",
  args: v.object(pullArgs),
  run(play, { actor, bumps, ticks }) {
    const character = play.character(actor, "cards");
    const parts = statedBumps(bumps);
    play.title = text("PNP.Cards.Do.PullLoose");
    expect(play, character, () => character.system.conditions.pinned, "PNP.Cards.Refused.NotPinned");
    const moment = beginAction(play, character);
    if (!moment) return;
    const label = text("PNP.Cards.Hold.Struggles");
    const passed = passesTest(play, character, { key: "pull", label, column: "physical", ticks, parts });
    if (passed) setConditions(play, character, { pinned: false });
    play.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Hold.Free" : "PNP.Cards.Hold.StillPinned"));
    priceRepulls(play);
    finishAction(play, character, moment);
  },
});

/** C20: getting a dropped weapon back is an action. */
export const pickUp = procedure({
  kind: "cards.pickUp",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref, weapon: v.optional(ref) }),
  run(play, { actor, weapon }) {
    const character = play.character(actor, "cards");
    play.title = text("PNP.Cards.Do.PickUp");
    const { id, name } = play.once("weapon", () => {
      const found = droppedWeapons(character).find((each) => !weapon || each.id === weapon);
      if (!found) throw new Refusal("PNP.Cards.Refused.NothingDropped", { who: named(character) });
      return { id: found.id, name: found.name };
    });
    const moment = beginAction(play, character);
    if (!moment) return;
    setConditions(play, character, { dropped: character.system.conditions.dropped.filter((each) => each !== id) });
    const detail = text("PNP.Cards.Move.PicksUp", { who: named(character), weapon: name });
    play.outcome("good", text("PNP.Cards.Move.Armed"), detail);
    finishAction(play, character, moment);
  },
});
