import { memoize, once, uniqBy } from "es-toolkit";
import { isModel, storedAs } from "../../data/model";
import { CardActorData, FightData, FighterData, PoolActorData } from "../../data/models";
import { preferences, rulings } from "../../data/settings";
import type { Character, Entity, ExchangeState, Fight, Fighter, Game, ItemState, World } from "../../engine";
import { WorldReader } from "../../engine";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_FIELDS, MUTABLE_FIELDS } from "../../games/schema";
import { actorAt, isA, lookUp } from "../documents";
import { icon } from "../system";
import { activeEffectsOf } from "./active-effects";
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

export const isFriendly = (actor: Actor, token: TokenDocument | null | undefined): boolean =>
  actor.hasPlayerOwner || (token ?? actor.prototypeToken).disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;

export function toFighter(combatant: Combatant): Fighter | undefined {
  const { actor, token, parent, id, uuid } = combatant;
  const system = storedAs(FighterData, combatant);
  if (!actor?.uuid || !parent?.uuid || !id || !uuid || !system) return undefined;
  return {
    kind: "fighter",
    uuid,
    id,
    fight: parent.uuid,
    actor: actor.uuid,
    system,
    isPlayer: actor.hasPlayerOwner,
    friendly: isFriendly(actor, token),
    hidden: combatant.hidden || Boolean(token?.hidden),
    initiative: combatant.initiative ?? null,
    regions: token ? [...(token.regions ?? [])].flatMap((region) => region.uuid ?? []) : null,
  };
}

/** An encounter plays the game of the first of its combatants to have joined. */
export function gameOfCombat(combat: Combat): Game | null {
  let first: { joined: number; game: Game } | undefined;
  for (const combatant of combat.combatants) {
    const joined = storedAs(FighterData, combatant)?.joined;
    if (joined === undefined || (first && first.joined <= joined)) continue;
    const game = gameOf(combatant.actor);
    if (game) first = { joined, game };
  }
  return first?.game ?? null;
}

export function toFight(combat: Combat, played = gameOfCombat(combat)): Fight | undefined {
  const system = storedAs(FightData, combat);
  if (!combat.uuid || !system) return undefined;
  return {
    kind: "fight",
    uuid: combat.uuid,
    game: played,
    scene: combat.scene?.navName || (combat.scene?.name ?? ""),
    // Foundry adds one to the prepared round when the last combatant is removed on their turn.
    round: combat._source.round ?? 0,
    system,
  };
}

export const isPicture = (path: string | null | undefined): path is string =>
  /^data:image\/|\.(svg|png|jpe?g|webp|avif|gif)(\?.*)?$/i.test(path ?? "");

/** The uuid of the encounter in this user's tracker. */
export const fightInView = (): string | undefined => ui.combat?.viewed?.uuid ?? undefined;

/** First the `preferred` fight, then those that have begun, then the active ones, and then the newest. */
function rankedCombats(preferred: string | undefined): Combat[] {
  const weight = ({ uuid, round, active }: Combat) => (uuid === preferred ? 4 : 0) + (round ? 2 : 0) + Number(active);
  const created = ({ _stats }: Combat) => _stats.createdTime ?? 0;
  const order = (a: Combat, b: Combat) =>
    weight(b) - weight(a) || created(b) - created(a) || (b.id ?? "").localeCompare(a.id ?? "", "en");
  return game.combats?.contents.sort(order) ?? [];
}

/** Each actor's linked token, by actor id: the one on the active scene, or else on any other. */
function linkedTokens(): Map<string | null, TokenDocument> {
  const scenes = game.scenes?.contents.sort((a, b) => Number(b.active) - Number(a.active)) ?? [];
  const tokens = scenes.flatMap((scene) => scene.tokens.filter(({ actorLink }) => actorLink));
  return new Map(uniqBy(tokens, ({ actorId }) => actorId).map((token) => [token.actorId, token]));
}

/** The world's documents as they are now. It remembers who is in which fight, so make a new one after any write. */
export class LiveWorld implements World {
  readonly rulings = rulings();
  readonly preferences = preferences();
  readonly mutable = MUTABLE_FIELDS;
  readonly #gameOf = memoize(gameOfCombat);
  readonly #byActor = memoize(({ combatants }: Combat) => new Map(combatants.map((each) => [each.actor?.uuid, each])));
  readonly #ranked = once(() => rankedCombats(this.fight));
  readonly #linkedTokens = once(linkedTokens);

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
    const appearance = token ?? actor.prototypeToken;
    const { src } = appearance.texture;
    const name = appearance.name || actor.name;
    // A copy with no token in the fight has its number on its combatant.
    const combatantName = combatant?.token ? "" : (combatant?.name ?? "");
    const isPlayer = actor.hasPlayerOwner;
    // A token can be a video. Players are not meant to see a foe's portrait.
    const fallbackImage = () => (isPlayer ? (actor.img ?? "") : icon("cloak-dagger"));
    const common = {
      kind: "character" as const,
      uuid,
      isPlayer,
      friendly: isFriendly(actor, token),
      name: isNumbered(combatantName, name) ? combatantName : name,
      img: isPicture(src) ? src : fallbackImage(),
      hidden: Boolean(combatant?.hidden || token?.hidden),
      items: actor.items.contents.sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name)).flatMap(itemStateOf),
    };
    if (system instanceof PoolActorData)
      return { ...common, game: "pool", system: system.stored, activeEffects: activeEffectsOf(actor, "pool") };
    if (!(system instanceof CardActorData)) return undefined;
    return { ...common, game: "cards", system: system.stored, activeEffects: activeEffectsOf(actor, "cards") };
  }

  /** The token that a character goes by: their own, the one in their fight, or else any that is linked to them. */
  tokenOf(actor: Actor, combatant = this.#combatantFor(actor)): TokenDocument | undefined {
    return actor.token ?? combatant?.token ?? (actor.pack ? undefined : this.#linkedTokens().get(actor.id));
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

  /** Stored ids find nearly every combatant, and are much faster than looking up each one's actor. */
  #combatantOf({ id, uuid, token }: Actor, combat: Combat): Combatant | undefined {
    const likely = combat.combatants.find((each) => (token ? each.tokenId === token.id : each.actorId === id));
    if (likely && likely.actor?.uuid === uuid) return likely;
    return uuid ? this.#byActor(combat).get(uuid) : undefined;
  }
}

/** A reader of the world as it is now, for sheets, dialogs and the tracker. */
export const liveWorld = (fight = fightInView()): WorldReader => new WorldReader(new LiveWorld(fight));

/** An actor's `character`, with the world that it is read in. */
export function readActor(actor: Actor): { character: Character | undefined; world: WorldReader } {
  const live = new LiveWorld(fightInView());
  return { character: live.character(actor), world: new WorldReader(live) };
}
