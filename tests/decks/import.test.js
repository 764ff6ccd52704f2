import { Buffer } from "node:buffer";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { assignedColumns, filledColumns } from "../../module/games/cards/deck-file/assignment";
import { resultReader } from "../../module/games/cards/deck-file/cells";
import { findHeader, likeliestSheet } from "../../module/games/cards/deck-file/header";
import { openSheets } from "../../module/games/cards/deck-file/open";
import { readCards } from "../../module/games/cards/deck-file/read-cards";
import { MemoryGame } from "../support/memory-game";
import { workbook } from "./workbook";

const HEADER = ["Title", "Combat", "Physical", "Social", "Mental", "Qty"];
const FEINT = { name: "Feint", combat: 2, physical: -1, social: 1, mental: 3, text: "" };
const row = (copies) => ["Feint", 2, -1, "Fair", 3, copies];

/** The cards that the import's preview would show. A refusal is thrown in English. */
async function imported(file, choices = {}) {
  try {
    const sheet = likeliestSheet(await openSheets(Buffer.from(file)));
    const header = findHeader(sheet);
    filledColumns(sheet, header);
    return readCards(sheet, { header, columns: assignedColumns(header, choices), readResult: resultReader({}) });
  } catch (error) {
    throw error.text ? new Error(new MemoryGame().localize(error.text)) : error;
  }
}

describe("assigning columns by hand", () => {
  const inOrder = { name: 0, combat: 1, physical: 2, social: 3, mental: 4, copies: 5 };

  test.each([
    ["unknown headings", "Karte,Kampf,Körper,Rede,Geist,Anzahl\nFeint,2,-1,1,3,2"],
    ["a title and semicolons", "Meine Karten, neu\n\nKarte;Kampf;Körper;Rede;Geist;Anzahl\nFeint;2;-1;1;3;2"],
    ["no header", "Feint,2,-1,1,3,1,a note\nFeint,2,-1,1,3,1,a note"],
    ["a title and no header", "My deck\nFeint\t2\t-1\t1\t3\t1\nFeint\t2\t-1\t1\t3\t1"],
  ])("a file with %s asks for its columns, and then loses no card", async (_, file) => {
    await expect(imported(file)).rejects.toThrow("Choose a column above for: Combat, Physical, Social, Mental");
    expect(await imported(file, inOrder)).toEqual([FEINT, FEINT]);
  });

  test("of two columns that could be the copies, the user chooses one or neither", async () => {
    const file = `${HEADER},Count\n${row(2)},5`;
    await expect(imported(file)).rejects.toThrow("More than one column could be Copies: Qty, Count");
    expect(await imported(file, { copies: 6 })).toHaveLength(5);
    expect(await imported(file, { copies: null })).toHaveLength(1);
  });

  test("one column can give all four results", async () => {
    const cards = await imported("Title,Value\nFeint,-2", { combat: 1, physical: 1, social: 1, mental: 1 });
    expect(cards).toEqual([{ ...FEINT, combat: -2, physical: -2, social: -2, mental: -2 }]);
  });

  test("long text is refused even on a single card, and so is a sheet too wide to list", async () => {
    await expect(imported(`${HEADER},Rules\n${row(1)},${"x".repeat(1001)}`)).rejects.toThrow(
      "Row 2, column Rules: A card’s text can have at most 1000 characters",
    );
    await expect(imported(`${HEADER}${",x".repeat(195)}\n${row(1)}`)).rejects.toThrow("more than 200 columns");
  });
});

describe("workbooks", () => {
  const withCopies = (copies, after) => workbook({ Cards: [["My deck"], [], HEADER, row(copies)] }, after);

  test("the cards are found behind an empty sheet and a sheet of notes", async () => {
    const file = workbook({ Empty: [], Notes: [["Title", "Our game"]], Cards: [HEADER, [...row(2), "a note"]] });
    expect((await openSheets(file)).map(({ name }) => name)).toEqual(["Notes", "Cards"]);
    expect(await imported(file)).toEqual([FEINT, FEINT]);
  });

  test("a formula gives its result as the spreadsheet shows it", async () => {
    expect(await imported(withCopies({ xml: "><f>0.3/0.1</f><v>2.9999999999999996</v>" }))).toHaveLength(3);
    expect(await imported(withCopies({ xml: 't="str"><f>""</f><v></v>' }))).toHaveLength(1);
  });

  test("formatting that reaches the last cell of a sheet does no harm", async () => {
    expect(await imported(withCopies(1, '<row r="1048576"><c r="XFD1048576" s="1"/></row>'))).toEqual([FEINT]);
  });

  test.each([
    ["Row 4, column Qty: “#REF!”", () => withCopies({ xml: 't="e"><v>#REF!</v>' })],
    ["Row 4, column Qty: “=4+4”", () => withCopies({ xml: "><f>4+4</f><v/>" })],
    ["The file is empty", () => workbook({ Empty: [] })],
    ["old .xls workbook", () => [208, 207, 17, 224, 161, 177, 26, 225]],
    ["is damaged", () => withCopies(1).subarray(0, 300)],
    ["not an .xlsx workbook", () => zipSync({ "content.xml": Buffer.from("<office/>") })],
    ["at most 1 MB", () => zipSync({ "picture.png": new Uint8Array(1_000_000) }, { level: 0 })],
    ["unpacks to more than 10 MB", () => withCopies(1, " ".repeat(10_000_000))],
    ["more than 1000000 cells", () => withCopies(1, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')],
    ["more than 1000000 cells", () => withCopies(1, '<row r="1e12"><c r="A9"><v>1</v></c></row>')],
  ])("refuses, naming the cause: %s", async (message, file) => {
    await expect(imported(file())).rejects.toThrow(message);
  });
});
