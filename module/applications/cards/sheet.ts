import { COLUMNS, firstOption, mention, text, type WorldReader } from "../../engine";
import { viewerOf } from "../../foundry/live/viewer";
import { translate } from "../../foundry";
import { cardGame } from "../../games/cards";
import { attack } from "../../games/cards/actions/attack";
import { pull } from "../../games/cards/actions/tests";
import { termFor } from "../../games/cards/attack/frame";
import { gearCount, usesCounts } from "../../games/cards/order";
import { nextPull } from "../../games/cards/pulls";
import { DEFENSES, FRAMES, isPhysical } from "../../games/cards/rules/frames";
import { pileCounts } from "../../games/cards/rules/known-deck";
import { passChance } from "../../games/cards/rules/odds";
import { cardActorFields, type CardCharacter } from "../../games/cards/schema/actor";
import { engagedWith, frameOf, harmLimit, weaponsInHand } from "../../games/cards/status";
import { UNARMED } from "../../games/common/weapons";
import { withdrawalObjections } from "../../games/common/withdrawal";
import { isShiftClick, submitFromClick } from "../base/click";
import { selectOptions } from "../base/field-view";
import type { GameSheet } from "../game-ui";
import { itemSummary } from "../sheets/item-summary";
import { track } from "../sheets/track";
import { deckActions } from "./decks";
import { withKnownDeck } from "./decks/known";
import { deckPanel, takeDeck } from "./decks/panel";
import { columnsView } from "./decks/views";
import { clickAttack, openPull } from "./dialogs";

function choices(name: "rank" | "size" | "standingDefense", { system }: CardCharacter) {
  const values = cardActorFields[name].choices ?? [];
  return selectOptions(values, system[name], (value) => `PNP.Cards.Choice.${name}.${value}`);
}

/** C21: the track of the frame in play, and any other that has harm on it. */
export function tracks(character: CardCharacter, world: WorldReader) {
  const { harm } = character.system;
  const current = frameOf(character, world) ?? "physical";
  return FRAMES.filter((frame) => frame === current || harm[frame].value).map((frame) => {
    const label = translate(`PNP.Cards.Track.${frame}`);
    return track(`system.harm.${frame}.value`, label, harm[frame].value, harmLimit(character.system, world.rulings));
  });
}

/** C22: the controls for a named character's own harm limit and turns. */
function limits({ system }: CardCharacter, { rulings }: WorldReader) {
  const { harmLimit, turns } = cardActorFields;
  return {
    harm: { ...harmLimit.range, value: system.harmLimit, usual: rulings.cards.harmLimit },
    turns: { ...turns.range, value: system.turns },
  };
}

export function columns(character: CardCharacter, world: WorldReader) {
  return columnsView().map((view) => {
    const next = nextPull(character, { column: view.column, isAction: true });
    const odds = world.preferences.showOdds && next.pile.length > 0 && { chance: passChance(next) };
    return { ...view, bumps: next.bumps, odds };
  });
}

export const cardSheet: GameSheet<CardCharacter> = {
  tabs: ["action", "abilities", "gear", "deck", "notes"],

  details(stored, world) {
    const character = withKnownDeck(stored);
    const { deck } = character.system;
    const { isGM } = viewerOf();
    const frame = frameOf(character, world);
    const engaged = engagedWith(character, world).filter(({ hidden }) => isGM || !hidden);
    const count = world.fightOf(character)?.fighter.initiative ?? gearCount(character, world);
    return {
      ranks: choices("rank", character),
      sizes: choices("size", character),
      defenses: choices("standingDefense", character).map((option) => {
        const use = DEFENSES.find((each) => each === option.value);
        return use && frame ? { ...option, label: termFor(frame, use).key } : option;
      }),
      tracks: tracks(character, world),
      limits: character.system.rank === "named" && limits(character, world),
      withdrawn: withdrawalObjections(character)[0],
      count: usesCounts(world) && { value: count },
      pile: pileCounts(deck),
      columns: columns(character, world),
      weapons: weaponsInHand(character, frame).map((weapon) => ({ ...weapon, summary: itemSummary(weapon, "cards") })),
      otherFrame: frame && !isPhysical(frame) && termFor(frame, "attack"),
      mayAttack: Boolean(firstOption(attack, world, character.uuid, isGM)),
      engaged: engaged.length > 0 && text("PNP.Cards.Sheet.Engaged", { who: engaged.map(mention) }),
      conditions: cardGame.markers.map((marker) => ({
        id: marker.id,
        icon: marker.icon,
        on: marker.isOn(character, world),
      })),
      usesStyles: world.rulings.cards.styles,
      deck: deckPanel(deck),
    };
  },

  actions(document) {
    const actor = document.uuid ?? "";
    return {
      ...deckActions(document),
      pull: ({ dataset }, event) => {
        const args = { actor, column: COLUMNS.find((each) => each === dataset.column) ?? "physical" };
        return isShiftClick(event) ? submitFromClick(pull, args) : openPull("test", args);
      },
      attack: ({ dataset }, event) =>
        clickAttack(actor, event, { weapon: dataset.weapon ?? UNARMED, grab: "grab" in dataset }),
      condition: ({ dataset }) => document.toggleStatusEffect(dataset.condition ?? ""),
    };
  },

  dropped(document, item, keep) {
    const type: string = item.type;
    return type === "deck" ? takeDeck(document, item) : keep();
  },
};
