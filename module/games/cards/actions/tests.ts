import * as v from "valibot";
import { characterAction, type Column, COLUMNS, mention, ref, text } from "../../../engine";
import { contestMargin, otherThan, passesTest, pullArgs, showPassed, statedBumps } from "../contests";
import { addRepullOdds, columnName, pullCard } from "../pulls";
import { type CardCharacter, MAX_AID } from "../schema/actor";
import { hasCards, setConditions } from "../status";
import { beginAction, finishAction, onTurn } from "../take-turn";

const column = v.picklist(COLUMNS);
const oneTarget = v.strictTuple([ref]);

const eachColumnAt = (targets: CardCharacter[]) =>
  targets.flatMap(({ uuid }) =>
    COLUMNS.map((column): { column: Column; targets: [string] } => ({ column, targets: [uuid] })),
  );

/** C4: a test. It takes no turn, and needs no GM. */
export const pull = characterAction("cards", {
  kind: "cards.pull",
  card: "plain",
  args: v.object({ ...pullArgs, column }),
  options: (_, character) => (hasCards(character) ? COLUMNS.map((column) => ({ args: { column } })) : []),
  run(context, character, { column, bumps, ticks }) {
    context.title = text("PNP.Cards.Test", { column: columnName(column) });
    const request = { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts: statedBumps(bumps) };
    showPassed(context, passesTest(context, character, request));
    addRepullOdds(context);
  },
});

/** C4. The other side pulls in the same column, unless `against` names another. */
export const contest = characterAction("cards", {
  kind: "cards.contest",
  card: "action",
  args: v.object({ ...pullArgs, column, against: v.optional(column), targets: oneTarget }),
  button: { label: "PNP.Cards.Sheet.Contest", icon: "scales", places: ["sheet"], stays: true },
  options: onTurn((world, character, byGM) => eachColumnAt(world.targetsOf(character, "cards", byGM).filter(hasCards))),
  run(context, character, { column, against = column, bumps, ticks, targets }) {
    const other = otherThan(context, character, targets[0]);
    const parts = statedBumps(bumps);
    context.title = text("PNP.Cards.Contest", { column: columnName(column) });
    context.subtitle = text("PNP.Cards.Against", { who: mention(other) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const won = contestMargin(
      context,
      pullCard(context, character, { key: "pull", label: text("PNP.Cards.Pull"), column, ticks, parts }),
      [pullCard(context, other, { key: "other", label: text("PNP.Cards.Opposes"), column: against })],
    );
    const detail = text(won ? "PNP.Cards.Prevails" : "PNP.Cards.HoldsOut", { who: mention(won ? character : other) });
    context.outcome(won ? "good" : "bad", text(won ? "PNP.Cards.Won" : "PNP.Cards.Lost"), detail);
    addRepullOdds(context);
    finishAction(context, character, turn);
  },
});

/** C11 */
export const aid = characterAction("cards", {
  kind: "cards.aid",
  card: "action",
  args: v.object({ ...pullArgs, column, targets: oneTarget }),
  button: { label: "PNP.Cards.Aid.Name", icon: "shaking-hands", places: ["sheet"], stays: true },
  options: onTurn((world, character, byGM) => eachColumnAt(world.targetsOf(character, "cards", byGM))),
  run(context, character, { column, bumps, ticks, targets }) {
    const ally = otherThan(context, character, targets[0]);
    const request = { key: "pull", label: text("PNP.Cards.Aid.Name"), column, ticks, parts: statedBumps(bumps) };
    context.title = text("PNP.Cards.Aid.Title", { who: mention(ally) });
    const turn = beginAction(context, character, { targets });
    if (!turn) return;
    const passed = passesTest(context, character, request);
    if (passed) setConditions(context, ally, { aided: Math.min(MAX_AID, ally.system.conditions.aided + 1) });
    showPassed(context, passed, passed ? text("PNP.Cards.Aid.Gains", { who: mention(ally) }) : undefined);
    addRepullOdds(context);
    finishAction(context, character, turn);
  },
});
