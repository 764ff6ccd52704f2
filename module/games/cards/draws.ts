// C2, G1: which card is pulled is decided once, from the cards that are left at that moment. Taking it out of the deck
// is an ordinary change, which a replay makes again, or leaves out if the pull is no longer made.
import { type ActionContext, type Card, mention, type PulledCard, text, type WorldDraft } from "../../engine";
import { type Draw, recordedDraws } from "./recorded-draws";
import { drawCard, drawPile, hasCardsLeft, outAfter } from "./rules/deck";
import type { CardCharacter } from "./schema/actor";

const inPlay = ({ inputs }: ActionContext, { uuid }: CardCharacter): string[] =>
  recordedDraws(inputs).flatMap(({ draw }) => (draw.drawnBy === uuid ? draw.card.id : []));

const asNow = ({ present }: ActionContext, character: CardCharacter): CardCharacter =>
  present.find(character.uuid, "cards") ?? character;

/** C2: what a character's next pull in this exchange would be drawn from. */
export function nextPile(context: ActionContext, character: CardCharacter): Card[] {
  const { deck } = asNow(context, character).system;
  return drawPile(deck, hasCardsLeft(deck) ? [] : inPlay(context, character)).pile;
}

export function takeCard(world: WorldDraft, character: CardCharacter, { card, keptOut }: Draw): void {
  world.change(character, { system: { deck: { out: outAfter(character.system.deck, card, keptOut) } } });
}

function draw(
  context: ActionContext,
  character: CardCharacter,
  shown: Omit<PulledCard, "card">,
  isRepull: boolean,
): Draw {
  const { deck } = asNow(context, character).system;
  // A deck too small for one exchange gives its cards again, rather than leaving the exchange stuck.
  const keepsOut = !hasCardsLeft(deck) && (isRepull || nextPile(context, character).length);
  const keptOut = keepsOut ? inPlay(context, character) : [];
  const { card, reshuffled } = drawCard(deck, context.random(), keptOut);
  context.pulled.push({ card, ...shown });
  const drawnBy = character.uuid;
  return reshuffled ? { drawnBy, card, keptOut } : { drawnBy, card };
}

/** The card that is drawn under a key. One that a correction has put back is drawn again only if it is still there. */
export function drawOnce(
  context: ActionContext,
  character: CardCharacter,
  key: string,
  shown: Omit<PulledCard, "card">,
  isRepull = false,
): Draw {
  const { present, inputs } = context;
  const isTaken = present === context || key in inputs.recorded || inputs.unused[key]?.returned === false;
  const isInPile = ({ drawnBy, card, keptOut }: Draw) =>
    drawnBy === character.uuid && (Boolean(keptOut) || nextPile(context, character).some(({ id }) => id === card.id));
  const drawn = context.record(key, () => draw(context, character, shown, isRepull), isInPile);
  // Another new pull of the same correction must not find this card in the pile.
  const now = isTaken ? undefined : present.find(character.uuid, "cards");
  if (now) takeCard(present, now, drawn);
  if (drawn.keptOut) context.note(text("PNP.Cards.Reshuffles", { who: mention(character) }));
  return drawn;
}
