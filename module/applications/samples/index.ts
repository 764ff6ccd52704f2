import { excerpt, type Game, Refusal } from "../../engine";
import { create, currentUser, type Data, Queue, translate, writable } from "../../foundry";
import { readActor } from "../../foundry/live/world";
import { submit } from "../../foundry/socket/submit";
import { GAMES } from "../../games";
import { poolActions } from "../../games/actions";
import type { StoredMap } from "../../games/schema";
import { tokenCombatant } from "../tracker/join";
import { type CastMember, createCast, fromPack, isSample, sampleFlags } from "./cast";
import { SAMPLES } from "./fights";

const PLAYER_HEROES = 2;
const queue = new Queue();

function chosenPlayers(ids: readonly string[] | undefined): User[] {
  if (!ids) return game.users?.filter((user) => !user.isGM) ?? [];
  return [ids].flat().map((id) => {
    const user = game.users?.get(id);
    if (!user) throw new Refusal("PNP.Sample.UnknownPlayer", { id: excerpt(String(id)) });
    return user;
  });
}

async function assignHeroes(heroes: readonly CastMember[], players: readonly User[]): Promise<void> {
  for (const [index, { actor }] of heroes.entries()) {
    const player = players[index];
    if (!player) return;
    await writable(actor).update({ ownership: { [player.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } });
    if (!player.character) await writable(player).update({ character: actor.id });
  }
}

function refresh({ actor, reset }: CastMember): Promise<unknown> {
  const { character, world } = readActor(actor);
  const drama = character && GAMES[character.game].startingValues(character.system, world.rulings).drama;
  return writable(actor).update({ ...reset, "system.drama": drama });
}

function combatantOf({ actor, token }: CastMember): Data {
  return token ? tokenCombatant(token) : { actorId: actor.id, name: actor.name, img: actor.img };
}

async function loadMap(combat: Combat, id: string, members: readonly CastMember[]): Promise<void> {
  // The build has checked the entry's one page against its model.
  const [page] = (await fromPack("maps", id)).pages as [{ name: string; system: { map: StoredMap } }];
  const places = members.map(({ actor, role }) => ({ actor: actor.uuid ?? "", area: role.area ?? "" }));
  await submit(poolActions.loadMap, { fight: combat.uuid ?? "", name: page.name, map: page.system.map, places });
}

async function setUp(gameId: Game, players: readonly User[]): Promise<Combat> {
  const existing = game.combats?.find(isSample(gameId));
  if (existing) {
    await existing.activate();
    return existing;
  }
  const { name, cast, map } = SAMPLES[gameId];
  const folder =
    game.folders?.find(isSample(gameId)) ??
    (await create("Folder", { name: translate(name), type: "Actor", flags: sampleFlags(gameId) }));
  const members = await createCast(gameId, folder, cast);
  await assignHeroes(members.slice(0, PLAYER_HEROES), players);
  // The actors may be left over from an earlier run of this sample.
  await Promise.all(members.map(refresh));

  const combat = await create("Combat", { scene: null, flags: sampleFlags(gameId) });
  try {
    await writable(combat).createEmbeddedDocuments("Combatant", members.map(combatantOf));
    await combat.activate();
    if (map) await loadMap(combat, map, members);
  } catch (error) {
    // Otherwise the next try would find this half-made encounter and use it.
    await combat.delete();
    throw error;
  }
  return combat;
}

/** Sets up a game's sample fight, not yet begun. While that encounter exists, it is only brought back into view. */
export async function setUpSample(gameId: Game, { players }: { players?: readonly string[] } = {}): Promise<Combat> {
  if (!currentUser().isGM) throw new Refusal("PNP.Refused.GMOnly");
  const users = chosenPlayers(players);
  return queue.add(() => setUp(gameId, users));
}
