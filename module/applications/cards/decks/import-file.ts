// This brings the code that reads files with it, so reach it only through `await import(...)`.
import { mapValues } from "es-toolkit";
import { rulings } from "../../../data/settings";
import { Refusal, text, wholeNumber } from "../../../engine";
import { localize, translate } from "../../../foundry";
import { nameKey } from "../../../games";
import type { Choices } from "../../../games/cards/deck-file/assignment";
import { assignedColumns, currentColumn, fieldLabel, filledColumns } from "../../../games/cards/deck-file/assignment";
import { resultReader } from "../../../games/cards/deck-file/cells";
import { checkFileSize } from "../../../games/cards/deck-file/decode";
import { findHeader, headerAt, likeliestSheet } from "../../../games/cards/deck-file/header";
import { type Field, FIELDS } from "../../../games/cards/deck-file/headings";
import { openSheets } from "../../../games/cards/deck-file/open";
import { readCards } from "../../../games/cards/deck-file/read-cards";
import type { Sheet } from "../../../games/cards/deck-file/rows";
import type { FormValues } from "../../base/controls";
import { checkEditable, type Holder } from "./holder";
import { receiveCards } from "./receive";

const NONE = "none";

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal("PNP.Deck.Import.Unreadable");
  }
}

/** What the form says. A control's name has its sheet and header row in it, so changing those starts it afresh. */
function readForm(sheets: Sheet[], likeliest: Sheet, values: FormValues) {
  const sheet = sheets[values.number("sheet") ?? -1] ?? likeliest;
  const rowControl = `row ${sheets.indexOf(sheet)}`;
  const typed = values.number(rowControl);
  const lastRow = sheet.rows.at(-1)?.number ?? 0;
  const header =
    typed === undefined
      ? findHeader(sheet)
      : headerAt(sheet, wholeNumber(text("PNP.Deck.Import.HeaderRow"), typed, 0, lastRow));
  const controlOf = (field: Field) => `${rowControl} ${header.row} ${field}`;
  const choices: Choices = {};
  for (const field of FIELDS)
    choices[field] = values.text(controlOf(field)) === NONE ? null : values.number(controlOf(field));
  return { sheet, header, choices, rowControl, controlOf };
}

function layoutView(sheets: Sheet[], { sheet, header, choices, rowControl, controlOf }: ReturnType<typeof readForm>) {
  const columns = filledColumns(sheet, header).map(({ index, heading, sample }) => {
    return { index, label: heading || localize(text("PNP.Deck.Import.Unheaded", { number: index + 1, sample })) };
  });
  const fields = FIELDS.map((field) => {
    const current = currentColumn(header, choices, field);
    const options = columns.map((column) => ({ ...column, selected: column.index === current }));
    return { control: controlOf(field), label: fieldLabel(field), current, isOpen: current === undefined, options };
  });
  return {
    sheets: sheets.length > 1 && sheets.map((each) => ({ name: each.name, selected: each === sheet })),
    rowControl,
    row: header.row,
    none: NONE,
    fields,
    unused: columns.filter(({ index }) => !fields.some(({ current }) => current === index)).map(({ label }) => label),
  };
}

/** The world's names for the results, and for the rest those of the user's language that the world has not taken. */
function resultNames() {
  const { ladder } = rulings();
  const taken = Object.values(ladder).map(nameKey);
  return mapValues(ladder, (own, id) => {
    const usual = translate(`PNP.Ladder.${id}`);
    return own || (taken.includes(nameKey(usual)) ? "" : usual);
  });
}

/** A file that cannot be opened is refused at once. Any other gets a preview, where its columns can be assigned. */
export async function importFile(holder: Holder, file: File): Promise<void> {
  checkEditable(holder);
  const sheets = await openSheets(await bytesOf(file));
  const likeliest = likeliestSheet(sheets);
  await receiveCards(holder, {
    name: file.name,
    layout: (values) => layoutView(sheets, readForm(sheets, likeliest, values)),
    cards(values) {
      const { sheet, header, choices } = readForm(sheets, likeliest, values);
      const columns = assignedColumns(header, choices);
      return readCards(sheet, { header, columns, readResult: resultReader(resultNames()) });
    },
  });
}
