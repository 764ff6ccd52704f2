import { describe, expect, test } from "vitest";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { parseCharacters, Refusal } from "../../module/games/rules";
import { actorOf, actorsOf, itemOf, RAT, VANE } from "./support.js";

const names = (list) => list.map(({ name }) => name);
const modifier = (target, value, more) => ({ target, skill: "", value, always: true, ...more });

test("a dice-pool line gives its ratings, its skills and its weapons", () => {
  expect(actorOf(RAT, "pool")).toMatchObject({
    name: "Dock rat",
    type: "pool",
    system: { rank: "minor", drama: 0, attributes: { might: 2, finesse: 3, will: 2, cunning: 2 } },
    items: [
      { name: "Fighting", type: "skill", system: { rating: 2, countsAs: "fighting" } },
      {
        name: "Stealth",
        type: "skill",
        system: { rating: 3, description: expect.stringContaining("nobody is looking") },
      },
      { name: "Club", type: "weapon", system: { kind: "melee" } },
      {
        name: "Pistol",
        type: "weapon",
        img: expect.stringContaining("pistol-gun"),
        system: { kind: "powered", dice: 4 },
      },
    ],
  });
});

test("an Action Cards line gives its gear, its abilities and its deck", () => {
  expect(actorOf(VANE, "cards")).toMatchObject({
    name: "Sister Vane",
    system: { rank: "named", deck: { cards: standardDeck(), out: [] } },
    items: [
      { name: "Rapier", type: "weapon", system: { weight: "light" } },
      { name: "Breastplate", type: "armor", system: { weight: "heavy" } },
      { name: "Quick", type: "ability", system: { speed: true } },
    ],
  });
});

