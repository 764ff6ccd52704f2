import * as v from "valibot";
import type { ActionContext, Card, Column, Part, Pull, PulledCard, QuestionOption, Text } from "../../engine";
import { GM_ONLY, mention, part, pullsIn, sumOf, text } from "../../engine";
import { spendDrama } from "../common/drama";
import { modifierParts, modifiersOf } from "../common/modifiers";
import { drawCard, drawPile } from "./rules/deck";
import type { Defense } from "./rules/frames";
import { bump, checkedResult, FAIL, MAX_BUMPS, WIN } from "./rules/ladder";
import { repullChance } from "./rules/odds";
import type { CardCharacter } from "./schema/actor";
import { setConditions } from "./status";

/** What a pull is for, which decides the modifiers that apply to it. */
export interface PullPurpose {
  column: Column;
  use?: "attack" | Defense;
  /** The modifiers that were ticked in the dialog. Without a list, the sheet's ticks count. */
  ticks?: readonly string[];
  /** In an attack, the id of the one weapon whose modifiers count. */
  weapon?: string;
}

export const columnName = (column: Column): Text => text(`PNP.Choice.column.${column}`);

export function modifiersFor(character: CardCharacter, { column, use, weapon }: PullPurpose) {
  return modifiersOf(character, ({ target }, item) => {
    if (weapon !== undefined && item.type === "weapon" && item.id !== weapon) return false;
    return (target === column || target === use) && !character.system.conditions.dropped.includes(item.id);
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
  setConditions(context, character, { aided: 0 });
  return aid;
}

/** C3: a character's next pull, for working out odds. `parts` lists its bumps. */
export function nextPull(character: CardCharacter, purpose: PullPurpose, situation: Part[] = [], pile?: Card[]) {
  const parts = [...situation, ...lastingBumps(character, purpose), ...aidBumps(character)];
  return { pile: pile ?? drawPile(character.system.deck).pile, column: purpose.column, bumps: sumOf(parts), parts };
}

/** What `draw` returns, which `once` keeps. */
const drawn = v.object({ drawnBy: v.string(), card: v.object({ id: v.string() }) });

/** The ids of the cards that a character has pulled in this exchange. */
function inPlay(context: ActionContext, { uuid }: CardCharacter): string[] {
  return Object.values(context.inputs.kept).flatMap(({ value }) =>
    v.is(drawn, value) && value.drawnBy === uuid ? value.card.id : [],
  );
}

/** C2: what a character's next pull in this exchange would be drawn from. */
export function nextPile(context: ActionContext, character: CardCharacter): Card[] {
  return drawPile(character.system.deck, inPlay(context, character)).pile;
}

function draw(context: ActionContext, character: CardCharacter, keptOut: string[], shown: Omit<PulledCard, "card">) {
  const { card, out, reshuffled } = drawCard(character.system.deck, context.random(), keptOut);
  if (reshuffled) context.note(text("PNP.Cards.Reshuffles", { who: mention(character) }));
  context.change(character, { system: { deck: { out } } });
  context.pulled.push({ card, ...shown });
  return { drawnBy: character.uuid, card };
}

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
    // A deck too small for one exchange gives its cards again, rather than leaving the exchange stuck.
    return draw(context, character, nextPile(context, character).length ? inPlay(context, character) : [], shown);
  });
  const repulled = context.inputs.repulls.includes(key);
  const { card } = repulled
    ? context.once(`${key} again`, () => {
        spendDrama(context, character);
        return draw(context, character, inPlay(context, character), shown);
      })
    : first;

  const sum = [
    { label: text("PNP.Cards.TheCard"), value: card[column] },
    ...part("PNP.Cards.Bumps", bump(card[column], bumps.value) - card[column]),
  ];
  const result = context.figure(`${key} result`, text("PNP.Cards.Result"), sum, { min: FAIL, max: WIN });
  checkedResult(result.value);

  const pull = { key, who: character.uuid, label, column, card, bumps, result };
  return repulled ? { ...pull, replaced: first.card } : pull;
}

/** Shows pulls side by side. A new card changes the odds of its character's earlier pulls, so those are updated too. */
export function showPulls(context: ActionContext, pulls: Pull[], secret?: string): void {
  context.show({ type: "pulls", pulls, secret });
  if (!context.preferences.showOdds) return;
  for (const pull of pullsIn(context.lines)) {
    if (pulls.some(({ who }) => who === pull.who)) setRepullOdds(context, pull);
  }
}

/** C5: the chance that a repull does better, while the character can make one. */
function setRepullOdds(context: ActionContext, pull: Pull): void {
  const { who, column, bumps, card, replaced } = pull;
  const character = context.character(who, "cards");
  const pile = character.system.drama && !replaced ? nextPile(context, character) : [];
  if (pile.length) pull.betterOdds = repullChance({ pile, column, bumps: bumps.value }, card[column]);
  else delete pull.betterOdds;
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
