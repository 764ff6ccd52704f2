import { actorAt } from "../documents";

/** Runs something that only shows on the canvas. If it fails, that is logged, and play goes on. */
export function onCanvas(draw: () => unknown): void {
  try {
    if (canvas?.ready) void Promise.resolve(draw()).catch(console.warn);
  } catch (error) {
    console.warn(error);
  }
}

/** A character's tokens on the scene in view. */
export function tokensOf(character: string): Token[] {
  const actor = actorAt(character);
  if (!actor || !canvas?.ready) return [];
  return actor.token ? [actor.token.object ?? []].flat() : actor.getActiveTokens(true);
}

/** The topmost token that this user can see at a point of the canvas. */
export function tokenAt({ x, y }: { x: number; y: number }): Token | undefined {
  const tokens = canvas?.tokens?.placeables.filter((token) => token.visible && token.bounds.contains(x, y)) ?? [];
  return tokens.sort(({ document: a }, { document: b }) => a.elevation - b.elevation || a.sort - b.sort).at(-1);
}

/** Selects a token if it is this user's, and pans to it if they can see it. */
export function goToToken(token: Token | null | undefined): void {
  onCanvas(() => {
    if (token?.isOwner) token.control({ releaseOthers: true });
    return token?.visible && canvas?.animatePan(token.center);
  });
}

/** Makes the tokens of these characters this user's only targets. */
export function targetOnCanvas(characters: string[]): void {
  // The types do not have this method.
  const layer = canvas?.tokens as unknown as { setTargets(ids: string[]): void };
  onCanvas(() => layer.setTargets(characters.flatMap((character) => tokensOf(character)[0]?.id ?? [])));
}
