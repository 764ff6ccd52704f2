import { type Change, withChanges } from "../engine/changes";
import { copyEntity } from "../engine/entities";
import type { Entity, Fighter, ItemState, Rulings } from "../engine/entities";
import { completed, group } from "../engine/fields";
import { impossibleUnless, refusalFor } from "../engine/objections";
import { Refusal } from "../engine/refusal";
import { mention } from "../engine/text";
import { type Preferences, PREFERENCES, type World } from "../engine/world";
import { WorldReader } from "../engine/world-reader";
import { newFighter, sameGameObjections } from "../games";
import type { ActorSource } from "../games/character-text/types";
import { checkedRulings, fighterFields, fightFields, MUTABLE_FIELDS } from "../games/schema";
import { asCharacter, wholeActor } from "../games/whole-actor";
import { withEnglishRefusals } from "./english";
import { EntityMap } from "./entity-map";

export type { ActorSource };

export interface CharacterOptions {
  /** A player owns them, which puts them on the heroes' side. */
  isPlayer?: boolean;
  hidden?: boolean;
}

export interface WorldOptions {
  /** Whatever is left out takes its default. */
  rulings?: object;
  preferences?: Partial<Preferences>;
}

/** A world of plain data, with no Foundry behind it. */
export class MemoryWorld implements World {
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  readonly mutable: World["mutable"] = MUTABLE_FIELDS;
  readonly library: ItemState[] = [];
  /** Characters, fights and fighters, by uuid. An entity is never changed in place, only replaced. */
  readonly entities = new EntityMap();
  /** The host that plays in this world answers for its exchanges. */
  stateOf: World["stateOf"] = () => undefined;
  #joined = 0;

  constructor(options: WorldOptions = {}) {
    this.rulings = options instanceof MemoryWorld ? options.rulings : checkedRulings(options.rulings);
    this.preferences = { ...PREFERENCES, ...options.preferences };
  }

  /** Adds a character with the values that a new actor gets at the table, and gives their uuid. */
  addCharacter(source: ActorSource, { isPlayer = false, hidden = false }: CharacterOptions = {}): string {
    const actor = wholeActor(source, this.rulings);
    const uuid = this.#freeUuid(`Actor.${actor.name.replace(/\W/g, "") || "unnamed"}`);
    const ids = source.items?.map(({ _id }) => _id);
    this.entities.set(uuid, { ...asCharacter(actor, ids), uuid, hidden, isPlayer, friendly: isPlayer });
    return uuid;
  }

  /** Adds a fight that has not begun, and gives its uuid. */
  addFight(characters: readonly string[] = [], system?: object): string {
    const uuid = this.#freeUuid("Combat.fight");
    this.entities.set(uuid, {
      kind: "fight",
      uuid,
      game: null,
      scene: "",
      round: 0,
      system: completed(group(fightFields), system, "system"),
    });
    for (const character of characters) this.join(uuid, character);
    return uuid;
  }

  /** Puts a character into a fight as the table does, and gives the uuid of their fighter. */
  join(fight: string, actor: string): string {
    return withEnglishRefusals(this, () => this.#join(fight, actor));
  }

  #join(fightUuid: string, actor: string): string {
    const reader = new WorldReader(this);
    const [fight, character] = [reader.fight(fightUuid), reader.findCharacter(actor)];
    if (!character) throw new Refusal("PNP.Refused.CharacterGone");
    const id = actor.slice("Actor.".length);
    const uuid = `${fight.uuid}.Combatant.${id}`;
    const objections = [
      ...sameGameObjections(character, fight.game),
      ...impossibleUnless(!this.entities.has(uuid), "PNP.Refused.AlreadyFights", { who: mention(character) }),
    ];
    if (objections.length) throw refusalFor(objections);

    const { isPlayer, hidden, game } = character;
    const joining = newFighter(character, reader, ++this.#joined, fight);
    const system = completed(group(fighterFields), joining.system, "system");
    const side = { isPlayer, friendly: isPlayer, hidden, regions: null };
    this.entities.set(uuid, { kind: "fighter", uuid, id, fight: fight.uuid, actor, ...side, ...joining, system });
    this.entities.set(fight.uuid, { ...fight, game });
    return uuid;
  }

  /** A world that starts as this one stands, and changes apart from it. */
  copy(): MemoryWorld {
    const copy = new MemoryWorld(this);
    copy.entities.fillFrom(this.entities);
    copy.library.push(...this.library);
    copy.#joined = this.#joined;
    return copy;
  }

  apply(changes: readonly Change[]): void {
    for (const change of changes) {
      const entity = this.entities.get(change.uuid);
      if (entity) this.entities.update([copyEntity(withChanges(entity, [change]))]);
    }
  }

  read(uuid: string): Entity | undefined {
    return this.entities.get(uuid);
  }

  get revision(): object {
    return this.entities.revision;
  }

  fighters(fight: string): readonly Fighter[] {
    return this.entities.fighters(fight);
  }

  fighterOf(character: string): Fighter | undefined {
    return this.entities.fighterOf(character);
  }

  fightsOf(character: string): string[] {
    return this.entities.fightsOf(character);
  }

  characters(): string[] {
    return [...this.entities.values()].flatMap(({ kind, uuid }) => (kind === "character" ? uuid : []));
  }

  #freeUuid(wanted: string): string {
    let uuid = wanted;
    for (let number = 2; this.entities.has(uuid); number++) uuid = `${wanted}${number}`;
    return uuid;
  }
}
