// What the GM sees on the page of a saved encounter.
import { sumBy } from "es-toolkit";
import { text } from "../../engine";
import { icon, localize } from "../../foundry";
import { gameOfCombat, readActor } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { MAX_COPIES, type SavedEncounter } from "../../games/saved-encounter";
import { mapPicture } from "../open-map";
import { richTextView, watchEditors } from "../rich-text/view";
import { joiningTactics } from "../sheets/tactics";
import { currentScene } from "./add-to-fight";
import { placing } from "./deploy";
import { isRested, type LineUp, lineUpOf } from "./line-up";
import { isIndividual } from "./members";
import { editSaved, isLocked, requireSaved } from "./saved";

export { dropOnPage, pageHandlers } from "./page-handlers";

export function watchNotes(page: JournalEntryPage, root: HTMLElement, redraw: () => unknown): void {
  watchEditors(root, (_path, notes) => editSaved(page, () => ({ notes })), redraw);
}

const areaOptions = ({ map }: SavedEncounter, chosen: string) =>
  map.areas.map(({ id, name }) => ({ id, name, selected: id === chosen }));

function isOut(actor: Actor): boolean {
  const { character, world } = readActor(actor);
  return Boolean(character && GAMES[character.game].isOut(character, world));
}

const rowViews = (saved: SavedEncounter, { rows }: LineUp) =>
  rows.map(({ row, actor }, index) => {
    const isHero = row.side === "heroes" || Boolean(actor?.hasPlayerOwner);
    return {
      ...row,
      index,
      isHero,
      missing: !actor,
      isOut: actor && row.copies === 1 && isIndividual(actor) && !isRested(row, actor) && isOut(actor),
      uuid: actor?.uuid,
      name: actor?.name ?? row.name,
      img: actor?.img ?? icon("uncertainty"),
      areas: areaOptions(saved, row.area),
      tactics: actor && joiningTactics(actor, isHero, row.tactic),
    };
  });

export async function pageContext(page: JournalEntryPage) {
  const saved = requireSaved(page);
  const lineUp = await lineUpOf(saved);
  const rows = rowViews(saved, lineUp);
  const party = lineUp.heroes.map(({ actor, area, plays, rested }) => {
    const { uuid, name, img } = actor;
    return { uuid, name, img, area, plays, isOut: !rested && isOut(actor) };
  });
  const pieces = [
    ...party.filter(({ plays }) => plays).map(({ name, img, area }) => ({ name, img, area })),
    ...rows
      .filter(({ copies }) => copies)
      .map(({ name, copies: count, img, area, isHero, hidden }) => {
        const label = count > 1 ? localize(text("PNP.Tracker.Group", { name, count })) : name;
        return { name, label, img, area, hidden, foe: !isHero, flag: count > 1 && `×${count}` };
      }),
  ];
  const picture = saved.map.areas.length ? await mapPicture(saved.map) : undefined;
  const areas = picture?.areas.map((each) => ({ ...each, pieces: pieces.filter(({ area }) => area === each.id) }));
  const [foes, allies] = [rows.filter(({ isHero }) => !isHero), rows.filter(({ isHero }) => isHero)];
  const fight = game.combat;

  return {
    game: saved.game,
    notes: await richTextView(page, saved.notes, !isLocked(page) && "system.notes"),
    isLocked: isLocked(page),
    max: MAX_COPIES,
    foes,
    allies,
    party,
    areStandIns: lineUp.areStandIns,
    foeCount: sumBy(foes, ({ copies }) => copies),
    heroCount: party.filter(({ plays }) => plays).length + sumBy(allies, ({ copies }) => copies),
    partyAreas: areaOptions(saved, saved.partyArea),
    frame: saved.frame !== "physical" && `PNP.Choice.frame.${saved.frame}`,
    complications: saved.complications.map(({ name }) => name),
    picture: picture && { ...picture, areas },
    scene: currentScene()?.name,
    tokens: placing.tokens,
    mayReinforce: Boolean(fight && gameOfCombat(fight) === saved.game),
  };
}