describe("the same character is read from", () => {
  const lowerName = (actor) => ({ ...actor, name: actor.name.toLowerCase() });
  test.each([
    ["capitals", RAT.toUpperCase()],
    ["small letters", RAT.toLowerCase()],
    ["a block", "Dock rat (minor)\nMight 2\nFinesse 3\nFighting 2\nStealth 3\nClub\nPistol 4D\n"],
    [
      "a block with colons",
      "Name: Dock rat\r\nRank: minor\r\nMight: 2\r\nFinesse: 3\r\nSkills: Fighting 2, Stealth 3\r\nWeapons: Club, Pistol: 4D",
    ],
    ["bullets", "Dock rat (minor):\n • Might 2\n • Finesse 3\n - Fighting 2\n * Stealth 3\n 1. Club\n 2) Pistol (4D)"],
    [
      "Word's bullets",
      "Dock rat (minor)\n\uf0b7\tMight 2\n\uf0b7\tFinesse 3\no\tFighting 2\no\tStealth 3\n▪ Club\n▪ Pistol 4D",
    ],
    [
      "Markdown",
      "# The docks\n\n## Dock rat *(minor)*\n\n**Might** 2, **Finesse:** 3\n\n### Skills\n- _Fighting_ 2\n- `Stealth` 3\n\n---\n**Weapons** [Club](https://example.org/a_b), [[Pistol]] 4D",
    ],
    [
      "a quoted block",
      "> **Dock rat**\n> *Minor character*\n>\n> Might 2, Finesse 3\n> Fighting 2, Stealth 3\n> Club, Pistol 4D",
    ],
    ["a code block", "```text\n" + RAT + "\n```"],
    [
      "a table",
      "Dock rat (minor)\n\n| Might | Finesse | Fighting | Stealth |\n|---|---|:-:|---|\n| 2 | 3 | 2 | 3 |\n\nClub, Pistol 4D",
    ],
    [
      "a table of two columns",
      "Dock rat (minor)\n| Skill | Rating |\n|--|--|\n| Might | 2 |\n| Finesse | 3 |\n| Fighting | 2 |\n| Stealth | 3 |\n| Weapons | Club, Pistol 4D |",
    ],
    [
      "a spreadsheet",
      "Name\tRank\tMight\tFinesse\tFighting\tStealth\tWeapon\tWeapon\nDock rat\tminor\t2\t3\t2\t3\tClub\tPistol 4D",
    ],
    ["dice", "Dock rat (minor): Might 2D, Finesse 3d, Fighting 2 dice, Stealth 3d6; Club; Pistol 4 D"],
    ["plus signs", "Dock rat (minor): Might +2, Finesse +3, Fighting + 2, Stealth+3; Club; Pistol +4"],
    ["brackets", "Dock rat [minor]: Might (2), Finesse (3), Fighting (2), Stealth (3D); Club; Pistol (4D damage)"],
    ["dashes", "Dock rat — minor — Might – 2, Finesse = 3, Fighting - 2, Stealth.....3; Club; Pistol - 4D"],
    ["no commas", "Dock rat (minor) Might 2 Finesse 3 Fighting2 Stealth: 3 Club and Pistol 4D"],
    ["sentences", "Dock rat, minor. Might 2 and Finesse 3. Fighting 2 & Stealth 3. A club, and a pistol (damage 4)."],
    ["slashes and dots", "Dock rat (rank: minor) | Might 2 / Finesse 3 · Fighting 2 • Stealth 3 | Club | Pistol 4D"],
    ["a PDF's breaks", "Dock rat (mi-\nnor): Might\n2, Fi\u00ad\nnesse 3, Fight-\ning 2, Stealth\n3; Club; Pistol\n4D"],
    [
      "invisible marks",
      "\ufeffDock\u00a0rat (minor):\u200b Might\u202f2, \ufb01nesse 3, Figh\u00adting ２, Stealth 3; Club; Pistol 4D \u2028",
    ],
    ["a rank in front", `Minion: ${RAT.replace(" (minor)", "")}; Armor: none`],
    ["a rank in words", RAT.replace(" (minor)", ", a minor foe")],
    ["a table from a PDF", "Dock rat (minor)\nMight Finesse Fighting Stealth\n2 3 2 3\nClub, Pistol 4D"],
    ["numbers in front", "Dock rat (minor): 2 Might, 3 Finesse, 2 Fighting, 3 Stealth; Club; Pistol 4D"],
    ["short names", "Dock rat (minor): Mig 2, Fin 3 (Fighting 2, Stealth 3), Wil 2; Club; Pistol 4D; no armor"],
    ["words that are struck out", RAT.replace("Might 2", "~~Might 5, Rapier~~ Might 2")],
    ["stated totals", `${RAT}\nDefence 2, Toughness: 2`],
    ["a rating that is repeated", `${RAT}, Might 2, Stealth 3`],
  ])("%s", (_, text) => {
    expect(lowerName(actorOf(text, "pool"))).toEqual(lowerName(actorOf(RAT, "pool")));
  });

  test.each([
    "Sister Vane (named)\nRapier: light\nBreastplate - heavy armour\nQuick\nDeck: Standard deck",
    "Sister Vane (named):\n- Rapier\n  - light\n- Breastplate (armor, heavy)\n- Quick\n- Standard deck",
    "Sister Vane (named): Rapier\n(light), Breast-\nplate (heavy\narmor), Quick; deck\nStandard",
    "**Sister Vane**\nWeapons: Rapier, light\nArmor: Breastplate (heavy)\nTalents: Quick\nCount 2",
  ])("%j", (text) => {
    expect(actorOf(text, "cards")).toEqual(actorOf(VANE, "cards"));
  });

  test("lines that are wrapped at any width", () => {
    const lines = [
      RAT,
      "Old Tam (major): Flintlock pistol 5D, Rusty boat hook, Hard to kill, Buff coat (+2 Toughness), Will 4",
    ];
    for (let width = 20; width < 80; width++) {
      const wrapped = lines.map((line) => line.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n"));
      expect(actorsOf(wrapped.join(""), "pool"), `width ${width}`).toEqual(actorsOf(lines.join("\n"), "pool"));
    }
  });
});

describe("several characters", () => {
  test.each([
    "Goon: Might 3, Club\nShadow: Might 4, Rapier",
    "Goon (minor): Might 3, Club. Shadow (major): Might 4, Rapier",
    "Goon\nMight 3\nClub\n\nShadow\nMight 4\nRapier",
    "| Name | Rank | Might | Weapon |\n|-|-|-|-|\n| Goon | minor | 3 | Club |\n| Shadow | major | 4 | Rapier |",
    "1. Goon: Might 3, Club\n2. Shadow: Might 4, Rapier",
    "## Goon\n\nMight 3\n\nClub\n\n## Shadow\n\nMight 4\n\nRapier",
    "Name: Goon\nMight: 3\nClub\nName: Shadow\nMight: 4\nRapier",
    "| Name | Might | Will | Weapon |\n|-|-|-|-|\n| Goon | 3 | 2 | Club |\n| Shadow | 4 | 2 | Rapier |",
  ])("are told apart in %j", (text) => {
    const read = actorsOf(text, "pool").map(({ name, system, items }) => [name, system.attributes.might, names(items)]);
    expect(read).toEqual([
      ["Goon", 3, ["Club"]],
      ["Shadow", 4, ["Rapier"]],
    ]);
  });

  test("are each of the game that they fit, if none is given", () => {
    const text = `${RAT}\n${VANE}\nBravo (mook): Club\nThug (minion): Might 3\nFencer: Rapier, Slippery`;
    expect(actorsOf(text).map(({ type, system }) => `${type} ${system.rank}`)).toEqual([
      "pool minor",
      "cards named",
      "cards mook",
      "pool minor",
      "cards named",
    ]);
  });

  test.each([
    "Mr. Sunday",
    "Roake, Captain of the Watch",
    "Unit 7 Mk 2",
    'Jack "Knife" O’Hara',
    "Deck hand",
    "Will",
    "<b>&x",
    "Żółć 影",
  ])("can be called %s", (name) => {
    const typed = name.includes("<") ? `"${name}"` : name;
    expect(names(actorsOf(`${RAT}\n${typed} (minor): Club`, "pool"))).toEqual(["Dock rat", name]);
  });

  test.each([
    "Thug\nMight 3\n\nBoss\nWill 4",
    "Name | Might\nThug | 3\nBoss | 4",
    "Name, Rank\nThug, minor\nBoss, major",
  ])("are a thug and a boss in %j", (text) => expect(names(actorsOf(text, "pool"))).toEqual(["Thug", "Boss"]));

  test("keep the game of their rank, whatever else they have", () => {
    expect(parseCharacters("Vane (named): Stealth 2")).toMatchObject([
      { actor: { type: "cards" }, unread: ["Stealth 2"] },
    ]);
  });

  test("start at a count, even after a line that a number could end", () => {
    expect(names(actorsOf("Boss (major): Club\n3 Rats (minor)", "pool"))).toEqual(["Boss", "Rats"]);
  });

  test.each(["Dock rat x3 (minor)", "Dock rat (minor, ×3)", "3 Dock rat (minor)"])("are asked for by %s", (text) => {
    expect(parseCharacters(text, { game: "pool" })).toMatchObject([
      { actor: { name: "Dock rat" }, copies: 3, unread: [] },
    ]);
  });
});

test.each([
  ["Sailing 3", { type: "skill", name: "Sailing", system: { rating: 3 } }],
  ["Sailing 3 (Cunning)", { system: { rating: 3, attribute: "cunning" } }],
  ["Running 2", { type: "skill" }],
  ["Shouting 2 (skill)", { type: "skill", name: "Shouting" }],
  ["Zapper 5D", { type: "weapon", system: { kind: "powered", dice: 5 } }],
  ["Zapper (thrown, area)", { type: "weapon", system: { kind: "thrown", area: true } }],
  ["heavy warhammer +1", { name: "Heavy warhammer", system: { weight: "heavy", modifiers: [modifier("damage", 1)] } }],
  ["Sword of the north", { type: "weapon" }],
  ["Short bow", { type: "weapon", system: { kind: "muscle" } }],
  ["9mm pistol 3D", { name: "9mm pistol", system: { dice: 3 } }],
  ["Chain mail +2", { type: "armor", system: { modifiers: [modifier("toughness", 2)] } }],
  ["Leather jacket (armor 2)", { type: "armor", system: { modifiers: [modifier("toughness", 2)] } }],
  ["Carapace (armor: heavy)", { type: "armor", system: { weight: "heavy" } }],
  ["Zapper (ranged)", { type: "weapon", system: { kind: "powered" } }],
  ["Longbow (ranged)", { system: { kind: "muscle" } }],
  ["Iron Will 4", { type: "skill", name: "Iron Will" }],
  ["Sleight of\nHand 2", { type: "skill", name: "Sleight of Hand" }],
  ["Sword (Might+2)", { system: { modifiers: [modifier("damage", 2)] } }],
  ["Armor: +2", { type: "armor", system: { modifiers: [modifier("toughness", 2)] } }],
  ["spears", { type: "weapon", name: "Spears" }],
  ["3 torches", { type: "gear", system: { quantity: 3 } }],
  ["Gear: Lucky stone x2", { type: "gear", name: "Lucky stone", system: { quantity: 2 } }],
  ["Nerves of steel", { type: "talent" }],
  ["Talents: Never say die", { type: "talent", name: "Never say die" }],
  ["Talents: Keen eye: sees far, and in the dark", { system: { description: "<p>sees far, and in the dark</p>" } }],
  [
    "Slippery (Defense +1 when ticked)",
    { type: "talent", system: { modifiers: [modifier("defense", 1, { always: false })] } },
  ],
  ["surgeon's ROLL", { type: "gear", name: "Surgeon’s roll" }],
  ["Teeth and claws", { type: "weapon", name: "Teeth and claws" }],
  ["Halberd (+2 damage)", { system: { modifiers: [modifier("skill", -1), modifier("damage", 2)] } }],
  [
    "Cuirass (no modifiers, −1 stealth, not equipped)",
    { system: { equipped: false, modifiers: [modifier("skill", -1, { skill: "Stealth" })] } },
  ],
])("%s becomes a sensible item", (text, item) => {
  expect(itemOf(text)).toMatchObject(item);
});

test("dice after a new name are a skill's among ratings that are written in dice", () => {
  const { items } = actorOf("Tar (minor): Might 2D, Sailing 3D; Zapper 4D", "pool");
  expect(items.map(({ type }) => type)).toEqual(["skill", "weapon"]);
});

test("a villain's own numbers, tactic, deck and notes are read", () => {
  const text = `Count (named, large, brute): harm limit 10, 2 turns, Drama 5, gives up never, Duelist deck
Look: Tall; grey (mostly), 6" hat; Notes: Owes <Vane> 20 crowns, and
means to pay with steel.
Hates cats, dogs and anyone who is kind to them.
Rapier`;
  const { system, items } = actorOf(text, "cards");
  expect(system).toMatchObject({ size: "large", tactic: "brute", harmLimit: 10, turns: 2, drama: 5, morale: "never" });
  expect(system.deck.cards[0].name).toBe("Touché");
  expect(system.look).toBe('<p>Tall; grey (mostly), 6" hat</p>');
  expect(system.notes).toMatch(
    /^<p>Owes &lt;Vane&gt; 20 crowns, and means to pay with steel\.<br>Hates cats, dogs .* them\.<\/p>$/,
  );
  expect(names(items)).toEqual(["Rapier"]);
});

test.each([
  ["pool", "Might 99", "from 0 to 20"],
  ["pool", "Stealth -1", "from 0 to 20"],
  ["pool", "Might 2.5", "whole number"],
  ["pool", "Might high", "whole number"],
  ["pool", "Might 2-3", ""],
  ["pool", "Fighting 2 or 3", ""],
  ["pool", "Stealth", "whole number"],
  ["pool", "Finess 3", "Did you mean Finesse?"],
  ["pool", "Fihgting 3", "Did you mean Fighting?"],
  ["pool", "Will 4", "twice"],
  ["pool", "Fighting 1e3", ""],
  ["pool", "Fighting three", ""],
  ["pool", "Might 3D+1", "one whole number"],
  ["pool", "HP 12", ""],
  ["pool", "wants a sword", ""],
  ["pool", "Zapper 2d8", ""],
  ["pool", "Defense 4", "make Defense 0"],
  ["pool", "deck Standard", "the dice pool"],
  ["pool", "harm limit 4", "the dice pool"],
  ["pool", "tactic sneaky", "Brute"],
  ["pool", "Motive: revenge", ""],
  ["pool", "He smells of fish, mostly herring", ""],
  ["pool", "@#$%", ""],
  ["cards", "Might 2", "Action Cards"],
  ["cards", "Stealth 3", "no skills"],
  ["cards", "deck Tarot", "Standard deck"],
])("in %s, “%s” is listed, and the rest is read", (game, words, reason) => {
  const [read, ...others] = parseCharacters(
    `Goon (minor): ${game === "pool" ? "Will 3" : "Drama 1"}, Club\n${words}\nRapier`,
    { game },
  );
  expect(others).toEqual([]);
  expect(names(read.actor.items)).toEqual(["Club", "Rapier"]);
  expect(read.unread).toEqual([words]);
  expect(read.problems).toEqual([expect.stringContaining(`Line 2, “${words}”: `)]);
  expect(read.problems[0]).toContain(reason);
});

test.each([
  ["Rapier (light, stolen from the duke)", "stolen from the duke", "not a rating"],
  ["Rapier (light, heavy)", "heavy", "twice"],
  ["Rapier (+2 against ghosts)", "+2 against ghosts", "cannot change"],
  ["Rapier 4D", "Rapier 4D", "only a gun"],
  ["Rapier x2", "Rapier x2", "Only gear"],
  ["Might 2D, Rapier, Zapper 4D", "Zapper 4D", "a skill or a weapon"],
])("of %s, the weapon stays", (text, unread, reason) => {
  const [read] = parseCharacters(`Goon (minor): ${text}`, { game: "pool" });
  expect(read).toMatchObject({
    actor: { items: [{ name: "Rapier" }] },
    unread: [unread],
    problems: [expect.stringContaining(reason)],
  });
});

test.each(["Foes at the docks", "Act 2: The Docks", "tags: [npc]"])(
  "the title %s is listed, and is not made a character",
  (title) => {
    const read = parseCharacters(`${title}\n\n${RAT}`, { game: "pool" });
    expect(read).toMatchObject([{ actor: { name: "Dock rat" }, unread: [title] }]);
  },
);

test("a list under Notes is notes", () => {
  const { system, items } = actorOf("Goon (minor)\nNotes:\n- owes money\n- wants a sword", "pool");
  expect([system.notes, items]).toEqual(["<p>- owes money<br>- wants a sword</p>", []]);
});

test("ratings without a name are read, and the name is asked for", () => {
  const [read] = parseCharacters("Might 4, Club", { game: "pool" });
  expect(read).toMatchObject({
    actor: { system: { attributes: { might: 4 } } },
    problems: [expect.stringContaining("no name")],
  });
});

test("a blank text has nobody in it", () => {
  expect(parseCharacters(" \n\t\r\n", { game: "pool" })).toEqual([]);
});

test.each([
  [["x".repeat(200_001)], "200001 characters long, and the limit is 200000"],
  [[`${RAT}\n`.repeat(101)], "101 actors, and the limit is 100"],
  [["a, ".repeat(10_001)], "more than 10000"],
  [[7], "must be text"],
  [[RAT, { game: "chess" }], "pool, cards"],
])("bad input is refused: %#", (args, message) => {
  expect(() => parseCharacters(...args)).toThrow(Refusal);
  expect(() => parseCharacters(...args)).toThrow(message);
});
