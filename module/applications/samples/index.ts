import { excerpt, type Game, Refusal } from "../../engine";
import { create, currentUser, type Data, writable } from "../../foundry/documents";
import { translate } from "../../foundry/notices";
import { Queue } from "../../foundry/queue";
import { submit } from "../../foundry/socket/submit";
import { poolActions } from "../../games/actions";
import { GAME_IDS } from "../../games/common/character";
import type { StoredMap } from "../../games/schema";
import { gather, type Member } from "./cast";
import { SAMPLES } from "./fights";
import { fromPack, isMarked, marked } from "./sources";

const PLAYED_HEROES = 2;
const queue = new Queue();

function chosenPlayers(ids: readonly string[] | undefined): User[] {
  if (!ids) return game.users?.filter((user) => !user.isGM) ?? [];
  return [ids].flat().map((id) => {
    const user = game.users?.get(id);
    if (!user) throw new Refusal("PNP.Sample.UnknownPlayer", { id: excerpt(String(id)) });
    return user;
  });
}

async function handOut(heroes: readonly Member[], players: readonly User[]): Promise<void> {
  for (const [index, { actor }] of heroes.entries()) {
    const player = players[index];
    if (!player) return;
    await writable(actor).update({ ownership: { [player.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } });
    if (!player.character) await writable(player).update({ character: actor.id });
  }
}

function combatantOf({ actor, token }: Member): Data {
  if (token) return { actorId: token.actorId, tokenId: token.id, sceneId: token.parent?.id };
  return { actorId: actor.id, name: actor.name, img: actor.img };
}

async function drawMap(combat: Combat, id: string, members: readonly Member[]): Promise<void> {
  // The build has checked the entry's one page against its model.
  const [page] = (await fromPack("maps", id)).pages as [{ name: string; system: { map: StoredMap } }];
  const places = members.map(({ actor, role }) => ({ actor: actor.uuid ?? "", area: role.area ?? "" }));
  await submit(poolActions.loadMap, { fight: combat.uuid ?? "", name: page.name, map: page.system.map, places });
}

async function setUp(played: Game, players: readonly User[]): Promise<Combat> {
  const ready = game.combats?.find(isMarked(played));
  if (ready) {
    await ready.activate();
    return ready;
  }
  const { name, cast, map } = SAMPLES[played];
  const folder =
    game.folders?.find(isMarked(played)) ??
    (await create("Folder", { name: translate(name), type: "Actor", flags: marked(played) }));
  const members = await gather({ played, folder, scene: game.scenes?.active }, cast);
  await handOut(members.slice(0, PLAYED_HEROES), players);
  // They may be left from an earlier playing of this fight.
  await Promise.all(members.map(({ actor, rested }) => writable(actor).update(rested)));

  const combat = await create("Combat", { scene: null, flags: marked(played) });
  try {
    await writable(combat).createEmbeddedDocuments("Combatant", members.map(combatantOf));
    await combat.activate();
    if (map) await drawMap(combat, map, members);
  } catch (error) {
    // Otherwise the next try would take half a fight for a whole one.
    await combat.delete();
    throw error;
  }
  return combat;
}

/** Sets up a game's sample fight, not yet begun. While that encounter exists, it is only brought back into view. */
export async function setUpSample(played: Game, { players }: { players?: readonly string[] } = {}): Promise<Combat> {
  if (!currentUser().isGM) throw new Refusal("PNP.Refused.GMOnly");
  if (!GAME_IDS.includes(played)) {
    throw new Refusal("PNP.Bad.Choice", { name: "game", value: excerpt(String(played)), choices: [...GAME_IDS] });
  }
  const users = chosenPlayers(players);
  return queue.add(() => setUp(played, users));
}
