import { uniq } from "es-toolkit";
import { actorAt, currentUser, documentHooks, openWindow, template } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { isShiftClick } from "../base/click";
import { closestData, valueOf } from "../base/controls";
import { singleClick } from "../base/single-click";
import { type Handlers, SystemWindow } from "../base/windows";
import { LINE_UP_CHANGED } from "../encounters/changed";
import { setPlaysToday } from "../encounters/party";
import { loadGameUI } from "../games";
import { awardDrama, callCheck, refillDrama, restParty } from "./commands";
import { heroView } from "./hero-view";
import { allHeroes, todaysParty } from "./heroes";

/** In pixels. Five heroes side by side still leave room for the sidebar on a small screen. */
const WIDTH = { hero: 184, frame: 22, least: 500 };
const MOST_COLUMNS = 5;

/** The rows are made as even as they can be: six heroes stand three and three. */
function widthFor(heroes: number): number {
  const columns = Math.ceil(heroes / Math.ceil(heroes / MOST_COLUMNS)) || 1;
  return Math.max(WIDTH.least, columns * WIDTH.hero + WIDTH.frame);
}

/** The heroes side by side, and what the GM can do for all of them. */
class PartyWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-party",
    window: { title: "PNP.Party.Title" },
    position: { width: WIDTH.least, height: "auto" },
  };
  static override PARTS = { party: { template: template("party/party") } };

  /** How many heroes it shows, and how many it was last sized for. */
  #count = 0;
  #sizedFor: number | undefined;

  protected override renderHooks(): string[] {
    const documents = ["Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant", "Setting", "User"];
    // What a user knows of a deck depends on who may read the cards in chat.
    return [...documentHooks(...documents), "updateChatMessage", "deleteChatMessage", LINE_UP_CHANGED];
  }

  protected override async context(): Promise<object> {
    const world = liveWorld();
    const views = allHeroes().map(async (actor) => {
      const character = world.findCharacter(actor.uuid ?? "");
      return character && heroView(actor, character, world, (await loadGameUI(character.game)).party);
    });
    const heroes = (await Promise.all(views)).filter((each) => each !== undefined);
    const games = uniq(heroes.map(({ game }) => game));
    this.#count = heroes.length;
    return { heroes, game: games[0] ?? "pool", hasBothGames: games.length > 1, isGM: currentUser().isGM };
  }

  protected override actions(): Handlers {
    const heroAt = (control: HTMLElement) => closestData(control, "hero");
    return {
      check: singleClick(() => callCheck(undefined, {}, { prompt: true })),
      rest: singleClick((_, event) => restParty(todaysParty(), {}, { prompt: !isShiftClick(event), clicked: true })),
      award: singleClick(() => awardDrama(todaysParty())),
      awardOne: singleClick((button) => awardDrama([heroAt(button)])),
      refill: singleClick(() => refillDrama(todaysParty())),
      playsToday: (box) => setPlaysToday(heroAt(box), valueOf(box) === true),
      openSheet: (button) => actorAt(heroAt(button))?.sheet?.render(true),
    };
  }

  protected override onRendered(): void {
    if (this.#count === this.#sizedFor) return;
    this.setPosition({ width: widthFor(this.#count) });
    // A window that is only just opening is fitted once Foundry has placed it.
    if (this.#sizedFor !== undefined) this.fit();
    this.#sizedFor = this.#count;
  }

  protected override onClosed(): void {
    this.#sizedFor = undefined;
  }
}

let instance: PartyWindow | undefined;

export const openParty = (): Promise<void> => openWindow((instance ??= new PartyWindow()));

export const toggleParty = (): Promise<unknown> => (instance?.rendered ? instance.close() : openParty());
