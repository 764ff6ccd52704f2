// Creates the actors, tokens and combatants of a cast, with one write for each kind.
import { omit, uniqBy } from "es-toolkit";
import { valueAt } from "../../engine";
import { type Data, SYSTEM_ID, translate, writable } from "../../foundry";
import { isFriendly } from "../../foundry/live/world";
import { combatantData } from "../tracker/join";
import type { Created } from "./created";
import { arrivesRested, type Member, type Stage } from "./members";
import { copyFlag } from "./originals";
import { restedValues, updateWhereChanged, withValues } from "./rest";
import { freePlaces } from "./squares";

/** On an encounter or a token, the uuids of the saved encounters that it belongs to. */
export const ENCOUNTER_FLAG = `flags.${SYSTEM_ID}.encounter`;

/** A flag holds one value, or a list of them. */
export const flagValues = ({ _source }: { _source: object }, path: string): unknown[] =>
  [valueAt(_source, path) ?? []].flat();

export const hasFlag = (path: string, value: unknown) => (document: { _source: object }) =>
  flagValues(document, path).includes(value);

/** The folder that new actors go into. It is found by its flag, so the GM may rename it. */
export interface ActorFolder {
  name: string;
  flag: [path: string, value: string];
}

async function folderId(created: Created, { name, flag }: ActorFolder): Promise<string | null> {
  const found = game.folders?.find(hasFlag(...flag));
  return (found ?? (await created.one("Folder", { name, type: "Actor", [flag[0]]: flag[1] }))).id;
}

/** The side is the token's disposition. One that is already right, such as neutral for a foe, is left alone. */
function dispositionFor({ isHero, inPerson, part }: Member, actor: Actor, token?: TokenDocument): number | undefined {
  if ((inPerson && !part.side) || isFriendly(actor, token) === isHero) return undefined;
  return isHero ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : CONST.TOKEN_DISPOSITIONS.HOSTILE;
}

function sourceOf(actor: Actor, values: Data): Data {
  const source: Data = { ...actor.toObject() };
  if (!actor.pack) return withValues(source, values);
  return withValues(omit(source, ["ownership", "sort"]), { "_stats.compendiumSource": actor.uuid, ...values });
}

function copyOf({ part: { actor, flags }, suffix }: Member): Data {
  const name = actor.name + suffix;
  const names = { name, "prototypeToken.name": actor.prototypeToken.name + suffix };
  const ownFlags = { [`flags.${SYSTEM_ID}`]: {}, ...flags, ...copyFlag(actor, name) };
  return sourceOf(actor, { ...restedValues(actor), ...names, ...ownFlags });
}

/** Imports what is in a compendium, once each, and makes the copies that have no scene to be tokens on. */
async function createActors(created: Created, members: Member[], { scene }: Stage, into: ActorFolder): Promise<void> {
  const isCopy = ({ inPerson }: Member) => !scene && !inPerson;
  const keyOf = (member: Member) => (isCopy(member) ? member : member.part.actor);
  const lacking = members.filter(({ actor }) => !actor);
  const needed = uniqBy(lacking, keyOf);
  if (!needed.length) return;
  const folder = await folderId(created, into);
  const sources = needed.map((each) =>
    isCopy(each) ? copyOf(each) : sourceOf(each.part.actor, { ...each.part.flags }),
  );
  const actors = await created.add(
    "Actor",
    sources.map((source) => ({ ...source, folder })),
  );
  const made = new Map(needed.map((member, index) => [keyOf(member), actors[index]]));
  for (const member of lacking) member.actor = made.get(keyOf(member));
}

async function createTokens(created: Created, members: Member[], scene: Scene): Promise<void> {
  const placed = scene.tokens.map(({ _source }) => _source);
  const nextPlace = freePlaces(scene, placed);
  const lacking = members.filter(({ token }) => !token);
  const sources: Data[] = [];
  for (const member of lacking) {
    const { part, inPerson, suffix, actor = part.actor } = member;
    // On generation 14, a token needs its scene as parent to be given a Level.
    const source = (await actor.getTokenDocument({}, { parent: scene })).toObject();
    const copy = { name: actor.prototypeToken.name + suffix, actorLink: false };
    const disposition = dispositionFor(member, actor) ?? source.disposition;
    const own = { ...nextPlace(source, member.isHero), disposition, hidden: part.hidden ?? false };
    sources.push(withValues({ ...source, ...(!inPerson && copy), ...own }, { ...part.flags }));
  }
  const tokens = await created.add("Token", sources, scene);
  for (const [index, member] of lacking.entries()) member.token = tokens[index];
}

/** The actor that fights: with an unlinked token, the token's own. */
export const fighterOf = ({ token, actor, part }: Member): Actor => token?.actor ?? actor ?? part.actor;

function combatantOf(member: Member): Data {
  const { part, token } = member;
  const hidden = part.hidden ?? token?.hidden ?? false;
  return { ...combatantData(fighterOf(member), token), hidden, system: { tactic: part.tactic ?? "" } };
}

/** Rests those who are to be rested, and puts actors and tokens that were there already on their side. */
async function prepare(members: Member[], scene: Scene | undefined): Promise<void> {
  const tokens = members.flatMap((member) => {
    const { token, part } = member;
    if (!token) return [];
    const disposition = dispositionFor(member, fighterOf(member), token) ?? token.disposition;
    const hidden = part.hidden ?? token.hidden;
    return disposition === token.disposition && hidden === token.hidden ? [] : { _id: token.id, disposition, hidden };
  });
  if (scene && tokens.length) await writable(scene).updateEmbeddedDocuments("Token", tokens);

  const wanted = members.map((member) => {
    const { part, token } = member;
    const actor = fighterOf(member);
    const disposition = token ? undefined : dispositionFor(member, actor);
    const rested = arrivesRested(member) && restedValues(actor, part.actor);
    return { actor, values: { ...rested, ...(disposition && { "prototypeToken.disposition": disposition }) } };
  });
  await updateWhereChanged(wanted);
}

/** Puts the members into a fight, and gives their combatants. It fills in each member's actor and token. */
export async function joinMembers(
  created: Created,
  members: Member[],
  stage: Stage & { combat: Combat },
  folder: ActorFolder = { name: translate("PNP.Encounter.Folder"), flag: [ENCOUNTER_FLAG, "actors"] },
): Promise<Combatant[]> {
  await createActors(created, members, stage, folder);
  if (stage.scene) await createTokens(created, members, stage.scene);
  const combatants = await created.add("Combatant", members.map(combatantOf), stage.combat);
  await prepare(members, stage.scene);
  return combatants;
}
