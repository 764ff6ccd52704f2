import { type Game, text, valueAt } from "../../engine";
import { create, type Data, writable } from "../../foundry/documents";
import { localize } from "../../foundry/notices";
import type { Role } from "./fights";
import { fromPack, isMarked, marked } from "./sources";

/** What a fight uses up. */
const SPENT = {
  pool: ["drama", "heldBy", "wounds", "stun", "mortal"],
  cards: ["drama", "heldBy", "harm", "conditions", "deck.out"],
};

export interface SampleSetup {
  played: Game;
  folder: Folder;
  scene: Scene | undefined;
}

/** One who fights. With a token that is not linked, `actor` is the token's own. */
export interface Member {
  role: Role;
  actor: Actor;
  token?: TokenDocument;
  /** The update that makes them fresh again. */
  rested: Data;
}

async function worldActor({ folder }: SampleSetup, mark: string, source: Data, name: string): Promise<Actor> {
  const found = game.actors?.find(isMarked(mark));
  if (found) return found;
  const own = { name, prototypeToken: { name }, folder: folder.id, flags: marked(mark) };
  return create("Actor", foundry.utils.mergeObject(source, own, { inplace: false }));
}

async function tokenOn(scene: Scene, actor: Actor, mark: string, name: string, [column, row]: [number, number]) {
  const found = scene.tokens.find((token) => isMarked(mark)(token) && token.actorId === actor.id);
  if (found) return found;
  const { size } = scene.grid;
  const from = (length: number | null | undefined, squares: number) =>
    (Math.round((length ?? 0) / 2 / size) + squares) * size;
  const { actorLink } = actor.prototypeToken;
  await writable(scene).createEmbeddedDocuments("Token", [
    {
      // With its scene as parent, a token of Foundry 14 gets a Level to stand on.
      ...(await actor.getTokenDocument({}, { parent: scene })).toObject(),
      name,
      x: from(scene.width, column),
      y: from(scene.height, row),
      flags: marked(mark),
      ...(!actorLink && { delta: { name } }),
    },
  ]);
  return scene.tokens.find((token) => isMarked(mark)(token) && token.actorId === actor.id);
}

/** Finds or makes the actors of a sample, and their tokens: the heroes in one row, facing the foes in another. */
export async function gather(setup: SampleSetup, cast: readonly Role[]): Promise<Member[]> {
  const { played, scene } = setup;
  const members: Member[] = [];
  for (const role of cast) {
    const source = await fromPack(`${played}-${role.side}`, role.id);
    const rested = Object.fromEntries(SPENT[played].map((path) => [`system.${path}`, valueAt(source.system, path)]));
    const [roleMark, roleName] = [`${played}-${role.key}`, String(source.name)];
    for (let number = 1; number <= (role.copies ?? 1); number += 1) {
      const mark = role.copies ? `${roleMark}-${number}` : roleMark;
      const name = role.copies ? localize(text("PNP.Sample.Numbered", { name: roleName, number })) : roleName;
      if (!scene) {
        members.push({ role, rested, actor: await worldActor(setup, mark, source, name) });
        continue;
      }
      const base = await worldActor(setup, roleMark, source, roleName);
      const column = members.filter((each) => each.role.side === role.side).length;
      const row = (played === "pool" ? 0 : 4) + (role.side === "heroes" ? 2 : 0);
      const token = await tokenOn(scene, base, mark, role.copies ? name : base.name, [column, row]);
      members.push({ role, rested, token, actor: token?.actor ?? base });
    }
  }
  return members;
}
