import { type Column, COLUMNS, Refusal, text, type WorldReader } from "../../engine";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { trickyMove } from "../../games/cards/actions/moves";
import { aid, contest, pull } from "../../games/cards/actions/tests";
import { enteredBumps } from "../../games/cards/contests";
import { modifiersFor, nextPull } from "../../games/cards/pulls";
import { hitChance } from "../../games/cards/rules/odds";
import { submitFromClick, withViewedFight } from "../base/click";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import { alliesFirst, areOpposed, chosenTargets } from "../targets";
import { withKnownDeck } from "./decks/known";
import { columnsView } from "./decks/views";
import { asUserSees, isGuessed, presentChoices, requirePicked, tickBoxes, tickedIn } from "./form-parts";

type Purpose = "test" | "contest" | "aid" | "move";

/** Whom a contest could be against, foes first, or whom aid could be for, allies first. */
function othersFor(purpose: Purpose, world: WorldReader, actor: string) {
  if (purpose !== "contest" && purpose !== "aid") return undefined;
  const all = presentChoices(world, actor);
  return purpose === "aid" ? alliesFirst(world, actor, all) : all;
}

const columnIn = (values: FormValues, name: string) => COLUMNS.find((each) => each === values.text(name));

/** The dialog for any single pull that is not an attack. */
export function promptPull(
  purpose: Purpose,
  { actor, column: first, bumps, free }: { actor: string; column: Column; bumps?: number | undefined; free?: boolean },
  given?: SubmitOptions,
): Promise<ChatMessage | undefined> {
  const options = withViewedFight(given);
  // A foe who is still targeted from the last attack is not the one to aid.
  const targeted = chosenTargets().find(
    (uuid) => purpose !== "aid" || !areOpposed(liveWorld(options.fight), actor, uuid),
  );
  const read = (values: FormValues) => {
    const world = liveWorld(options.fight);
    const character = withKnownDeck(world.character(actor, "cards"));
    const column = columnIn(values, "column") ?? first;
    const isAction = purpose === "test" ? !values.flag("free") : purpose !== "move";
    const boxes = tickBoxes(modifiersFor(character, { column, isAction }), values);
    const others = othersFor(purpose, world, actor);
    const other = (others?.find(({ uuid }) => uuid === values.text("other")) ?? others?.[0])?.uuid;
    const args = { actor, column, bumps: values.number("bumps") ?? 0, ticks: tickedIn(boxes) };
    const cost = values.text("cost") === "action" ? "action" : "test";
    return {
      world,
      character,
      isAction,
      boxes,
      others,
      other,
      args,
      cost,
      against: columnIn(values, "against"),
    } as const;
  };

  return promptForm({
    title: text(`PNP.Cards.Form.Title.${purpose}`, { who: { who: actor } }),
    submitLabel: translate(purpose === "move" ? "PNP.Cards.Form.Move" : "PNP.Cards.Pull"),
    partial: "pnp-cards-pull-form",
    initial: { column: first, bumps: bumps ?? 0, other: targeted, free },
    context(values) {
      const { boxes, others, other, args, cost, against } = read(values);
      const shown = { purpose, boxes, others, other, cost, against, column: args.column, columns: columnsView() };
      // G6: a pull for a group check is never an action.
      const asksFree = purpose === "test" && !options.check;
      return { ...shown, bumps: values.text("bumps"), asksFree, free: values.flag("free"), pulls: cost === "test" };
    },
    preview(values) {
      const { world, character, isAction, other, args, against } = read(values);
      const own = nextPull(character, { ...args, isAction }, enteredBumps(args.bumps));
      if (!own.pile.length) throw new Refusal("PNP.Bad.EmptyDeck");
      const foe = purpose === "contest" ? world.character(requirePicked(other), "cards") : undefined;
      const opposing = foe && nextPull(asUserSees(foe, world), { column: against ?? args.column });
      const label = translate(foe ? "PNP.Cards.Form.ToWin" : "PNP.Cards.Form.ToPass");
      const odds = world.preferences.showOdds ? [{ label, chance: hitChance(own, opposing) }] : [];
      return {
        parts: own.parts,
        odds,
        guessed: odds.length > 0 && foe && isGuessed(foe, world),
        left: own.pile.length,
      };
    },
    submit(values) {
      const { isAction, args, other, cost, against } = read(values);
      if (purpose === "test") return submitFromClick(pull, { ...args, free: !isAction }, options);
      if (purpose === "move") return submitFromClick(trickyMove, { ...args, cost }, options);
      if (purpose === "aid") return submitFromClick(aid, { ...args, targets: [requirePicked(other)] }, options);
      return submitFromClick(contest, { ...args, against, targets: [requirePicked(other)] }, options);
    },
  });
}
