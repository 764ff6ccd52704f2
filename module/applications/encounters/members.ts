// Decides who will play each part of a cast, and under what name. Nothing is written here.
import { sumBy } from "es-toolkit";
import { asCopy } from "../../documents/numbering";
import { mention, Refusal, text, wholeNumber } from "../../engine";
import type { Data } from "../../foundry";
import { gameOf, gameOfCombat, isFriendly, LiveWorld } from "../../foundry/live/world";
import { newNames } from "../../games/common/numbering";
import { MAX_COPIES, type Side } from "../../games/saved-encounter";
import { copiedFrom, isAlike } from "./originals";

/** So many of one actor, of the world or of a compendium. */
export interface Part {
  actor: Actor;
  /** The default is 1. */
  copies?: number;
  /** The default is the side of the actor's own token. */
  side?: Side;
  /** The id of an Area of the fight's map. */
  area?: string;
  /** The id of a tactic for this fight alone. */
  tactic?: string;
  hidden?: boolean;
  /** Someone who joins in person is rested first. Copies always are. */
  rested?: boolean;
  /** For the actors and tokens that are created, by dotted path. */
  flags?: Data;
}

export interface Stage {
  /** The fight that they join, if it exists yet. */
  combat?: Combat;
  /** Where their tokens go. With none, each copy is an actor of its own. */
  scene?: Scene;
  /** Whether a token or an actor is left over from an earlier run of the same encounter. */
  isLeftOver?: (document: TokenDocument | Actor) => boolean;
}

/** One character who is about to join. */
export interface Member {
  part: Part;
  /** They are the part's actor, and not a copy of it. */
  inPerson: boolean;
  isHero: boolean;
  /** What a copy has after its name, such as " 3". */
  suffix: string;
  /** The world actor that plays them, or that their token is made from, if there is one yet. */
  actor?: Actor;
  token?: TokenDocument;
}

export const arrivesRested = ({ part, inPerson }: Member): boolean => Boolean(part.rested) || !inPerson;

const fightsOf = (actor: Actor | null): Combat[] =>
  game.combats?.filter(({ combatants }) => combatants.some((each) => each.actor === actor)) ?? [];

export const isInRunningFight = (actor: Actor): boolean => fightsOf(actor).some(({ round }) => round > 0);

export const isIn = (combat: Combat | undefined, actor: Actor): boolean => !!combat && fightsOf(actor).includes(combat);

/** A character with a linked token, or with a player, is one person. Any other actor is a pattern for copies. */
export const isIndividual = (actor: Actor): boolean => actor.prototypeToken.actorLink || actor.hasPlayerOwner;

/** Refuses a cast that cannot join. */
export function checkParts(parts: readonly Part[], combat: Combat | undefined): void {
  const played = (combat && gameOfCombat(combat)) ?? gameOf(parts[0]?.actor);
  for (const { actor, copies = 1 } of parts) {
    const character = new LiveWorld().character(actor);
    if (!character) throw new Refusal("PNP.Encounter.NotCharacter", { name: actor.name });
    const args = { who: actor.name, game: text(`PNP.Game.${played}`) };
    if (character.game !== played) throw new Refusal("PNP.Refused.OtherGame", args);
    wholeNumber(text("PNP.Encounter.HowMany"), copies, 0, MAX_COPIES);
    if (!actor.hasPlayerOwner || !actor.prototypeToken.actorLink) continue;
    if (copies && isIn(combat, actor)) throw new Refusal("PNP.Refused.AlreadyFights", { who: mention(character) });
    if (copies > 1) throw new Refusal("PNP.Encounter.OnlyOne", { name: actor.name });
  }
  const count = sumBy(parts, ({ copies = 1 }) => copies);
  if (count > MAX_COPIES) throw new Refusal("PNP.Encounter.TooMany", { count, max: MAX_COPIES });
}

/** Resting a foe who is in the middle of another fight would spoil that one, so a copy comes instead. */
function comesInPerson({ actor, rested }: Part, parts: readonly Part[], { combat }: Stage): boolean {
  const total = sumBy(parts, (each) => (each.actor === actor ? (each.copies ?? 1) : 0));
  const isBusy = isIn(combat, actor) || (rested && !actor.hasPlayerOwner && isInRunningFight(actor));
  return total === 1 && isIndividual(actor) && !isBusy;
}

function findTokens(members: Member[], { scene, isLeftOver }: Stage): void {
  const free = new Set(scene?.tokens.contents);
  for (const member of members) {
    const { actor } = member.part;
    const suits = (token: TokenDocument) =>
      member.inPerson
        ? token.actorLink || (actor.hasPlayerOwner && !fightsOf(token.actor).length)
        : !token.actorLink && isLeftOver?.(token) && !fightsOf(token.actor).length;
    member.token = [...free].find((token) => !actor.pack && token.actorId === actor.id && suits(token));
    if (member.token) free.delete(member.token);
  }
}

/** New copies get the numbers that they would get once they had joined, so that no write is spent on renaming. */
function numberCopies(members: Member[], { combat, scene }: Stage): void {
  const present = new Set([
    ...(scene?.tokens.filter(({ actorLink }) => !actorLink) ?? []),
    ...(combat?.combatants.map((each) => each.token ?? each) ?? []),
  ]);
  const copies = members
    .filter(({ inPerson, token }) => !inPerson && !token)
    .map((member) => {
      const name = member.part.actor.prototypeToken.name;
      return { member, name, usual: name, hidden: member.part.hidden };
    });
  const usuals = new Set(copies.map(({ usual }) => usual));
  const others = [...present].map((each) => asCopy(each, usuals.has(each.name ?? "") ? (each.name ?? "") : ""));
  const names = newNames([...others, ...copies]);
  for (const copy of copies) copy.member.suffix = names.get(copy)?.slice(copy.name.length) ?? "";
}

/** A copy from an earlier fight serves again, unless it or its original has been edited since. */
function findCopies(members: Member[], { isLeftOver }: Stage): void {
  for (const member of members.filter(({ inPerson }) => !inPerson)) {
    const { actor: original } = member.part;
    member.actor = game.actors?.find(
      (each) =>
        each.name === original.name + member.suffix &&
        each !== original &&
        each.hasPlayerOwner === original.hasPlayerOwner &&
        !fightsOf(each).length &&
        (Boolean(isLeftOver?.(each)) || (copiedFrom(each) === original.uuid && isAlike(each, original))),
    );
  }
}

export function chooseMembers(parts: readonly Part[], stage: Stage): Member[] {
  checkParts(parts, stage.combat);
  const members = parts.flatMap((part) => {
    const { actor, side, copies = 1 } = part;
    const inPerson = comesInPerson(part, parts, stage);
    const isHero = actor.hasPlayerOwner || (side ? side === "heroes" : isFriendly(actor, undefined));
    const own = actor.pack ? undefined : actor;
    return Array.from({ length: copies }, (): Member => ({ part, inPerson, isHero, suffix: "", actor: own }));
  });
  findTokens(members, stage);
  numberCopies(members, stage);
  if (!stage.scene) findCopies(members, stage);
  return members;
}
