// What the controls on the page of a saved encounter do.
import { clamp } from "es-toolkit";
import { showingRefusals } from "../../documents/refusals";
import { Refusal, text, valueAt, wholeNumber } from "../../engine";
import { gameOf, isFriendly } from "../../foundry/live/world";
import { type CastRow, MAX_COPIES, type SavedEncounter } from "../../games/saved-encounter";
import { closestData, type Handler, labelOf, valueOf } from "../base/controls";
import { singleClick } from "../base/single-click";
import type { Handlers } from "../base/windows";
import { openForecast } from "../forecast";
import { openSheet } from "../sheets/character-sheet";
import { deploy, placing, reinforce } from "./deploy";
import { lineUpOf } from "./line-up";
import { findActor, originalOf } from "./originals";
import { setPlaysToday } from "./party";
import { editSaved, requireSaved } from "./saved";

const picked = (control: HTMLElement) => String(valueOf(control) ?? "");
const indexAt = (control: HTMLElement) => Number(closestData(control, "index"));

export function pageHandlers(page: JournalEntryPage): Handlers {
  const edit = (change: (saved: SavedEncounter) => Partial<SavedEncounter>) => editSaved(page, change);
  const editRow = (control: HTMLElement, change: (row: CastRow) => Partial<CastRow>) => {
    const index = indexAt(control);
    return edit(({ cast }) => ({ cast: cast.map((row, at) => (at === index ? { ...row, ...change(row) } : row)) }));
  };
  const editWith =
    (change: (value: string) => Partial<CastRow>): Handler =>
    (control) => {
      const changes = change(picked(control));
      return editRow(control, () => changes);
    };
  return {
    deploy: singleClick(() => deploy(page)),
    forecast: async () => openForecast((await import("./to-forecast")).forecastSubject(page)),
    reinforce: singleClick(() => game.combat && reinforce(game.combat, page)),
    // A step does not wait for its write, so that quick clicks all count.
    step: (button) =>
      void showingRefusals(() =>
        editRow(button, ({ copies }) => ({ copies: clamp(copies + Number(button.dataset.by), 0, MAX_COPIES) })),
      ),
    copies(box) {
      const copies = wholeNumber(labelOf(box), valueOf(box) ?? "", 0, MAX_COPIES);
      return editRow(box, () => ({ copies }));
    },
    area: editWith((area) => ({ area })),
    tactic: editWith((tactic) => ({ tactic })),
    hide: (button) => editRow(button, ({ hidden }) => ({ hidden: !hidden })),
    remove: singleClick((button) => {
      const index = indexAt(button);
      return edit(({ cast }) => ({ cast: cast.filter((_, at) => at !== index) }));
    }),
    partyArea(select) {
      const area = picked(select);
      return edit(({ party }) => ({ partyArea: area, party: party.map((each) => ({ ...each, area })) }));
    },
    plays: (box) => setPlaysToday(closestData(box, "uuid"), valueOf(box) === true),
    tokens: (box) => (placing.tokens = valueOf(box) === true),
    async openSheet(button) {
      const actor = await findActor(closestData(button, "uuid"));
      return actor && openSheet(actor);
    },
  };
}

/** A dropped actor takes the place of a missing one, in every row that it had. Anywhere else it gets a new row. */
export async function dropOnPage(page: JournalEntryPage, data: unknown, index: string | undefined): Promise<void> {
  const dropped = valueAt(data, "type") === "Actor" && (await findActor(String(valueAt(data, "uuid"))));
  if (!dropped) return;
  const original = await originalOf(dropped);
  const who = { actor: original.uuid ?? "", name: original.name };
  if (original.hasPlayerOwner) throw new Refusal("PNP.Encounter.Page.InParty", { name: who.name });
  const target = (await lineUpOf(requireSaved(page))).rows[Number(index)];
  const replaced = target && !target.actor ? target.row.actor : undefined;

  await editSaved(page, ({ game: played, cast, map, partyArea }) => {
    // A page that is still blank takes the game of its first actor.
    const game = (!cast.length && !map.areas.length && gameOf(original)) || played;
    const args = { who: who.name, game: text(`PNP.Game.${game}`) };
    if (gameOf(original) !== game) throw new Refusal("PNP.Refused.OtherGame", args);
    if (replaced !== undefined) return { cast: cast.map((row) => (row.actor === replaced ? { ...row, ...who } : row)) };
    const side = isFriendly(original, undefined) ? "heroes" : "foes";
    const area = side === "heroes" ? partyArea : (cast.findLast((row) => row.side === side)?.area ?? "");
    return { game, cast: [...cast, { ...who, side, copies: 1, area, tactic: "", hidden: false }] };
  });
}
