import { isRecord } from "../data/fields";
import { checkUpdate, isModel } from "../data/model";
import { type Data, writable } from "../foundry/documents";
import { icon } from "../foundry/system";
import { leaves, valueAt } from "../play/engine/changes";
import { Stage } from "../play/engine/stage";
import { GAME_PLAY } from "../play/games";
import { LiveWorld } from "../play/live/world";
import { attempt, checked } from "./checked";

const BARS = { pool: "wounds", cards: "harm.physical" };
const PORTRAITS = { pool: icon("swordman"), cards: icon("cloak-dagger") };

export class SystemActor extends foundry.documents.Actor {
  override async update(...args: Parameters<Actor["update"]>): Promise<this | undefined> {
    const system: unknown = this.system;
    checked(() => checkUpdate(isModel(system) ? system.shape : undefined, args[0] ?? {}));
    const [data, options] = args;
    if (data && !(options && "referee" in options)) args[0] = this.#withConsequences(data);
    return super.update(...args);
  }

  /** An edit by hand, by token bar or by macro must leave no state behind that it has made stale. */
  #withConsequences<D extends object>(data: D): D {
    const world = new LiveWorld();
    const character = world.character(this);
    const given = foundry.utils.expandObject(data);
    const edit = valueAt(given, "system");
    if (!character || !isRecord(edit)) return data;
    const system = GAME_PLAY[character.game].afterEdit?.(character, edit, new Stage(world));
    const added = leaves({ system }).filter(([path]) => valueAt(given, path) === undefined);
    return { ...data, ...Object.fromEntries(added) };
  }

  /** Our markers only mirror the data, so the token menu's toggle changes the data, and the marker follows. */
  override async toggleStatusEffect(
    ...args: Parameters<Actor["toggleStatusEffect"]>
  ): ReturnType<Actor["toggleStatusEffect"]> {
    const [id, options] = args;
    const world = new LiveWorld();
    const character = world.character(this);
    const marker = character && GAME_PLAY[character.game].markers.find((each) => each.id === id);
    if (!character || !marker) return super.toggleStatusEffect(...args);
    const stage = new Stage(world);
    const was = marker.isOn(character, stage);
    const on = options?.active ?? !was;
    const system = on === was ? undefined : await attempt(() => marker.toggle(character, on, stage));
    if (system) await writable(this).update({ system });
    return system ? on : was;
  }

  protected override async _preCreate(...args: Parameters<Actor["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const world = new LiveWorld();
    const character = world.character(this);
    if (!character) return;
    const given = foundry.utils.expandObject(args[0]);
    const isLeading = ["major", "named"].includes(character.system.rank);
    const usual = {
      img: PORTRAITS[character.game],
      system: { drama: GAME_PLAY[character.game].fullDrama(character.system, new Stage(world)) },
      prototypeToken: {
        actorLink: isLeading,
        bar1: { attribute: BARS[character.game] },
        texture: { src: valueAt(given, "img") ?? PORTRAITS[character.game] },
      },
      ...(isLeading || character.game === "pool" ? {} : { "system.standingDefense": "likelier" }),
    };
    writable(this).updateSource(
      Object.fromEntries(leaves(usual).filter(([path]) => valueAt(given, path) === undefined)),
    );
  }

  protected override async _preUpdate(...args: Parameters<Actor["_preUpdate"]>): Promise<boolean | void> {
    if ((await super._preUpdate(...args)) === false) return false;
    const changed: unknown = args[0];
    if (isRecord(changed) && !this.isToken) this.#keepTokenInStep(changed);
  }

  /** Players see the token's name and picture, so these follow the actor's until the GM sets them apart. */
  #keepTokenInStep(changed: Data): void {
    const follow = (path: string, value: unknown) => {
      if (value !== undefined && valueAt(changed, path) === undefined) foundry.utils.setProperty(changed, path, value);
    };
    if (this.prototypeToken.name === this.name) follow("prototypeToken.name", changed.name);
    if (this.prototypeToken.texture.src === this.img) follow("prototypeToken.texture.src", changed.img);
    const rank = valueAt(changed, "system.rank");
    if (rank && rank !== valueAt(this._source, "system.rank"))
      follow("prototypeToken.actorLink", rank === "major" || rank === "named");
  }
}
