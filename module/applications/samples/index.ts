import { excerpt, type Game, Refusal, valueAt } from "../../engine";
import { currentUser, SYSTEM_ID, translate, writable } from "../../foundry";
import type { StoredMap } from "../../games/schema";
import { requireGM } from "../../referee/permissions";
import { hasFlag } from "../encounters/cast";
import { allOrNothing, type Created } from "../encounters/created";
import type { Part } from "../encounters/members";
import { createFight } from "../encounters/new-fight";
import { copiedFrom, findActor } from "../encounters/originals";
import { type Role, SAMPLES } from "./fights";

const PLAYER_HEROES = 2;

/** A sample flags each document that it creates with a key, so that it can find the document again. */
const SAMPLE_FLAG = `flags.${SYSTEM_ID}.sample`;

function chosenPlayers(ids: readonly string[] | undefined): User[] {
  if (!ids) return game.users?.filter((user) => !user.isGM) ?? [];
  return [ids].flat().map((id) => {
    const user = game.users?.get(id);
    if (!user) throw new Refusal("PNP.Sample.UnknownPlayer", { id: excerpt(String(id)) });
    return user;
  });
}

async function assignHeroes(heroes: readonly Actor[], players: readonly User[]): Promise<void> {
  for (const [index, actor] of heroes.entries()) {
    const player = players[index];
    if (!player) return;
    await writable(actor).update({ ownership: { [player.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } });
    if (!player.character) await writable(player).update({ character: actor.id });
  }
}

/** The actor may be left over from an earlier run of this sample. */
async function partOf(gameId: Game, { key, id, ...role }: Role): Promise<Part> {
  const [pack, flag] = [`${gameId}-${role.side}`, `${gameId}-${key}`];
  const own = game.actors?.find((each) => hasFlag(SAMPLE_FLAG, flag)(each) && !copiedFrom(each));
  const actor = own ?? (await findActor(`Compendium.${SYSTEM_ID}.${pack}.Actor.${id}`));
  if (!actor) throw new Refusal("PNP.Sample.Missing", { pack });
  return { ...role, actor, rested: true, flags: { [SAMPLE_FLAG]: flag } };
}

export async function mapOf(id: string): Promise<{ name: string; map: StoredMap }> {
  const entry = await game.packs?.get(`${SYSTEM_ID}.maps`)?.getDocument(id);
  if (!entry) throw new Refusal("PNP.Sample.Missing", { pack: "maps" });
  // The build has checked the entry's first page against its model.
  const [page] = valueAt(entry.toObject(), "pages") as [{ name: string; system: { map: StoredMap } }];
  return { name: page.name, map: page.system.map };
}

async function setUp(created: Created, gameId: Game, players: readonly User[]): Promise<Combat> {
  const existing = game.combats?.find(hasFlag(SAMPLE_FLAG, gameId));
  if (existing) {
    await existing.activate();
    return existing;
  }
  const { cast, map } = SAMPLES[gameId];
  const name = translate(SAMPLES[gameId].name);
  const { combat, actors } = await createFight(created, {
    name,
    ...(map && (await mapOf(map))),
    parts: await Promise.all(cast.map((role) => partOf(gameId, role))),
    data: { [SAMPLE_FLAG]: gameId },
    folder: { name, flag: [SAMPLE_FLAG, gameId] },
    scene: game.scenes?.active ?? undefined,
    isLeftOver: ({ _source }) => valueAt(_source, SAMPLE_FLAG) !== undefined,
  });
  await assignHeroes(actors.slice(0, PLAYER_HEROES), players);
  return combat;
}

/** Sets up a game's sample fight, not yet begun. While that encounter exists, it is only brought back into view. */
export async function setUpSample(gameId: Game, { players }: { players?: readonly string[] } = {}): Promise<Combat> {
  requireGM(currentUser());
  const users = chosenPlayers(players);
  return allOrNothing((created) => setUp(created, gameId, users));
}
