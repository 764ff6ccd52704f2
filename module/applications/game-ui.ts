import type { Action, Character, Fight, Fighter, Text, TextArg, WorldReader } from "../engine";
import type { AskedRoll } from "../games/common/asked-roll";
import type { Viewer } from "../referee/view";
import type { StartOptions } from "./base/click";
import type { Handlers } from "./base/windows";

/** What a game's board in the tracker is drawn from. */
export interface BoardContext {
  combat: Combat;
  fight: Fight;
  world: WorldReader;
  viewer: Viewer;
}

export interface Row<C extends Character = Character> {
  fighter: Fighter;
  character: C;
  /** The viewer may act for them. */
  owned: boolean;
}

export interface BoardEvent<C extends Character = Character> extends BoardContext {
  /** The row that the control is in, if it is in one. */
  row: Row<C> | undefined;
  target: HTMLElement;
  event: Event;
}

/** Declared as a method, so that one game's board fits where any game's is expected. */
interface BoardAction<C extends Character> {
  handle(event: BoardEvent<C>): unknown;
}

/** How a combatant stands. It is worked out for everyone at each redraw, so it must be quick, and all plain words. */
export interface Glance {
  /** They have nothing more to do in this round. */
  done: boolean;
  mayAct: boolean;
  /** They are acting, or may step in at any moment. */
  staysOpen?: boolean;
  /** They have a roll or a choice that must not be missed. */
  urgent?: boolean;
  /** In a game with turns, whether this turn is theirs, or the next. */
  active?: boolean;
  next?: boolean;
  /** The name of their Area, and anything else that a folded row says. */
  area?: string;
  note?: string;
  /** The key of a word that says more than "Out". */
  fate?: string | undefined;
  /** Their wounds or harm, for the `pnp-pips` partial. */
  track?: { label: string; boxes: object[] } | undefined;
  /** It is shown beside the name, if it has a label. */
  badge?: string;
  badgeLabel?: string;
}

/** A game's part of the tracker. The tracker draws portraits, names, markers, targeting and the round's buttons. */
export interface Board<C extends Character = Character> {
  /** The names of the partials drawn above the rows, inside each open row, and inside each row's fold-out menu. */
  partials: { head: string; row: string; more?: string };
  head(context: BoardContext): object;
  glance(context: BoardContext, row: Row<C>): Glance;
  /** What an open row's partial sees besides the glance. */
  row(context: BoardContext, row: Row<C>): object;
  /** The names of the actions whose buttons an urgent row shows even when it is not open. */
  urgentActions: string[];
  /** G5: what the GM can have a whole group do. */
  orders(context: BoardContext): ("attack" | "move" | "pass")[];
  /** Named by `data-click` and `data-change` in the partials. */
  actions: Partial<Record<string, BoardAction<C>["handle"]>>;
}

/** A game's part of its character sheet, whose template is wrapped in the `pnp-character` partial. */
export interface GameSheet<C extends Character = Character> {
  /** Named by `PNP.Tab.<id>`. The shared sheet draws `gear` and `notes`. */
  tabs: readonly string[];
  /** Added to the context. It is never called for a limited view. */
  details(character: C, world: WorldReader): object;
  actions(actor: Actor): Handlers;
  /** Handles a dropped item. `keep` does the default, which is to add a copy of it. */
  dropped?(actor: Actor, item: Item, keep: () => Promise<unknown>): Promise<unknown>;
}

export interface AttackOptions extends StartOptions {
  /** An item's id, or undefined for bare hands. */
  weapon?: string | undefined;
  /** The uuids of the targets, in order. */
  targets: string[];
  /** P12: a typed difficulty, in the dice pool. */
  difficulty?: number | undefined;
  /** P26, C20: whoever it puts out is knocked out. */
  subdue?: boolean | undefined;
}

/** A game's part of the hazard form. `Save` is the save as its hazard action takes it. */
export interface HazardUI<C extends Character = Character, Save extends object = object> {
  action: Action;
  /** The one number of a save that the form asks for. */
  saveNumber: "difficulty" | "bumps";
  /** A save with its name, and with all that the action needs. */
  saveChoice(save: Save): Promise<{ save: Save; name: TextArg }>;
  /** The saves that the form always offers. */
  saves(): Promise<{ save: Save; name: TextArg }[]>;
  /** What the hazard may do to one target, and its chance. */
  odds(world: WorldReader, target: C, damage: number, save?: Save): { label: Text; chance: number };
  /** The Areas of a fight that have anyone in them. */
  areas?(world: WorldReader, fight: Fight): { name: string; actors: string[] }[];
}

/** A game's part of a hero in the party's window. Each number is the one that their sheet shows. */
export interface HeroDetails {
  /** Their wounds or harm. The tracker shows the first. */
  tracks: { label: string; value: number; max: number }[];
  /** The parts of their status that no marker shows. The tracker shows these too. */
  states: string[];
  defenses: { label: Text; value: TextArg }[];
  /** What they are best at, best first. */
  best: { label: TextArg; value: TextArg }[];
}

/** A game's part of the party's window, and of its forms and cards. */
export interface PartyUI<C extends Character = Character> {
  details(character: C, world: WorldReader): HeroDetails;
  /** G7: what a rest would come to. */
  restPreview(character: C, world: WorldReader, rest: { days: number; care: boolean }): TextArg;
  /** G6: the chance that a hero passes what a check asks for. */
  checkOdds(character: C, world: WorldReader, asked: AskedRoll): number;
  /** G6: makes the roll that a check's card offers, given the offer's arguments. */
  rollForCheck(args: unknown, options: StartOptions): Promise<ChatMessage | undefined>;
}

/** What the shared interface needs of a game. */
export interface GameUI<C extends Character = Character> {
  sheet: GameSheet<C>;
  board: Board<C>;
  hazards: HazardUI<C>;
  party: PartyUI<C>;
  /** By name. Sheets and the tracker draw their buttons. */
  actions: Record<string, Action>;
  /** What a click on an action's button opens. With none, the click submits the action. */
  dialogFor(action: Action): ((actor: string, event: Event) => unknown) | undefined;
  /** Rejects with a Refusal. Resolves to undefined only if a dialog is dismissed. */
  attack(actor: Actor, options: AttackOptions): Promise<ChatMessage | undefined>;
}

/** Wraps a board action that needs the character of the row that its control is in. */
export function inRow<C extends Character>(action: (actor: string, event: BoardEvent<C>, character: C) => unknown) {
  return (event: BoardEvent<C>): unknown => event.row && action(event.row.character.uuid, event, event.row.character);
}
