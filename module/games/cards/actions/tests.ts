import * as v from "valibot";
import { characterAction, type Column, COLUMNS, mention, ref, text } from "../../../engine";
import { othersPresent, ownPull, passesTest, playContest, pullArgs, requirePresent, showPassed } from "../contests";
import { columnName } from "../pulls";
import { type CardCharacter, MAX_AID } from "../schema/actor";
import { hasCards, setConditions } from "../status";
import { beginAction, optionsOnTurn } from "../take-turn";

const column = v.picklist(COLUMNS);
const oneTarget = v.strictTuple([ref]);

const columnChoices = (targets: CardCharacter[]) =>
  targets.flatMap(({ uuid }) =>
    COLUMNS.map((column): { column: Column; targets: [string] } => ({ column, targets: [uuid] })),
  );

/** C4: a test. It takes no turn, and needs no GM. A `free` one, such as a save, is not an action (G2, G3). */
export const pull = characterAction("cards", {
  kind: "cards.pull",
  card: "plain",
  args: v.object({ ...pullArgs.entries, column, free: v.optional(v.boolean()) }),
  options: (_, character) => (hasCards(character) ? COLUMNS.map((column) => ({ args: { column } })) : []),
  run(context, character, args) {
    context.title = text("PNP.Cards.Test", { column: columnName(args.column) });
    showPassed(context, passesTest(context, character, { ...ownPull(args, args.column), isAction: !args.free }));
  },
});

/** C4. The other side pulls in the same column, unless `against` names another. */
export const contest = characterAction("cards", {
  kind: "cards.contest",
  card: "action",
  args: v.object({ ...pullArgs.entries, column, against: v.optional(column), targets: oneTarget }),
  button: { label: "PNP.Cards.Sheet.Contest", icon: "scales", places: ["sheet"], stays: true },
  options: optionsOnTurn((world, character, byGM) =>
    columnChoices(othersPresent(world, character, byGM).filter(hasCards)),
  ),
  run(context, character, { column, against, targets, ...args }) {
    const other = requirePresent(context, character, targets[0]);
    const request = ownPull(args, column);
    context.title = text("PNP.Cards.Contest", { column: columnName(column) });
    context.subtitle = text("PNP.Cards.Against", { who: mention(other) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const won = playContest(context, character, request, [{ uuid: other.uuid, key: "other", column: against }]);
    const detail = text(won ? "PNP.Cards.Prevails" : "PNP.Cards.HoldsOut", { who: mention(won ? character : other) });
    context.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Won" : "PNP.Cards.Lost"), detail);
    turn.finish();
  },
});

/** C11 */
export const aid = characterAction("cards", {
  kind: "cards.aid",
  card: "action",
  args: v.object({ ...pullArgs.entries, column, targets: oneTarget }),
  button: { label: "PNP.Cards.Aid.Name", icon: "shaking-hands", places: ["sheet"], stays: true },
  options: optionsOnTurn((world, character, byGM) => columnChoices(othersPresent(world, character, byGM))),
  run(context, character, { column, targets, ...args }) {
    const ally = requirePresent(context, character, targets[0]);
    const request = ownPull(args, column, "PNP.Cards.Aid.Name");
    context.title = text("PNP.Cards.Aid.Title", { who: mention(ally) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const passed = passesTest(context, character, request);
    if (passed) setConditions(context, ally, { aided: Math.min(MAX_AID, ally.system.conditions.aided + 1) });
    showPassed(context, passed, passed ? text("PNP.Cards.Aid.Gains", { who: mention(ally) }) : undefined);
    turn.finish();
  },
});
