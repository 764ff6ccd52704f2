import { isModel } from "../../data/model";
import { CardActorData, FightData, FighterData, PoolActorData } from "../../data/models";
import { preferences, rulings } from "../../data/settings";
import type { Character, Entity, ExchangeState, Fight, Fighter, Game, ItemState, World } from "../../engine";
import { WorldReader } from "../../engine";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_FIELDS, MUTABLE_FIELDS } from "../../games/schema";
import { actorAt, isA, lookUp } from "../documents";
import { icon } from "../system";
import { messageIndex } from "./chat";

export function gameOf(actor: Actor | null | undefined): Game | undefined {
  const system: unknown = actor?.system;
  return system instanceof PoolActorData ? "pool" : system instanceof CardActorData ? "cards" : undefined;
}

export function itemStateOf(item: Item): ItemState[] {
  const system: unknown = item.system;
  if (!Object.hasOwn(ITEM_FIELDS, item.type) || !isModel(system)) return [];
  const plain: unknown = { id: item.id, name: item.name, img: item.img ?? "", type: item.type, system: system.stored };
  // Each item type's model is made from the fields under that type's name.
  return [plain as ItemState];
}

export function toFighter(combatant: Combatant): Fighter | undefined {
  const { actor, token, parent, id, uuid } = combatant;
  const system: unknown = combatant.system;
  if (!actor?.uuid || !parent?.uuid || !id || !uuid || !(system instanceof FighterData)) return undefined;
  return {
    kind: "fighter",
    uuid,
    id,
    fight: parent.uuid,
    actor: actor.uuid,
    system: system.stored,
    isPlayer: actor.hasPlayerOwner,
    friendly: actor.hasPlayerOwner || (token ?? actor.prototypeToken).disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY,
    hidden: combatant.hidden || Boolean(token?.hidden),
    initiative: combatant.initiative ?? null,
    regions: token ? [...(token.regions ?? [])].flatMap((region) => region.uuid ?? []) : null,
  };
}

/** An encounter plays the game of the first of its combatants to have joined. */
export function gameOfCombat(combat: Combat): Game | null {
  let first: { joined: number; game: Game } | undefined;
  for (const combatant of combat.combatants) {
    const system: unknown = combatant.system;
    if (!(system instanceof FighterData) || (first && first.joined <= system.stored.joined)) continue;
    const game = gameOf(combatant.actor);
    if (game) first = { joined: system.stored.joined, game };
  }
  return first?.game ?? null;
}

function toFight(combat: Combat, played: Game | null): Fight | undefined {
  const system: unknown = combat.system;
  if (!combat.uuid || !(system instanceof FightData)) return undefined;
  return {
    kind: "fight",
    uuid: combat.uuid,
    game: played,
    scene: combat.scene?.navName || (combat.scene?.name ?? ""),
    // Foundry adds one to the prepared round when the last combatant is removed on their turn.
    round: combat._source.round ?? 0,
    system: system.stored,
  };
}

