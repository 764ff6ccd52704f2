// Sets up a whole fight. Saved encounters and the samples both come this way.
import type { Data } from "../../foundry";
import { submit } from "../../foundry/socket/submit";
import { loadActions } from "../../games/on-demand";
import type { StoredMap } from "../../games/schema";
import { type ActorFolder, fighterOf, joinMembers } from "./cast";
import type { Created } from "./created";
import { chooseMembers, type Part, type Stage } from "./members";

export interface NewFight extends Omit<Stage, "combat"> {
  name: string;
  parts: readonly Part[];
  map?: StoredMap;
  /** The Combat's own data, by dotted path. */
  data: Data;
  folder?: ActorFolder;
}

/** The fight is brought into view, and has not begun. `actors` are those who fight, in the order of their parts. */
export async function createFight(created: Created, { name, parts, map, data, folder, ...stage }: NewFight) {
  const members = chooseMembers(parts, stage);
  const combat = await created.one("Combat", { scene: null, ...data });
  await joinMembers(created, members, { ...stage, combat }, folder);
  const actors = members.map(fighterOf);
  if (map?.areas.length) {
    const places = members.map((member) => ({ actor: fighterOf(member).uuid ?? "", area: member.part.area ?? "" }));
    const fight = combat.uuid ?? "";
    await submit(
      (await loadActions()).poolActions.loadMap,
      { fight, name: name.slice(0, 200), map, places },
      { fight },
    );
  }
  await combat.activate();
  return { combat, actors };
}
