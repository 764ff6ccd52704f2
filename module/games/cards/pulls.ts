import type { ActionContext, Card, Column, Part, Pull, QuestionOption, Text } from "../../engine";
import { GM_ONLY, part, sumOf, text } from "../../engine";
import { dramaObjections, spendsDrama, takeDrama } from "../common/drama";
import { modifierParts, modifiersOf } from "../common/modifiers";
import { drawOnce, takeCard } from "./draws";
import { recordedDraw } from "./recorded-draws";
import { drawPile } from "./rules/deck";
import type { Defense, Frame } from "./rules/frames";
import { bump, checkedResult, FAIL, MAX_BUMPS, WIN } from "./rules/ladder";
import type { CardCharacter } from "./schema/actor";
import { countsIn, setConditions } from "./status";

/** What a pull is for, which decides the modifiers that apply to it. */
export interface PullPurpose {
  column: Column;
  use?: "attack" | Defense;
  /** G2: the modifiers to actions count. An attack is always an action. */
  isAction?: boolean;
  /** The modifiers that were ticked in the dialog. Without a list, the sheet's ticks count. */
  ticks?: readonly string[];
  /** In an attack, the id of the one weapon whose modifiers count. */
  weapon?: string;
  /** In an attack or a defense, the frame whose gear counts. */
  frame?: Frame;
}

export const columnName = (column: Column): Text => text(`PNP.Choice.column.${column}`);

export function modifiersFor(character: CardCharacter, purpose: PullPurpose) {
  const { column, use, weapon, frame, isAction = use === "attack" } = purpose;
  return modifiersOf(character, ({ target }, item) => {
    if (frame && !countsIn(frame, item)) return false;
    if (weapon !== undefined && item?.type === "weapon" && item.id !== weapon) return false;
    const fits = target === column || target === use || (target === "actions" && isAction);
    return fits && !(item && character.system.conditions.dropped.includes(item.id));
  });
}

function lastingBumps(character: CardCharacter, purpose: PullPurpose): Part[] {
  return [
    ...modifierParts(character, modifiersFor(character, purpose), purpose.ticks),
    ...part("PNP.Cards.Bump.Disabled", -Number(character.system.conditions.disabled)),
  ];
}

const aidBumps = ({ system }: CardCharacter): Part[] => part("PNP.Cards.Bump.Aid", system.conditions.aided);

function takeAid(context: ActionContext, character: CardCharacter): Part[] {
  const aid = aidBumps(character);
  if (aid.length) setConditions(context, character, { aided: 0 });
  return aid;
}

/** C3: a character's next pull, for working out odds. `parts` lists its bumps. */
export function nextPull(character: CardCharacter, purpose: PullPurpose, situation: Part[] = [], pile?: Card[]) {
  const parts = [...situation, ...lastingBumps(character, purpose), ...aidBumps(character)];
  return { pile: pile ?? drawPile(character.system.deck).pile, column: purpose.column, bumps: sumOf(parts), parts };
}

const repullKey = (key: string): string => `${key} again`;

export interface PullRequest extends PullPurpose {
  key: string;
  label: Text;
  /** The bumps that come from the situation. */
  parts?: Part[];
  /** C8: the card's own result counts, and nothing moves it. */
  bare?: boolean;
}

/** C2, C3, C5: one pull, with its bumps and any repull. The caller shows it. */
export function pullCard(context: ActionContext, character: CardCharacter, request: PullRequest): Pull {
  const { key, label, column, use = "", parts = [], bare } = request;
  const lasting = bare ? [] : context.once(`${key} bumps ${column} ${use}`, () => lastingBumps(character, request));
  const aid = bare ? [] : context.once(`${key} aid`, () => takeAid(context, character));
  const limits = { min: -MAX_BUMPS, max: MAX_BUMPS };
  const bumps = context.figure(`${key} bumps`, text("PNP.Cards.Bumps"), [...parts, ...lasting, ...aid], limits);
  const shown = { column, bumps: bumps.value };

  const first = context.once(key, () => {
    const drawn = drawOnce(context, character, key, shown);
    takeCard(context, character, drawn);
    return { card: drawn.card, round: context.fightOf(character)?.fight.round };
  });
  const repulled = context.inputs.repulls.includes(key);
  if (repulled) context.note(spendsDrama(character));
  const { card } = repulled ? drawOnce(context, character, repullKey(key), shown, true) : first;

  const sum = [
    { label: text("PNP.Cards.TheCard"), value: card[column] },
    ...part("PNP.Cards.Bumps", bump(card[column], bumps.value) - card[column]),
  ];
  const result = context.figure(`${key} result`, text("PNP.Cards.Result"), sum, { min: FAIL, max: WIN });
  checkedResult(result.value);

  const replaced = repulled ? first.card : undefined;
  return { key, who: character.uuid, label, column, card, bumps, result, round: first.round, replaced };
}

/** C5: spends the Drama point, and takes the new card. A repull that was allowed stays so, whatever is corrected. */
export function payForRepull(context: ActionContext, { who, key }: Pull): void {
  const character = context.character(who, "cards");
  if (!context.run.isReplay) context.check(dramaObjections(character));
  takeDrama(context, character);
  const drawn = recordedDraw(context.inputs, repullKey(key));
  if (drawn) takeCard(context, character, drawn);
}

/** Shows pulls side by side. */
export function showPulls(context: ActionContext, pulls: Pull[], secret?: string): void {
  context.show({ type: "pulls", pulls, secret });
}

/** A choice that only the GM sees, because the card already shows its result to the players. */
export function gmChoice<T extends string>(
  context: ActionContext,
  key: string,
  label: Text,
  usual: T,
  options: QuestionOption<T>[],
): T {
  return context.choice(key, label, usual, options, { secret: GM_ONLY });
}
