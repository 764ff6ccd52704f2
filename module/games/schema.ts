// The part of the registry that says what is stored. It puts the fields of both games together.
import type { Game, ItemType, Rulings } from "../engine/entities";
import type { Fields, Stored } from "../engine/fields";
import {
  boolean,
  completed,
  counter,
  group,
  integer,
  integerOrNull,
  list,
  mutable,
  oneOf,
  string,
} from "../engine/fields";
import { MutableFields } from "../engine/mutable-fields";
import { cardActorFields } from "./cards/schema/actor";
import { cardFight, cardFighter } from "./cards/schema/fight";
import { cardArmorFields, cardItemFields, cardWeaponFields } from "./cards/schema/items";
import { cardRulings, ladderNames } from "./cards/schema/rulings";
import { effectFields, effectsLeft } from "./common/effect-fields";
import { armorModifiers, describedFields, equipmentFields } from "./common/items";
import { WEAPON_KINDS } from "./common/weapons";
import { checkedDie } from "./pool/rules/dice";
import { poolActorFields } from "./pool/schema/actor";
import { poolFight, poolFighter } from "./pool/schema/fight";
import { poolItemFields, poolWeaponFields } from "./pool/schema/items";
import { fightMap, placeFields } from "./pool/schema/map";
import { poolRulings } from "./pool/schema/rulings";

export { mapPageFields, type StoredMap } from "./pool/schema/map";

export const ACTOR_FIELDS = { pool: poolActorFields, cards: cardActorFields };

export const ITEM_FIELDS = {
  ...poolItemFields,
  weapon: {
    ...equipmentFields,
    kind: oneOf(WEAPON_KINDS, "melee"),
    /** P24, C13: it attacks several targets at once. */
    area: boolean(),
    effects: effectsLeft,
    ...poolWeaponFields,
    ...cardWeaponFields,
  },
  armor: { ...equipmentFields, modifiers: armorModifiers, ...cardArmorFields },
  gear: { ...equipmentFields, quantity: integer(0, 9999, 1) },
  ...cardItemFields,
  /** A ready effect. No character owns one: they are given a copy of what it does. */
  effect: { ...describedFields, ...effectFields },
};

/** The item types that each game's characters can own. */
export const ITEM_TYPES: Record<Game, readonly ItemType[]> = {
  pool: ["skill", "talent", "weapon", "armor", "gear"],
  cards: ["ability", "style", "complication", "weapon", "armor", "gear"],
};

export const fightFields = { pool: poolFight, cards: cardFight, map: fightMap };

export const fighterFields = {
  /** When they joined. The first to join decides which game the encounter plays. */
  joined: counter(),
  /** C6: lower seats come first. It starts as the order of joining. */
  seat: mutable(counter()),
  /** The id of a tactic for this fight alone, in place of the character's own. A hero who has one is played by it. */
  tactic: string(),
  pool: poolFighter,
  cards: cardFighter,
  place: mutable(group(placeFields)),
};

/** Every ruling that a world can change. The settings window is drawn from this. */
export const rulingFields = {
  pool: poolRulings,
  cards: cardRulings,
  ladder: ladderNames,
  /** C19: the keys of the complications that the GM has barred. */
  barred: list(string()),
};

/** Whole rulings from some or none. Refuses any that cannot be played. */
export function checkedRulings(chosen: unknown): Rulings {
  const rulings = completed(group(rulingFields), chosen, "rulings");
  checkedDie(rulings.pool);
  return rulings;
}

export const MUTABLE_FIELDS = new MutableFields({
  pool: group({ system: group(poolActorFields) }),
  cards: group({ system: group(cardActorFields) }),
  fight: group({ round: mutable(counter(), { undoGroup: "turns" }), system: group(fightFields) }),
  fighter: group({ initiative: mutable(integerOrNull(-Infinity, Infinity)), system: group(fighterFields) }),
});

type StoredByType<T extends Record<string, Fields>> = { [K in keyof T]: Stored<T[K]> };

declare module "../engine/entities" {
  interface ActorSystems extends StoredByType<typeof ACTOR_FIELDS> {}
  interface ItemSystems extends StoredByType<typeof ITEM_FIELDS> {}
  interface FightSystem extends Stored<typeof fightFields> {}
  interface FighterSystem extends Stored<typeof fighterFields> {}
  interface Rulings extends Stored<typeof rulingFields> {}
}
