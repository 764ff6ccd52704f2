import { HEALTH } from "../data/token-settings";
import { type Data, writable } from "../foundry";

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
