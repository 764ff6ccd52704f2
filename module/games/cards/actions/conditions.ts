// The actions that end a hold, a pin or being disarmed.
import { compact, without } from "es-toolkit";
import * as v from "valibot";
import { actorArgs, characterAction, impossibleUnless, mention, ref, Refusal, text } from "../../../engine";
import { ownPull, passesTest, playContest, pullArgs } from "../contests";
import type { CardCharacter } from "../schema/actor";
import {
  droppedWeapons,
  endGrapples,
  grappledBy,
  grapplerOf,
  isGrappled,
  isOutOfFight,
  setConditions,
} from "../status";
import { beginAction, optionsOnTurn, Turn } from "../take-turn";

/** An objection that names the character, and that not even a GM can overrule. */
export const needs = (holds: unknown, key: string, character: CardCharacter) =>
  impossibleUnless(holds, key, { who: mention(character) });

/** The button of an action that ends a condition. */
export const WARNING_BUTTON = { places: ["sheet", "row"], style: "warning", stays: true } as const;

/** C16 */
export const breakFree = characterAction("cards", {
  kind: "cards.breakFree",
  card: "action",
  args: pullArgs,
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.BreakFree", icon: "breaking-chain" },
  objections: (world, character) => needs(isGrappled(character, world), "PNP.Cards.Refused.NotHeld", character),
  options: optionsOnTurn(() => [{}]),
  run(context, character, args) {
    const who = mention(character);
    const request = ownPull(args, "physical", "PNP.Cards.Hold.Struggles");
    context.title = text("PNP.Cards.Do.BreakFree");
    const targets = context.once("holder", () => compact([grapplerOf(character, context)?.uuid]));
    const turn = new Turn(context, character);
    if (!turn.survivesInterruptions({ targets })) return;

    const holders = targets.map((uuid) => ({ uuid, key: "holder pull", label: text("PNP.Cards.Hold.Holds") }));
    const margin = playContest(context, character, request, holders);
    if (margin) context.change(character, { system: { heldBy: "" } });
    const isWide = margin >= context.rulings.cards.wideMargin;
    const detail = text(isWide ? "PNP.Cards.Move.KeepsAction" : "PNP.Cards.Move.UsesAction", { who });
    context.outcome(margin ? "good" : "bad", text(margin ? "PNP.Cards.Hold.Free" : "PNP.Cards.Hold.StillHeld"), detail);
    turn.finishContest(!isWide);
  },
});

/** C16: free, and possible at any time. */
export const letGo = characterAction("cards", {
  kind: "cards.letGo",
  card: "step",
  args: actorArgs,
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.LetGo", icon: "open-palm" },
  objections: (world, character) =>
    needs(grappledBy(character, world).length, "PNP.Cards.Refused.HoldsNobody", character),
  options: (world, character) => (isOutOfFight(character, world) ? [] : [{ args: {} }]),
  run(context, character) {
    const captives = grappledBy(character, context);
    context.title = text("PNP.Cards.Hold.LetsGo", { who: mention(character), captives: captives.map(mention) });
    context.announced = true;
    endGrapples(context, character);
  },
});

/** C20: a pin ends with a Physical test, as an action. */
export const pullLoose = characterAction("cards", {
  kind: "cards.pullLoose",
  card: "action",
  args: pullArgs,
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.PullLoose", icon: "pin" },
  objections: (_, character) => needs(character.system.conditions.pinned, "PNP.Cards.Refused.NotPinned", character),
  options: optionsOnTurn(() => [{}]),
  run(context, character, args) {
    const request = ownPull(args, "physical", "PNP.Cards.Hold.Struggles");
    context.title = text("PNP.Cards.Do.PullLoose");
    const turn = beginAction(context, character);
    if (!turn) return;
    const passed = passesTest(context, character, request);
    if (passed) setConditions(context, character, { pinned: false });
    context.outcome(passed ? "good" : "bad", text(passed ? "PNP.Cards.Hold.Free" : "PNP.Cards.Hold.StillPinned"));
    turn.finish();
  },
});

/** C20: getting a dropped weapon back is an action. */
export const pickUp = characterAction("cards", {
  kind: "cards.pickUp",
  card: "action",
  args: v.object({ actor: ref, weapon: v.optional(ref) }),
  button: { ...WARNING_BUTTON, label: "PNP.Cards.Do.PickUp", icon: "drop-weapon" },
  objections: (_, character) => needs(droppedWeapons(character).length, "PNP.Cards.Refused.NothingDropped", character),
  options: optionsOnTurn((_, character) => droppedWeapons(character).map(({ id }) => ({ weapon: id }))),
  run(context, character, { weapon }) {
    context.title = text("PNP.Cards.Do.PickUp");
    const { id, name } = context.once("weapon", () => {
      const found = droppedWeapons(character).find((each) => !weapon || each.id === weapon);
      if (!found) throw new Refusal("PNP.Cards.Refused.NothingDropped", { who: mention(character) });
      return { id: found.id, name: found.name };
    });
    const turn = beginAction(context, character);
    if (!turn) return;
    setConditions(context, character, { dropped: without(character.system.conditions.dropped, id) });
    const detail = text("PNP.Cards.Move.PicksUp", { who: mention(character), weapon: name });
    context.outcome("good", text("PNP.Cards.Move.Armed"), detail);
    turn.finish();
  },
});
