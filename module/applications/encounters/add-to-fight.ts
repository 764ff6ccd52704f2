import { groupBy } from "es-toolkit";
import { Refusal } from "../../engine";
import { currentUser } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { submit } from "../../foundry/socket/submit";
import { loadActions } from "../../games/on-demand";
import { requireGM } from "../../referee/permissions";
import { fighterOf, joinMembers } from "./cast";
import { allOrNothing } from "./created";
import { chooseMembers, type Part } from "./members";
import { originalOf, worldVersionOf } from "./originals";

export const currentScene = (): Scene | undefined => game.scenes?.viewed ?? game.scenes?.active ?? undefined;

/** Newcomers get tokens where the others have theirs. In a fight that is played without tokens they get none. */
export function sceneOf(combat: Combat | undefined): Scene | undefined {
  if (!combat?.combatants.size) return combat?.scene ?? currentScene();
  return combat.combatants.find(({ token }) => !!token)?.token?.parent ?? undefined;
}

export const areasOf = (combat: Combat | undefined) =>
  liveWorld().findFight(combat?.uuid ?? "")?.system.map.areas ?? [];

/**
 * Adds so many of each actor to a fight, whether or not it has begun, or to a new one. A combatant's own actor gives
 * fresh copies of its original. `scene` is where their tokens go, and null means no tokens.
 */
export async function addToFight(
  given: Combat | undefined,
  wanted: readonly Part[],
  { scene = sceneOf(given) }: { scene?: Scene | null } = {},
): Promise<Combatant[]> {
  requireGM(currentUser());
  return allOrNothing(async (created) => {
    if (given && !game.combats?.has(given.id ?? "")) throw new Refusal("PNP.Encounter.FightGone");
    const areas = areasOf(given);
    if (wanted.some(({ area }) => area && !areas.some(({ id }) => id === area)))
      throw new Refusal("PNP.Encounter.AreaGone");
    const parts: Part[] = [];
    for (const part of wanted) parts.push({ ...part, actor: worldVersionOf(await originalOf(part.actor)) });
    const members = chooseMembers(parts, { combat: given, scene: scene ?? undefined });
    if (!members.length) return [];

    const combat = given ?? (await created.one("Combat", { scene: null, active: true }));
    const combatants = await joinMembers(created, members, { combat, scene: scene ?? undefined });
    const { poolActions } = await loadActions();
    for (const [area, there] of Object.entries(groupBy(members, ({ part }) => part.area ?? ""))) {
      const actors = there.map((member) => fighterOf(member).uuid ?? "");
      if (area) await submit(poolActions.place, { fight: combat.uuid ?? "", actors, area });
    }
    return combatants;
  });
}
