// A saved encounter as the forecast takes it. Nothing is deployed, and nothing is written.
import { uniqBy } from "es-toolkit";
import { Refusal } from "../../engine";
import type { CastEntry, Encounter } from "../../sim/encounter";
import { editsDone } from "../base/edit";
import { inlineActor } from "../forecast/inline-actor";
import { castParts, lineUpOf, partyParts } from "./line-up";
import { arrivesRested, chooseMembers, type Member } from "./members";
import { restedValues, withValues } from "./rest";
import { requireSaved } from "./saved";

function entryOf(member: Member): CastEntry {
  const { actor, copies, area, tactic } = member.part;
  const inline = withValues(inlineActor(actor), arrivesRested(member) ? restedValues(actor) : {});
  const own = inline.system && "tactic" in inline.system && String(inline.system.tactic);
  const side = member.isHero ? "heroes" : "foes";
  return { actor: inline, side, copies, area: area || undefined, tactic: tactic || own || undefined };
}

/** The fight that deploying the page would set up now, with today's party. */
export async function encounterToForecast(page: JournalEntryPage): Promise<Encounter> {
  await editsDone(page);
  const saved = requireSaved(page);
  const lineUp = await lineUpOf(saved);
  const members = chooseMembers([...partyParts(lineUp), ...castParts(lineUp)], {});
  if (members.every(({ isHero }) => isHero)) throw new Refusal("PNP.Encounter.NoFoes");
  if (!members.some(({ isHero }) => isHero)) throw new Refusal("PNP.Encounter.NoHeroes");
  const cast = uniqBy(members, ({ part }) => part).map(entryOf);
  const { game, map, complications, frame } = saved;
  return game === "pool" ? { game, cast, complications, ...(map.areas.length && { map }) } : { game, cast, frame };
}

/** What `openForecast` takes. */
export const forecastSubject = (page: JournalEntryPage) => ({
  name: page.name,
  encounter: () => encounterToForecast(page),
});
