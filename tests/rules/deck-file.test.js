import { Buffer } from "node:buffer";
import { detect } from "chardet";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { cards, Refusal } from "../../module/games/rules";

const HEADER = "name,combat,physical,social,mental";
const parse = (file, settings) => cards.parseDeck(Buffer.from(file), settings);
const combatOf = (cell, settings) => parse(`${HEADER}\nA,"${cell}",1,1,1`, settings)[0].combat;

const ROWS = [
  ["name", "combat", "physical", "social", "mental", "text", "copies"],
  ["Café “Noir”", "2", "–1", "Good", "-3", '"One, two; ""three""\nfour"', "2"],
  ["'Tis won", "win", "win", "win", "win", "", ""],
];
const cafe = { name: "Café “Noir”", combat: 2, physical: -1, social: 2, mental: -3, text: 'One, two; "three"\nfour' };
const DECK = [cafe, cafe, { name: "'Tis won", combat: 4, physical: 4, social: 4, mental: 4, text: "" }];
const saved = (delimiter = ",", rows = ROWS) => rows.map((row) => `${row.join(delimiter)}\n`).join("");
const utf16 = (file) => Buffer.from(file, "utf16le");

describe("reading a deck file", () => {
  test.each([
    ["commas", saved()],
    ["semicolons", saved(";")],
    ["tabs", saved("\t")],
    ["spaces around cells", saved(" , ")],
    ["UTF-8 with a BOM", `\ufeff${saved()}`],
    ["UTF-16 LE", utf16(`\ufeff${saved("\t")}`)],
    ["UTF-16 BE", utf16(`\ufeff${saved()}`).swap16()],
    ["UTF-16 LE with no BOM", utf16(saved())],
    ["UTF-16 BE with no BOM", utf16(saved()).swap16()],
    ["Windows-1252", Buffer.from(saved().replace("“", "\x93").replace("”", "\x94").replace("–", "\x96"), "latin1")],
    ["CRLF", saved().replaceAll("\n", "\r\n")],
    ["CR", saved().replaceAll("\n", "\r")],
    ["mixed line ends", saved().replace("\n", "\r\n").trimEnd()],
    [
      "blank rows",
      saved(
        ",",
        ROWS.flatMap((row) => [[], row, ["", " ", '""']]),
      ),
    ],
    ["a title", `sep=;\n"Our" deck, for combat, by name\n\n${saved(";")}`],
    [
      "columns in another order and case",
      saved(
        ",",
        ROWS.map((row) => row.toReversed()),
      ).replace("combat", " COMBAT"),
    ],
    [
      "empty columns on each side",
      saved(
        ",",
        ROWS.map((row) => ["", ...row, ""]),
      ),
    ],
    ["a row of totals", `${saved()}Total,6,3,6,1,,3`],
    ["a Markdown fence", ["```csv", saved(), "```"].join("\n")],
    ["a repeated header", saved(",", [ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
  ])("%s gives the same deck", (_, file) => {
    expect(parse(file)).toStrictEqual(DECK);
  });

  test.each(["café", "naïve café", "café résumé"])("English prose in UTF-8 keeps the accents of “%s”", (words) => {
    const text = `The hero stands at the door of the ${words} and waits for the others to come in from the rain`;
    const file = `${HEADER},text\nA,1,1,1,1,${text}`;
    // If chardet stops making this mistake, decode.ts no longer needs to prefer UTF-8.
    expect(detect(Buffer.from(file))).toBe("ISO-8859-1");
    expect(parse(file)[0].text).toBe(text);
  });

  test.each([
    [2, ["+2", "2.0", "2,00", "2.00E+00", " + 2 ", "'+2", "＋２", "GOOD"]],
    [-1, ["-1", "−1", "—1", "-1.0", "(1)", "1-", "Near Miss", "near-miss"]],
    [4, ["4", "Win", "Triumph"]],
    [-4, ["-4", "FAIL", "fiasco"]],
  ])("C1: %i can be written as %j", (result, cells) => {
    for (const cell of cells) expect(combatOf(cell), cell).toBe(result);
  });

  test("C1: a world's ladder names come first, and the English ones still work", () => {
    const ladder = { superb: "Très bien", fair: "Good", bad: "Oops", disaster: "Oops" };
    expect(["très BIEN", "Superb", "Good"].map((cell) => combatOf(cell, { ladder }))).toEqual([3, 3, 1]);
    expect(() => combatOf("Oops", { ladder })).toThrow("the name of two results");
  });

  test("a card has an image only if the file gives one, and copies are separate objects", () => {
    const [first, second, bare] = parse(`${HEADER},image,copies\nA,1,1,1,1,a.webp,2\nB,1,1,1,1`);
    expect([first.image, "image" in bare, first === second]).toEqual(["a.webp", false, false]);
  });

  test.each(["Count", "Qty", "QTY.", "Quantity", "Duplication", "# of copies", "card_count"])(
    "a column headed %s gives the copies",
    (heading) => expect(parse(`${HEADER},${heading}\nA,1,1,1,1,8`)).toHaveLength(8),
  );

  test.each(["Title,Description,Art", "Card Name,Rules Text,@image", "Card,Effect,Image URL"])(
    "%s are the name, text and picture",
    (headings) => {
      const [card] = parse(`${headings},combat,physical,social,mental\nA,Duck,a.webp,1,1,1,1`);
      expect(card).toMatchObject({ name: "A", text: "Duck", image: "a.webp" });
    },
  );

  test("a column's own name comes before another word for it, and a card's number is not its count", () => {
    const deck = parse(`Title,${HEADER},Number,Description,text\nSir,A,1,1,1,1,8,Long,Short`);
    expect(deck).toMatchObject([{ name: "A", text: "Short" }]);
  });

  test("text at its limit is read, and so is the export of a deck that was stored with more", () => {
    expect(parse(`${HEADER},text,copies\nA,1,1,1,1,${"🂡".repeat(1000)},500`)).toHaveLength(500);
    const stored = Array(2).fill({ ...cafe, text: "x".repeat(7500) });
    expect(parse(cards.formatDeck(stored))).toEqual(stored);
  });

  test("a card can be called Total", () => {
    expect(parse(`${saved()}Total,1,3,1,1`).at(-1).name).toBe("Total");
  });

  test("500 cards are allowed", () => {
    expect(parse(`${HEADER},copies\nA,1,1,1,1,500`)).toHaveLength(500);
  });

  test.each([
    ["Row 6, column social: “great” is not a result", `Title\n\n${HEADER}\n"Two\nlines",1,1,1,1\n\nB,1,1,great,1`],
    ["Row 2, column combat: A card has no result of 0", `${HEADER}\nA,0,1,1,1`],
    ["Row 2, column combat: A card’s result must be from -4 to 4", `${HEADER}\nA,5,1,1,1`],
    ["Row 2, column physical: “1.5” is not a result", `${HEADER}\nA,1,1.5,1,1`],
    ["Row 2, column mental: The result is missing", `${HEADER}\nA,1,1,1`],
    ["Row 2, column copies: “0”", `${HEADER},copies\nA,1,1,1,1,0`],
    ["Row 2, column copies: “1.000”", `${HEADER},copies\nA,1,1,1,1,1.000`],
    ["Row 2, column 7: “then run” has no heading", `${HEADER},text\nA,1,1,1,1,Duck, then run`],
    ["Row 2, column text: A quote opens", `${HEADER},text\nA,1,1,1,1,"Duck\nB,1,1,1,1,"Run"`],
    ["Row 2: the header is missing these columns: social, mental", "Title\nname;combat;physical\nA;1;1"],
    ["Row 1: the header has the column combat twice", `${HEADER},Combat\nA,1,1,1,1,2`],
    ["the column copies twice, as “Count” and “Qty”", `${HEADER},Count,Qty\nA,1,1,1,1,2,3`],
    [
      "Row 2, column Description: A card’s text can have at most 1000 characters, and this one has 7500",
      `${HEADER},Description,Qty\nA,1,1,1,1,${"x".repeat(7500)},500`,
    ],
    ["has no header", "A,1,1,1,1"],
    ["no cards below its header", HEADER],
    ["is empty", ""],
    ["Row 2 takes the deck past its limit of 500", `${HEADER},copies\nA,1,1,1,1,999999999999`],
    ["Row 502 takes the deck past", HEADER + "\nA,1,1,1,1".repeat(501)],
    ["at most 1 MB", Buffer.alloc(1_000_001)],
    ["save it as CSV", "PK\x03\x04"],
    ["is damaged", Buffer.concat([Buffer.from(saved()), Buffer.of(0xe9)])],
  ])("refuses, naming the cause: %s", (message, file) => {
    expect(() => parse(file)).toThrow(Refusal);
    expect(() => parse(file)).toThrow(message);
  });

  test("refuses text where bytes are wanted", () => {
    expect(() => cards.parseDeck(saved())).toThrow("must be given as bytes");
  });
});

describe("writing a deck file", () => {
  test("the file has a BOM and CRLF for Excel, and plain numbers", () => {
    const file = cards.formatDeck([{ name: "=1+1", combat: 2, physical: -1, social: 4, mental: 1, text: "a, b" }]);
    expect(file).toBe(`\ufeff${HEADER},text,image\r\n'=1+1,2,-1,4,1,"a, b",\r\n`);
  });

  test("the standard deck comes back", () => {
    expect(cards.standardDeck()).toMatchObject(parse(cards.formatDeck(cards.standardDeck())));
  });

  test("text never starts like a formula, and comes back unchanged", () => {
    const awkward = fc.string({ unit: fc.constantFrom(..."''=+-@ \t\r\n\",;|a1é＝\ufeff\u00a0"), maxLength: 7 });
    const words = fc.oneof(awkward, awkward, fc.string({ unit: "binary" }));
    const survives = fc.property(fc.array(fc.tuple(words, words), { minLength: 1, maxLength: 4 }), (pairs) => {
      const deck = pairs.map(([name, text]) => ({ ...cafe, name, text, ...(text && { image: text }) }));
      const file = cards.formatDeck(deck);
      expect(parse(file)).toStrictEqual(deck);
      const { data } = Papa.parse(file, { delimiter: ",", newline: "\r\n", header: true, skipEmptyLines: true });
      for (const cell of data.flatMap((row) => [row.name, row.text, row.image]))
        expect(cell).not.toMatch(/^[\s=+\-@＝]/);
    });
    fc.assert(survives, { seed: 5, numRuns: 1000 });
  });

  test("refuses a card that is not one", () => {
    expect(() => cards.formatDeck([cafe, { ...cafe, mental: "=1" }])).toThrow(
      "Card 2: A card’s result must be a whole number",
    );
  });
});
