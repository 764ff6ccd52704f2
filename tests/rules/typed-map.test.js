import { describe, expect, test } from "vitest";
import { areas } from "../../module/games/rules";

function read(typed, into) {
  const map = areas.parseMap(typed, into);
  const name = (id) => map.areas.find((area) => area.id === id).name;
  return {
    names: map.areas.map((area) => area.name),
    links: map.links.map(({ from, to }) => `${name(from)}|${name(to)}`),
  };
}

describe("typed maps", () => {
  test("a chain links each name to the next, and a lone name is an Area", () => {
    expect(read("Room - Hallway - Common Room\nAlley")).toEqual({
      names: ["Room", "Hallway", "Common Room", "Alley"],
      links: ["Room|Hallway", "Hallway|Common Room"],
    });
  });

  const joiners = [
    "-",
    " -",
    "- ",
    "\t-\u00a0",
    "--",
    "–",
    " — ",
    " − ",
    "->",
    " --> ",
    "<->",
    " <- ",
    "=>",
    " > ",
    "→",
    " ↔\ufe0f ",
    "⇒",
    "⟷",
  ];
  test.each(joiners)("“%s” joins two names", (joiner) => {
    expect(read(`Room${joiner}Hallway`).links).toEqual(["Room|Hallway"]);
  });

  test("case, spacing, bullets, blank lines, line ends and repeats make no difference", () => {
    expect(read("\ufeff\r\n  Back   Room - Cook’s Yard \r\r* COOK'S YARD - back room\n \n")).toEqual({
      names: ["Back Room", "Cook’s Yard"],
      links: ["Back Room|Cook’s Yard"],
    });
  });

  test("a hyphen stays in a name beside a clearer link, in quotes, or in a name known from elsewhere", () => {
    expect(read('Half-Moon Inn\nHalf-Moon Inn - Yard\n"Lean-to"\n“Deck - Aft” -> Yard\nWell-half-moon inn')).toEqual({
      names: ["Half-Moon Inn", "Yard", "Lean-to", "Deck - Aft", "Well"],
      links: ["Half-Moon Inn|Yard", "Deck - Aft|Yard", "Well|Half-Moon Inn"],
    });
  });

  test("lines merge into a map, whose Areas and links stay as they are", () => {
    const old = {
      areas: [
        { id: "a7", name: "Room", visibility: 1 },
        { id: "x", name: "Hall" },
      ],
      links: [{ from: "a7", to: "x", shut: true }],
    };
    const map = areas.parseMap("hall - room - Alley", old);
    expect(map.areas).toMatchObject([...old.areas, { id: "a8", name: "Alley" }]);
    expect(map.links).toMatchObject([...old.links, { from: "a7", to: "a8", shut: false }]);
  });

  const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  test.each([
    ["Line 3, “Room -”: A dash or arrow needs", "A - B\n\nRoom -"],
    ["Line 1, “A - - B”: A dash or arrow needs", "A - - B"],
    ["Line 1, “Room - room”: An Area cannot be linked to itself", "Room - room"],
    ["Line 2, “Lean-to”: This could be one Area or several", "A - B\nLean-to"],
    ["“???” cannot be read", "A - ???"],
    ["at most 100 characters", "x".repeat(101)],
    ["Line 501, “n500”: A map can have at most 500 Areas", many(501, (index) => `n${index}`)],
    ["at most 5000 links", many(5001, (index) => `n${index % 100} - m${Math.floor(index / 100)}`)],
    ["a million characters", " ".repeat(1_000_001)],
    ["must be text", 7],
  ])("refuses, naming the cause: %s", (message, typed) => {
    expect(() => areas.parseMap(typed)).toThrow(message);
  });

  test("refuses a name that two Areas share", () => {
    const old = { areas: ["a", "b"].map((id) => ({ id, name: "Doorway" })) };
    expect(() => areas.parseMap("Hall - doorway", old)).toThrow("More than one Area is called “doorway”");
  });
});
