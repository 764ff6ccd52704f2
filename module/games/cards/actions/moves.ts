import * as v from "valibot";
import type { ActionContext, Objection, WorldReader } from "../../../engine";
import {
  actorArgs,
  characterAction,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  text,
} from "../../../engine";
import { contestMargin, passesTest, pullArgs, showPassed, statedBumps } from "../contests";
import { addRepullOdds, pullCard } from "../pulls";
import type { CardCharacter } from "../schema/actor";
import {
  disengage,
  droppedWeapons,
  endGrapples,
  engagedWith,
  grappledBy,
  grapplerOf,
  isGrappled,
  isOut,
  leavesFreely,
  setConditions,
} from "../status";
import type { ClaimedTurn, Spent } from "../take-turn";
import {
  beginAction,
  claimTurn,
  finishAction,
  markUsed,
  onTurn,
  resumeInterrupted,
  survivesInterruptions,
  turnObjections,
} from "../take-turn";

const needs = (holds: unknown, key: string, character: CardCharacter) =>
  impossibleUnless(holds, key, { who: mention(character) });

const restraints = (world: WorldReader, character: CardCharacter): Objection[] => [
  ...objectUnless(!isGrappled(character, world), "PNP.Cards.Refused.Held", { who: mention(character) }),
  ...objectUnless(!character.system.conditions.pinned, "PNP.Cards.Refused.Pinned", { who: mention(character) }),
];

const moveObjections = (world: WorldReader, character: CardCharacter): Objection[] => [
  ...restraints(world, character),
  ...objectUnless(!character.system.conditions.knockedDown, "PNP.Cards.Refused.Down", { who: mention(character) }),
];

const canMove = (world: WorldReader, character: CardCharacter) => !moveObjections(world, character).length;

/** The move, and also the action if it may come to that. */
const spending = (mayUseAction: boolean): Spent[] => (mayUseAction ? ["moved", "acted"] : ["moved"]);

/** The button of an action that answers a hindrance. */
const WARNING = { places: ["sheet", "row"], style: "warning", stays: true } as const;

/** For a contest whose result decides whether the action is used. The turn waits while a repull could win it back. */
function finishContest(context: ActionContext, character: CardCharacter, turn: ClaimedTurn, used: boolean): void {
  addRepullOdds(context);
  markUsed(context, character, turn, "acted", used);
  const mayRepull = character.system.drama > 0 && !context.inputs.repulls.includes("pull");
  if (used && !mayRepull) finishAction(context, character, turn);
  else resumeInterrupted(context, character, turn);
}

/** C16 */
export const breakFree = characterAction("cards", {
  kind: "cards.breakFree",
  card: "action",
  args: v.object(pullArgs),
  button: { ...WARNING, label: "PNP.Cards.Do.BreakFree", icon: "breaking-chain" },
  objections: (world, character) => needs(isGrappled(character, world), "PNP.Cards.Refused.NotHeld", character),
  options: onTurn(() => [{}]),
  run(context, character, { bumps, ticks }) {
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.BreakFree");
    const targets = context.once("holder", () => [grapplerOf(character, context)?.uuid ?? []].flat());
    const turn = claimTurn(context, character);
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
export const letGo = characterAction("cards", {
  kind: "cards.letGo",
  card: "step",
  args: actorArgs,
  button: { ...WARNING, label: "PNP.Cards.Do.LetGo", icon: "open-palm" },
  objections: (world, character) =>
    needs(grappledBy(character, world).length, "PNP.Cards.Refused.HoldsNobody", character),
  options: (world, character) => (isOut(character, world) ? [] : [{ args: {} }]),
  run(context, character) {
    const captives = grappledBy(character, context);
    context.title = text("PNP.Cards.Hold.LetsGo", { who: mention(character), captives: captives.map(mention) });
    context.announced = true;
    endGrapples(context, character);
  },
});

/** C17 */
export const leaveMelee = characterAction("cards", {
  kind: "cards.leaveMelee",
  card: "action",
  args: v.object(pullArgs),
  button: { ...WARNING, label: "PNP.Cards.Do.LeaveMelee", icon: "run" },
  objections: (world, character) => [
    ...needs(engagedWith(character, world).length, "PNP.Cards.Refused.NotEngaged", character),
    ...moveObjections(world, character),
  ],
  options: (world, character) =>
    turnObjections(world, character, spending(!leavesFreely(character, world))).length ? [] : [{ args: {} }],
  run(context, character, { bumps, ticks }) {
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.LeaveMelee");
    const targets = context.once("opponents", () =>
      leavesFreely(character, context) ? [] : engagedWith(character, context).map(({ uuid }) => uuid),
    );
    const turn = claimTurn(context, character, spending(targets.length > 0));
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

const COSTS = ["test", "action"] as const;

/** C11: a move that needs a test, or that uses up the action. An ordinary move needs no card. */
export const trickyMove = characterAction("cards", {
  kind: "cards.move",
  card: "action",
  args: v.object({ ...pullArgs, cost: v.picklist(COSTS) }),
  button: { label: "PNP.Cards.Do.TrickyMove", icon: "acrobatic", places: ["sheet"], stays: true },
  objections: (world, character) => [
    ...moveObjections(world, character),
    ...objectUnless(leavesFreely(character, world), "PNP.Cards.Refused.Engaged", { who: mention(character) }),
  ],
  options: (world, character) =>
    COSTS.flatMap((cost) =>
      turnObjections(world, character, spending(cost === "action")).length ? [] : { args: { cost } },
    ),
  run(context, character, { cost, bumps, ticks }) {
    const who = mention(character);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.TrickyMove");
    const turn = claimTurn(context, character, spending(cost === "action"));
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
export const standUp = characterAction("cards", {
  kind: "cards.standUp",
  card: "step",
  args: actorArgs,
  button: { ...WARNING, label: "PNP.Cards.Do.StandUp", icon: "person" },
  objections: (world, character) => [
    ...needs(character.system.conditions.knockedDown, "PNP.Cards.Refused.NotDown", character),
    ...restraints(world, character),
    ...turnObjections(world, character, ["moved"]),
  ],
  run(context, character) {
    const turn = claimTurn(context, character, ["moved"]);
    markUsed(context, character, turn, "moved");
    context.title = text("PNP.Cards.Move.StandsUp", { who: mention(character) });
    context.announced = true;
    setConditions(context, character, { knockedDown: false });
    resumeInterrupted(context, character, turn);
  },
});

/** C20: a pin ends with a Physical test, as an action. */
export const pullLoose = characterAction("cards", {
  kind: "cards.pullLoose",
  card: "action",
  args: v.object(pullArgs),
  button: { ...WARNING, label: "PNP.Cards.Do.PullLoose", icon: "pin" },
  objections: (_, character) => needs(character.system.conditions.pinned, "PNP.Cards.Refused.NotPinned", character),
  options: onTurn(() => [{}]),
  run(context, character, { bumps, ticks }) {
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Do.PullLoose");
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
export const pickUp = characterAction("cards", {
  kind: "cards.pickUp",
  card: "action",
  args: v.object({ actor: ref, weapon: v.optional(ref) }),
  button: { ...WARNING, label: "PNP.Cards.Do.PickUp", icon: "drop-weapon" },
  objections: (_, character) => needs(droppedWeapons(character).length, "PNP.Cards.Refused.NothingDropped", character),
  options: onTurn((_, character) => droppedWeapons(character).map(({ id }) => ({ weapon: id }))),
  run(context, character, { weapon }) {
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
