import { HEALTH, HERO_TOKEN, tokenSettings, upgradedToken } from "../data/token-settings";
import { isRecord, leaves, text, valueAt } from "../engine";
import {
  addToUpdate,
  changesOwnership,
  currentUser,
  type Data,
  icon,
  localize,
  notify,
  SYSTEM_ID,
  writable,
} from "../foundry";
import { fightInView, gameOf, readActor } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import { GAMES } from "../games";
import { isMajorOrNamed, WITHDRAWALS } from "../games/common/character";
import { loadActions } from "../games/on-demand";
import { withWholeSystem } from "./compendium-entry";
import { checkUpdate, showingRefusals } from "./refusals";
import { renameTokens, updateTokens } from "./token";

const PORTRAITS = { pool: icon("swordman"), cards: icon("cloak-dagger") };

/** On a character of our compendiums, this flag holds the Drama that the default rulings gave them. */
export const USUAL_DRAMA = `flags.${SYSTEM_ID}.usualDrama`;

/** Whether each actor had a player owner when this window last asked to change its ownership. */
const hadPlayerOwner = new WeakMap<Actor, boolean>();

function trackOf(actor: Actor) {
  const { character, world } = readActor(actor);
  if (!character) return undefined;
  const game = GAMES[character.game];
  return { ...game.track(character, world), limit: game.trackLimit(character.system, world.rulings) };
}

function healthOf(actor: Actor): { value: number; max: number } | undefined {
  const track = trackOf(actor);
  return track && { value: Math.max(0, track.limit - track.value), max: track.limit };
}

/** The values in `defaults` that `given` does not set, by dotted path. */
function missingFrom(given: object, defaults: object): Data {
  return Object.fromEntries(leaves(defaults).filter(([path]) => valueAt(given, path) === undefined));
}

