import { type Game, Refusal, text, valueAt } from "../../engine";
import { create, type Data, localize, SYSTEM_ID, writable } from "../../foundry";
import type { Role } from "./fights";

/** The fields that a fight uses up, besides Drama. */
const SPENT = {
  pool: ["heldBy", "wounds", "stun", "mortal"],
  cards: ["heldBy", "harm", "conditions", "deck.out"],
};

/** With an unlinked token, `actor` is the token's own. */
export interface CastMember {
  role: Role;
  actor: Actor;
  token?: TokenDocument;
  /** The update that undoes an earlier fight. */
  reset: Data;
}

/** A sample flags each document that it creates with a key, so that it can find the document again. */
export const sampleFlags = (key: string): Data => ({ [SYSTEM_ID]: { sample: key } });

export const isSample = (key: string) => (document: { _source: object }) =>
  valueAt(document._source, `flags.${SYSTEM_ID}.sample`) === key;

export async function fromPack(pack: string, id: string): Promise<Data> {
  const document = await game.packs?.get(`${SYSTEM_ID}.${pack}`)?.getDocument(id);
  if (!document) throw new Refusal("PNP.Sample.Missing", { pack });
  const { _id, ...source }: Data = { ...document.toObject() };
  return { ...source, _stats: { ...document._source._stats, compendiumSource: document.uuid } };
}

async function worldActor(folder: Folder, key: string, source: Data, name: string): Promise<Actor> {
  const own = { name, prototypeToken: { name }, folder: folder.id, flags: sampleFlags(key) };
  const found = game.actors?.find(isSample(key));
  return found ?? (await create("Actor", foundry.utils.mergeObject(source, own, { inplace: false })));
}

async function tokenOn(scene: Scene, actor: Actor, key: string, name: string, [column, row]: [number, number]) {
  const find = () => scene.tokens.find((token) => isSample(key)(token) && token.actorId === actor.id);
  if (find()) return find();
  const { size } = scene.grid;
  const fromCentre = (length: number | null | undefined, squares: number) =>
    (Math.round((length ?? 0) / 2 / size) + squares) * size;
  const position = { x: fromCentre(scene.width, column), y: fromCentre(scene.height, row) };
  // On generation 14, a token needs its scene as parent to be given a Level.
  const source = (await actor.getTokenDocument({}, { parent: scene })).toObject();
  const delta = !actor.prototypeToken.actorLink && { delta: { name } };
  const token = { ...source, name, ...position, flags: sampleFlags(key), ...delta };
  await writable(scene).createEmbeddedDocuments("Token", [token]);
  return find();
}

/** Finds or creates a sample's actors, and their tokens on the active scene: a row of heroes facing a row of foes. */
export async function createCast(gameId: Game, folder: Folder, roles: readonly Role[]): Promise<CastMember[]> {
  const scene = game.scenes?.active;
  const members: CastMember[] = [];
  for (const role of roles) {
    const source = await fromPack(`${gameId}-${role.side}`, role.id);
    const reset = Object.fromEntries(SPENT[gameId].map((path) => [`system.${path}`, valueAt(source.system, path)]));
    const [roleKey, roleName] = [`${gameId}-${role.key}`, String(source.name)];
    for (let number = 1; number <= (role.copies ?? 1); number += 1) {
      const key = role.copies ? `${roleKey}-${number}` : roleKey;
      const name = role.copies ? localize(text("PNP.Sample.Numbered", { name: roleName, number })) : roleName;
      if (!scene) {
        members.push({ role, reset, actor: await worldActor(folder, key, source, name) });
        continue;
      }
      const base = await worldActor(folder, roleKey, source, roleName);
      const column = members.filter((each) => each.role.side === role.side).length;
      const row = (gameId === "pool" ? 0 : 4) + (role.side === "heroes" ? 2 : 0);
      const token = await tokenOn(scene, base, key, role.copies ? name : base.name, [column, row]);
      members.push({ role, reset, token, actor: token?.actor ?? base });
    }
  }
  return members;
}