const isPicture = (path: string | null | undefined): path is string =>
  /^data:image\/|\.(svg|png|jpe?g|webp|avif|gif)([?#].*)?$/i.test(path ?? "");

/** The uuid of the encounter in this user's tracker. */
export const fightInView = (): string | undefined => ui.combat?.viewed?.uuid ?? undefined;

/** The world as it stands. It remembers who is in which fight, so make a new one after any write. */
export class LiveWorld implements World {
  readonly rulings = rulings();
  readonly preferences = preferences();
  readonly mutable = MUTABLE_FIELDS;
  readonly #games = new Map<Combat, Game | null>();
  readonly #seats = new Map<Combat, Map<string | null | undefined, Combatant>>();
  #combats: Combat[] | undefined;
  #linked: Map<string | null, TokenDocument> | undefined;

  /** A character who is in several encounters is taken to be in `fight`, if that is one of them. */
  constructor(private readonly fight?: string) {}

  get library(): ItemState[] {
    const items = game.items?.contents.flatMap(itemStateOf) ?? [];
    return items.filter(({ type }) => type === "complication");
  }

  read(uuid: string): Entity | undefined {
    const found = lookUp(uuid);
    // A uuid that is spelt another way would give one document two names.
    if (!(found instanceof foundry.abstract.Document) || found.uuid !== uuid) return undefined;
    if (isA("Actor", found)) return this.character(found);
    if (isA("Combat", found)) return toFight(found, this.#gameOf(found));
    return isA("Combatant", found) ? toFighter(found) : undefined;
  }

  /** Any actor of ours as plain data, even one in a compendium. */
  character(actor: Actor): Character | undefined {
    const system: unknown = actor.system;
    const uuid = actor.uuid ?? "";
    const combatant = this.#combatantFor(actor);
    const token = this.tokenOf(actor, combatant);
    const face = token ?? actor.prototypeToken;
    const name = face.name || actor.name;
    // A copy with no token in the fight has its number on its combatant.
    const listed = combatant?.token ? "" : (combatant?.name ?? "");
    const isPlayer = actor.hasPlayerOwner;
    // A token can be a video. Players are not meant to see a foe's portrait.
    const still = () => (isPlayer ? (actor.img ?? "") : icon("cloak-dagger"));
    const shared = {
      kind: "character" as const,
      uuid,
      isPlayer,
      name: isNumbered(listed, name) ? listed : name,
      img: isPicture(face.texture.src) ? face.texture.src : still(),
      hidden: Boolean(combatant?.hidden || token?.hidden),
      items: actor.items.contents.sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name)).flatMap(itemStateOf),
    };
    if (system instanceof PoolActorData) return { ...shared, game: "pool", system: system.stored };
    return system instanceof CardActorData ? { ...shared, game: "cards", system: system.stored } : undefined;
  }

  /** The token that a character goes by: their own, the one in their fight, or else any that is linked to them. */
  tokenOf(actor: Actor, combatant = this.#combatantFor(actor)): TokenDocument | undefined {
    return actor.token ?? combatant?.token ?? this.#linkedToken(actor);
  }

  fighters(fight: string): Fighter[] {
    const combat = lookUp(fight);
    if (!isA("Combat", combat)) return [];
    const played = this.#gameOf(combat);
    return combat.combatants.contents
      .flatMap((combatant) => (gameOf(combatant.actor) === played ? (toFighter(combatant) ?? []) : []))
      .sort((a, b) => a.system.joined - b.system.joined || (a.id < b.id ? -1 : 1));
  }

  fighterOf(character: string): Fighter | undefined {
    const actor = actorAt(character);
    const combatant = actor?.uuid === character ? this.#combatantFor(actor) : undefined;
    return combatant && toFighter(combatant);
  }

  fightsOf(character: string): string[] {
    const actor = actorAt(character);
    return actor ? this.#ranked().flatMap((combat) => (this.#playingIn(combat, actor) && combat.uuid) || []) : [];
  }

  characters(): string[] {
    const unlinked = game.scenes?.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink)) ?? [];
    const actors = [...(game.actors?.contents ?? []), ...unlinked.flatMap((token) => token.actor ?? [])];
    return actors.flatMap((actor) => (gameOf(actor) && actor.uuid) || []);
  }

  stateOf(exchange: string): ExchangeState | undefined {
    return messageIndex().get(exchange)?.exchange.state;
  }

  #gameOf(combat: Combat): Game | null {
    if (!this.#games.has(combat)) this.#games.set(combat, gameOfCombat(combat));
    return this.#games.get(combat) ?? null;
  }

  /** After the fight that was asked for come those that have begun, then the active ones, and then the newest. */
  #ranked(): Combat[] {
    const weight = ({ uuid, round, active }: Combat) =>
      (uuid === this.fight ? 4 : 0) + (round ? 2 : 0) + Number(active);
    const created = ({ _stats }: Combat) => _stats.createdTime ?? 0;
    const order = (a: Combat, b: Combat) =>
      weight(b) - weight(a) || created(b) - created(a) || (b.id ?? "").localeCompare(a.id ?? "", "en");
    return (this.#combats ??= game.combats?.contents.sort(order) ?? []);
  }

  #combatantFor(actor: Actor): Combatant | undefined {
    for (const combat of this.#ranked()) {
      const combatant = this.#playingIn(combat, actor);
      if (combatant) return combatant;
    }
    return undefined;
  }

  #playingIn(combat: Combat, actor: Actor): Combatant | undefined {
    const combatant = this.#combatantOf(actor, combat);
    return combatant && gameOf(actor) === this.#gameOf(combat) ? combatant : undefined;
  }

  /** Stored ids find nearly anyone who is in a fight, much sooner than looking up every combatant's actor does. */
  #combatantOf({ id, uuid, token }: Actor, combat: Combat): Combatant | undefined {
    const likely = combat.combatants.find((each) => (token ? each.tokenId === token.id : each.actorId === id));
    if (likely && likely.actor?.uuid === uuid) return likely;
    const all = this.#seats.get(combat) ?? new Map(combat.combatants.map((each) => [each.actor?.uuid, each]));
    this.#seats.set(combat, all);
    return uuid ? all.get(uuid) : undefined;
  }

  /** Their token on the active scene, or else on any other. */
  #linkedToken(actor: Actor): TokenDocument | undefined {
    if (!this.#linked) {
      const scenes = game.scenes?.contents.sort((a, b) => Number(b.active) - Number(a.active)) ?? [];
      this.#linked = new Map();
      for (const token of scenes.flatMap((scene) => scene.tokens.filter((each) => each.actorLink))) {
        if (!this.#linked.has(token.actorId)) this.#linked.set(token.actorId, token);
      }
    }
    return actor.pack ? undefined : this.#linked.get(actor.id);
  }
}

/** A look at the world as it stands, for sheets, dialogs and the tracker. */
export const liveWorld = (fight = fightInView()): WorldReader => new WorldReader(new LiveWorld(fight));

/** Any actor of ours as plain data, even one in a compendium, with the world that it is read in. */
export function readActor(actor: Actor): { character: Character | undefined; world: WorldReader } {
  const live = new LiveWorld(fightInView());
  return { character: live.character(actor), world: new WorldReader(live) };
}