export class SystemActor extends foundry.documents.Actor {
  /** Health depends on the frame of the actor's fight, which cannot be read while data is prepared, so it is a getter. */
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    if (gameOf(this)) Object.defineProperty(this.system, HEALTH, { get: () => healthOf(this), configurable: true });
  }

  /** Health that is typed into a token's bar is stored as wounds or harm. */
  override modifyTokenAttribute(...args: Parameters<Actor["modifyTokenAttribute"]>): Promise<this | undefined> {
    const [attribute, value, isDelta, isBar = true] = args;
    const track = attribute === HEALTH ? trackOf(this) : undefined;
    if (!track) {
      // Foundry adds to the prepared number, and would so store what an Active Effect has added.
      const path = isBar ? `${attribute}.value` : attribute;
      const added = Number(valueAt(this.system, path)) - Number(valueAt(this._source.system, path));
      if (isDelta && added) args[1] = value - added;
      return super.modifyTokenAttribute(...args);
    }
    const taken = isDelta ? Math.min(track.value, track.limit) - value : track.limit - value;
    return super.modifyTokenAttribute(track.key, taken, false, true);
  }

  override async update(...args: Parameters<Actor["update"]>): Promise<this | undefined> {
    const [data, options] = args;
    checkUpdate(this, data);
    if (data && !(options && "referee" in options)) args[0] = this.#withConsequences(data);
    const { name } = this;
    const updated = await super.update(...withWholeSystem(this, args));
    // It is awaited, so that it cannot overwrite a name that the caller goes on to give a token.
    if (data?.name && this.name !== name && currentUser().isGM && gameOf(this)) await renameTokens(this, name);
    return updated;
  }

  /** Adds the changes that follow from an edit by hand, by token bar or by macro, so that no state is left stale. */
  #withConsequences<D extends object>(data: D): D {
    const { character, world } = readActor(this);
    const given = foundry.utils.expandObject(data);
    const edit = valueAt(given, "system");
    if (!character || !isRecord(edit)) return data;
    const system = GAMES[character.game].afterEdit?.(character, edit, world);
    return { ...data, ...missingFrom(given, { system }) };
  }

  /** Our markers only mirror the data, so the token menu's toggle changes the data, and the marker follows. */
  override async toggleStatusEffect(...args: Parameters<Actor["toggleStatusEffect"]>) {
    const [id, options] = args;
    const { character, world } = readActor(this);
    const marker = character && GAMES[character.game].markers.find((each) => each.id === id);
    if (!character || !marker) return super.toggleStatusEffect(...args);

    const was = marker.isOn(character, world);
    const on = options?.active ?? !was;
    const toggle = async () => {
      const system = marker.toggle?.(character, on, world);
      if (system) return writable(this).update({ system });
      const how = (on && WITHDRAWALS.find((each) => each === id)) || null;
      return submit((await loadActions()).withdraw, { targets: [character.uuid], how }, { fight: fightInView() });
    };
    return on !== was && (await showingRefusals(toggle)) ? on : was;
  }

  protected override async _preCreate(...args: Parameters<Actor["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const { character, world } = readActor(this);
    if (!character) return;
    const given = foundry.utils.expandObject(args[0]);
    const { rank } = character.system;
    // Whoever creates an actor becomes its owner.
    const isHero = this.hasPlayerOwner || !args[2].isGM;
    const defaults = {
      img: PORTRAITS[character.game],
      system: GAMES[character.game].startingValues(character.system, world.rulings),
      prototypeToken: {
        ...tokenSettings(rank, isHero),
        texture: { src: valueAt(given, "img") ?? PORTRAITS[character.game] },
      },
    };
    writable(this).updateSource(missingFrom(given, defaults));
    // P1, C5: our compendiums cannot know how much Drama this world starts with.
    if (!this.pack && valueAt(given, USUAL_DRAMA) === character.system.drama)
      writable(this).updateSource({ "system.drama": defaults.system.drama, [USUAL_DRAMA]: null });
    const upgraded = upgradedToken(valueAt(given, "prototypeToken.bar1.attribute"), rank, isHero);
    if (upgraded) writable(this).updateSource({ prototypeToken: structuredClone(upgraded) });
  }

  protected override async _preUpdate(...args: Parameters<Actor["_preUpdate"]>): Promise<boolean | void> {
    if ((await super._preUpdate(...args)) === false) return false;
    const changed: unknown = args[0];
    if (isRecord(changed) && !this.isToken) this.#syncPrototypeToken(changed);
    // A player may not be allowed to rename tokens. An update's options reach the referee, who does it for them.
    if (isRecord(changed) && "name" in changed && changed.name !== this.name && !currentUser().isGM)
      Object.assign(args[1], { formerName: this.name });
    if (isRecord(changed) && changesOwnership(changed)) hadPlayerOwner.set(this, this.hasPlayerOwner);
  }

  protected override _onUpdate(...args: Parameters<Actor["_onUpdate"]>): void {
    super._onUpdate(...args);
    const before = hadPlayerOwner.get(this);
    if (!changesOwnership(args[0]) || !hadPlayerOwner.delete(this)) return;
    if (before === this.hasPlayerOwner || !gameOf(this)) return;
    if (this.hasPlayerOwner) void this.#makeHero();
    // This could be a foe who was lent or a hero whose player has left, so the token is left alone.
    else notify("info", localize(text("PNP.Token.NoPlayer", { name: this.name })));
  }

  /** This is a write of its own, because Foundry's ownership dialog replaces whole every key that its update names. */
  async #makeHero(): Promise<void> {
    if (!this.isToken) await writable(this).update({ prototypeToken: structuredClone(HERO_TOKEN) });
    const isTheirs = (token: TokenDocument) => (this.isToken ? token === this.token : token.actorId === this.id);
    await updateTokens(game.scenes ?? [], (token) => (isTheirs(token) ? HERO_TOKEN : undefined));
  }

  /** Players see the token's name and picture, so these follow the actor's until the GM makes them differ. */
  #syncPrototypeToken(changed: Data): void {
    if (this.prototypeToken.name === this.name) addToUpdate(changed, "prototypeToken.name", changed.name);
    if (this.prototypeToken.texture.src === this.img) addToUpdate(changed, "prototypeToken.texture.src", changed.img);
    const rank = valueAt(changed, "system.rank");
    if (!rank || rank === valueAt(this._source, "system.rank")) return;
    addToUpdate(changed, "prototypeToken.actorLink", isMajorOrNamed(rank));
    if (isMajorOrNamed(rank)) addToUpdate(changed, "prototypeToken.sight.enabled", true);
  }
}
