import { HEALTH } from "../data/token-settings";
import { type Data, writable } from "../foundry";
import { isNumbered } from "../games/common/numbering";

export class SystemToken extends foundry.documents.TokenDocument {
  /** Foundry lets only a stored number be typed in. The actor turns an edit of its health into wounds or harm. */
  override getBarAttribute(...args: Parameters<TokenDocument["getBarAttribute"]>) {
    const bar = super.getBarAttribute(...args);
    return bar?.attribute === HEALTH ? { ...bar, editable: true } : bar;
  }
}

/** Changes the tokens of some scenes for which `updateFor` returns anything, with one write for each scene. */
export async function updateTokens(
  scenes: Iterable<Scene>,
  updateFor: (token: TokenDocument) => object | undefined,
): Promise<void> {
  for (const scene of scenes) {
    const updates = scene.tokens.contents.flatMap((token): Data[] => {
      const changes = updateFor(token);
      return changes ? [{ _id: token.id, ...structuredClone(changes) }] : [];
    });
    if (updates.length) await writable(scene).updateEmbeddedDocuments("Token", updates);
  }
}

/** For a GM. Gives an actor's name to its tokens, and to its combatants that have none, wherever they still have an `old` name. */
export async function renameTokens(actor: Actor, old: string): Promise<void> {
  const renamed = (name = "") => {
    if (name !== old && !isNumbered(name, old)) return undefined;
    // A copy keeps its number, unless it alone has been renamed.
    return { name: actor.isToken ? actor.name : actor.name + name.slice(old.length) };
  };
  const isTheirs = (token: TokenDocument) =>
    actor.isToken ? token === actor.token : token.actorId === actor.id && token.actor?.name === actor.name;
  if (!actor.isToken && actor.prototypeToken.name === old)
    await writable(actor).update({ "prototypeToken.name": actor.name });
  if (actor.pack) return;
  await updateTokens(game.scenes ?? [], (token) => (isTheirs(token) ? renamed(token.name) : undefined));
  for (const combatant of game.combats?.contents.flatMap(({ combatants }) => combatants.contents) ?? []) {
    const changes = !combatant.token && combatant.actor === actor && renamed(combatant.name);
    if (changes) await writable(combatant).update(changes, { turnEvents: false });
  }
}

/** The actors of a world actor's unlinked tokens. */
export function unlinkedCopies({ id, isToken, pack }: Actor): Actor[] {
  const scenes = isToken || pack ? [] : (game.scenes?.contents ?? []);
  const tokens = scenes.flatMap((scene) =>
    scene.tokens.filter(({ actorId, actorLink }) => actorId === id && !actorLink),
  );
  return tokens.flatMap(({ actor }) => actor ?? []);
}
