// The actions that use a turn's move.
import * as v from "valibot";
import type { ActionContext, WorldReader } from "../../../engine";
import { actorArgs, characterAction, mention, objectUnless, text } from "../../../engine";
import { ownPull, passesTest, playContest, pullArgs, showPassed } from "../contests";
import { takeOwnTurn } from "../restore-turn";
import type { CardCharacter } from "../schema/actor";
import { disengage, engagedWith, isGrappled, leavesFreely, setConditions } from "../status";
import { Turn, turnObjections, type TurnPart } from "../take-turn";
import { needs, WARNING_BUTTON } from "./conditions";

export const restraintObjections = (world: WorldReader, character: CardCharacter) => [
  ...objectUnless(!isGrappled(character, world), "PNP.Cards.Refused.Held", { who: mention(character) }),
  ...objectUnless(!character.system.conditions.pinned, "PNP.Cards.Refused.Pinned", { who: mention(character) }),
];

const moveObjections = (world: WorldReader, character: CardCharacter) => [
  ...restraintObjections(world, character),
  ...objectUnless(!character.system.conditions.knockedDown, "PNP.Cards.Refused.Down", { who: mention(character) }),
];

/** What keeps a character from moving away with no contest. */
export const freeMoveObjections = (world: WorldReader, character: CardCharacter) => [
  ...moveObjections(world, character),
  ...objectUnless(leavesFreely(character, world), "PNP.Cards.Refused.Engaged", { who: mention(character) }),
];

const partsNeeded = (mayUseAction: boolean): TurnPart[] => (mayUseAction ? ["moved", "acted"] : ["moved"]);

/** Uses the character's move for this turn. Gives undefined if an interruption stops it. */
function beginMove(context: ActionContext, character: CardCharacter, mayUseAction: boolean, targets?: string[]) {
  const turn = new Turn(context, character, partsNeeded(mayUseAction));
  turn.markUsed("moved");
  const isPossible = () => !moveObjections(context, character).length;
  return turn.survivesInterruptions({ targets, isPossible }) ? turn : undefined;
}

/** C17 */
export const leaveMelee = characterAction("cards", {
  kind: "cards.leaveMelee",
  card: "action",
  args: pullArgs,
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.LeaveMelee", icon: "run" },
  objections: (world, character) => [
    ...needs(engagedWith(character, world).length, "PNP.Cards.Refused.NotEngaged", character),
    ...moveObjections(world, character),
  ],
  options: (world, character) =>
    turnObjections(world, character, partsNeeded(!leavesFreely(character, world))).length ? [] : [{ args: {} }],
  run(context, character, args) {
    const who = mention(character);
    const request = { ...ownPull(args, "combat", "PNP.Cards.Move.Leaves"), isAction: false };
    context.title = text("PNP.Cards.Do.LeaveMelee");
    const targets = context.once("opponents", () =>
      leavesFreely(character, context) ? [] : engagedWith(character, context).map(({ uuid }) => uuid),
    );
    const turn = beginMove(context, character, targets.length > 0, targets);
    if (!turn) return;

    if (!targets.length) {
      disengage(context, character);
      return context.outcome("good", text("PNP.Cards.Move.Away"), text("PNP.Cards.Move.Freely", { who }));
    }
    const opponents = targets.map((uuid) => ({ uuid, key: `against ${uuid}` }));
    const won = playContest(context, character, request, opponents);
    if (won) disengage(context, character);
    const detail = text(won ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
    context.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Move.Away" : "PNP.Cards.Move.Stays"), detail);
    turn.finishContest(!won);
  },
});

const COSTS = ["test", "action"] as const;

/** C11: a move that needs a test, or that uses up the action. An ordinary move needs no card. */
export const trickyMove = characterAction("cards", {
  kind: "cards.move",
  card: "action",
  args: v.object({ ...pullArgs.entries, cost: v.picklist(COSTS) }),
  button: { label: "PNP.Cards.Do.TrickyMove", icon: "acrobatic", places: ["sheet"], stays: true },
  objections: freeMoveObjections,
  options: (world, character) =>
    COSTS.flatMap((cost) =>
      turnObjections(world, character, partsNeeded(cost === "action")).length ? [] : { args: { cost } },
    ),
  run(context, character, { cost, ...args }) {
    const who = mention(character);
    const request = { ...ownPull(args, "physical"), isAction: false };
    context.title = text("PNP.Cards.Do.TrickyMove");
    const turn = beginMove(context, character, cost === "action");
    if (!turn) return;

    if (cost === "action") {
      turn.markUsed("acted");
      disengage(context, character);
      context.outcome("plain", text("PNP.Cards.Move.Moves"), text("PNP.Cards.Move.UsesAction", { who }));
      return turn.finish();
    }
    const passed = passesTest(context, character, request);
    if (passed) disengage(context, character);
    if (!turn.interrupts) return showPassed(context, passed, text("PNP.Cards.Move.UsesMove", { who }));
    // C10: an interruption has no move to use up, so the test uses its action. It could be tried without end otherwise.
    turn.markUsed("acted");
    showPassed(context, passed, text("PNP.Cards.Move.UsesAction", { who }));
    turn.finish();
  },
});

/** C20: being knocked down lasts until a move is spent. */
export const standUp = characterAction("cards", {
  kind: "cards.standUp",
  card: "step",
  args: actorArgs,
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.StandUp", icon: "person" },
  prepare: takeOwnTurn,
  objections: (world, character) => [
    ...needs(character.system.conditions.knockedDown, "PNP.Cards.Refused.NotDown", character),
    ...restraintObjections(world, character),
    ...turnObjections(world, character, ["moved"]),
  ],
  run(context, character) {
    const turn = new Turn(context, character, ["moved"]);
    turn.markUsed("moved");
    context.title = text("PNP.Cards.Move.StandsUp", { who: mention(character) });
    context.announced = true;
    setConditions(context, character, { knockedDown: false });
  },
});
