import { confirm } from "../../documents/confirm";
import { Refusal, text } from "../../engine";
import { currentUser, localize, notify } from "../../foundry";
import { requireGM } from "../../referee/permissions";
import { editsDone } from "../base/edit";
import { showSidebar } from "../sidebar";
import { addToFight, areasOf, currentScene } from "./add-to-fight";
import { ENCOUNTER_FLAG, hasFlag } from "./cast";
import { allOrNothing } from "./created";
import { castParts, lineUpOf, partyParts } from "./line-up";
import { isIn, isInRunningFight, type Part } from "./members";
import { createFight } from "./new-fight";
import { requireSaved } from "./saved";

/** Whether a new fight gets tokens on the scene in view. The GM's choice holds until this window is reloaded. */
export const placing = { tokens: true };

/** A second fight is seldom what the GM means, so they are asked. */
function questionFor({ uuid, name }: JournalEntryPage, party: Part[]) {
  if (game.combats?.some(hasFlag(ENCOUNTER_FLAG, uuid))) return text("PNP.Encounter.Again", { name });
  return party.some(({ actor }) => isInRunningFight(actor)) ? text("PNP.Encounter.Running", { name }) : undefined;
}

async function read(page: JournalEntryPage) {
  requireGM(currentUser());
  await editsDone(page);
  const saved = requireSaved(page);
  const lineUp = await lineUpOf(saved);
  const cast = castParts(lineUp);
  if (!cast.length) throw new Refusal("PNP.Encounter.NoCast");
  return { saved, cast, party: partyParts(lineUp) };
}

/** Sets a saved encounter up in the tracker, with today's party. It gives undefined if the GM thinks better of it. */
export async function deploy(page: JournalEntryPage): Promise<Combat | undefined> {
  const question = questionFor(page, (await read(page)).party);
  if (question && !(await confirm("PNP.Encounter.Deploy", question))) return undefined;

  const { uuid, name } = page;
  const combat = await allOrNothing(async (created) => {
    // An earlier deployment that was still under way may have imported some of the actors by now.
    const { saved, cast, party } = await read(page);
    const viewed = game.combat;
    const fight = await createFight(created, {
      name,
      map: saved.map,
      parts: [...party, ...cast.map((part) => ({ ...part, flags: { [ENCOUNTER_FLAG]: [uuid] } }))],
      data: {
        [ENCOUNTER_FLAG]: [uuid],
        system: { pool: { complications: saved.complications }, cards: { frame: saved.frame } },
      },
      scene: placing.tokens ? currentScene() : undefined,
      isLeftOver: (each) => each.documentName === "Token" && hasFlag(ENCOUNTER_FLAG, uuid)(each),
    });
    if (viewed && !viewed.combatants.size && !areasOf(viewed).length) await viewed.delete();
    notify("info", localize(text(party.length ? "PNP.Encounter.Deployed" : "PNP.Encounter.DeployedAlone", { name })));
    return fight.combat;
  });
  showSidebar("combat");
  return combat;
}

/** Brings a saved encounter's cast into a fight that has its own map. They stand in the Areas of the same names. */
export async function reinforce(combat: Combat, page: JournalEntryPage): Promise<Combatant[]> {
  const { saved, cast } = await read(page);
  const parts = cast
    .filter(({ actor, side }) => side === "foes" || !isIn(combat, actor))
    .map((part) => {
      const name = saved.map.areas.find(({ id }) => id === part.area)?.name;
      return { ...part, area: areasOf(combat).find((each) => each.name === name)?.id };
    });
  const joined = await addToFight(combat, parts);
  notify("info", localize(text("PNP.Encounter.Joined", { count: joined.length })));
  return joined;
}
