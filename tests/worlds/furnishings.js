/** Runs in a GM's window. Makes the fixture's documents, and gives the uuids that its fights need. */
export async function furnish() {
  const [one, two] = game.users.filter((user) => !user.isGM);
  const scene = game.scenes.active;
  const set = (key, value) => game.settings.set("pool-and-pull", key, value);
  await set("showOdds", false);
  await set("autoEndTurn", false);
  await set("rulings", {
    pool: {
      genre: "gritty",
      sides: 8,
      target: 5,
      topCountsTwice: false,
      addAttribute: true,
      emptyPoolRollsOne: true,
      roundsStartAsClash: false,
      majorDrama: 2,
      mortalWound: 5,
      restDays: 3,
    },
    cards: {
      order: "pull",
      heavyCountsTwice: true,
      highlyCinematic: true,
      styles: false,
      sweepStops: false,
      namedDrama: 4,
      harmLimit: 8,
      wideMargin: 3,
    },
    ladder: {
      fiasco: "Ruin",
      disaster: "Rout",
      bad: "Slip",
      nearMiss: "Close",
      fair: "Touch",
      good: "Hit",
      superb: "Flair",
      triumph: "Legend",
    },
    barred: ["sweep"],
  });

  const card = (id, result) => {
    const results = { combat: result, physical: result, social: result, mental: result };
    return { id, name: `Card ${id}`, text: "<Heads> & tails", image: "icons/svg/skull.svg", ...results };
  };
  const deck = (result) => ({ cards: [..."abcdefgh"].map((id) => card(id, result)) });
  const smoke = { name: "Smoke", melee: true, ranged: true, movement: true };
  const modifiers = [{ target: "skill", skill: "Climbing", value: 2, always: false }];
  const stowed = { equipped: false, ticked: true, modifiers };
  const grade = { size: "major", effect: "pinned", bumps: 2, tests: 1, resists: 1, reductions: 1, fades: true };
  const effect = { modifiers, damage: 2, harm: 1, until: "rounds", rounds: 3 };
  const effects = [{ name: "Scalded", img: "icons/svg/fire.svg", ...effect }];
  const items = Object.entries({
    effect,
    skill: { rating: 3, attribute: "will", countsAs: "healing", formerNames: ["First Aid"] },
    talent: { modifiers, ticked: true },
    weapon: {
      ...stowed,
      kind: "powered",
      dice: 6,
      weight: "heavy",
      size: "gigantic",
      area: true,
      frame: "mass",
      column: "mental",
      effects,
    },
    armor: { ...stowed, weight: "heavy", frame: "social" },
    gear: { ...stowed, quantity: 12 },
    ability: { speed: true, parriesRanged: true, precise: true, modifiers, ticked: true },
    complication: { key: "pinning", column: "mental", grades: [grade], effects },
    style: { elements: [{ name: "Low line", fits: ["trip"] }] },
    deck: { cards: [card("a", -2), card("b", 4)] },
  }).map(([type, system]) => ({ type, name: `Odd ${type}`, system: { ...system, description: `An odd ${type}.` } }));
  await Item.create(items);

  const door = { name: "Door", extraCost: 1, shut: true, opens: { trait: "might", difficulty: 2 } };
  const slot = { name: "Slot", test: { trait: "finesse", difficulty: 3 } };
  const [region] = await scene.createEmbeddedDocuments("Region", [
    { name: "Cellar", shapes: [{ type: "rectangle", x: 2000, y: 2000, width: 500, height: 500 }] },
  ]);
  const save = { skill: "Athletics", attribute: "might", usual: "finesse", difficulty: 2, bonus: 1 };
  const pit = { name: "Pit", damage: 3, when: "both", secret: true, save };
  const areas = [
    { id: "room", name: "Common room" },
    { id: "door", name: "Doorway", splitFrom: { id: "old", from: "room", to: "yard", ...door, sight: false } },
    { id: "yard", name: "Yard", cost: { foot: 2, flight: 3, swimming: 4 }, visibility: 1, complications: [smoke] },
    {
      id: "cellar",
      name: "Cellar",
      hidden: true,
      region: region.uuid,
      effects: [{ ...effects[0], when: "both" }],
      hazards: [pit],
    },
    { id: "stair", name: "Stair", splitFrom: { id: "older", from: "room", to: "cellar", ...slot } },
    { id: "sill", name: "Sill", splitFrom: { id: "oldest", from: "yard", to: "cellar", move: false } },
  ];
  const links = [
    { id: "a", from: "room", to: "door" },
    { id: "b", from: "door", to: "yard", ...door, sight: false },
    { id: "c", from: "room", to: "stair" },
    { id: "d", from: "stair", to: "cellar", ...slot },
    { id: "e", from: "yard", to: "sill", move: false },
    { id: "f", from: "sill", to: "cellar", move: false },
  ];
  const pins = areas.map(({ id }, index) => ({ area: id, x: 240 * (index % 3), y: 160 * Math.floor(index / 3) }));
  const page = { name: "The inn", type: "map", system: { map: { areas, links, pins, visibility: 3 } } };
  const journal = await JournalEntry.create({ name: "Maps", pages: [page, { name: "Notes", type: "text" }] });

  const make = (type, name, system, { owner, items = [] } = {}) =>
    Actor.create({ type, name, system, items, ownership: owner ? { [owner.id]: 3 } : {} });
  const kit = [
    { type: "weapon", name: "Sword" },
    { type: "skill", name: "Fighting", system: { rating: 2 } },
  ];
  const zed = await make("pool", "Zed", {}, { owner: one, items: kit });
  const yara = await make("pool", "Yara", {}, { owner: two, items: kit });
  const duke = await make("pool", "Duke", { shared: true, tactic: "guard", morale: "never" }, { items: kit });
  const thug = await make("pool", "Thug", { rank: "minor" }, { items: kit.slice(0, 1) });
  const wanda = await make("pool", "Wanda", {}, { owner: one, items: kit });
  const scout = await make("pool", "Scout", {});
  const ada = await make("cards", "Ada", { deck: deck(3) }, { owner: one });
  const ben = await make("cards", "Ben", { deck: deck(2) }, { owner: two });
  const count = await make("cards", "Count", { deck: deck(1), standingDefense: "parry" });
  const bravo = await make("cards", "Bravo", { rank: "mook", deck: deck(-1) });

  async function fight(actors) {
    const placed = [];
    for (const actor of actors) placed.push((await actor.getTokenDocument({ x: 100 * placed.length })).toObject());
    const tokens = await scene.createEmbeddedDocuments("Token", placed);
    const combat = await Combat.create({ scene: scene.id });
    const joining = tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId }));
    await combat.createEmbeddedDocuments("Combatant", joining);
    return [combat, ...tokens.map(({ actor }) => actor)];
  }
  const [pool, , , , ...thugs] = await fight([zed, yara, duke, thug, thug]);
  const [cards, , , , ...bravos] = await fight([ada, ben, count, bravo, bravo]);
  await thugs[1].createEmbeddedDocuments("Item", [items.find(({ type }) => type === "gear")]);
  await thugs[1].items.getName("Sword").delete();
  await pool.activate();

  globalThis.furnishRest = async () => {
    const known = {
      look: "Scarred",
      notes: '<p>Owes <b>Zed</b>.</p><section class="secret" id="secret-1"><p>@Roll[Athletics]</p></section>',
      shared: true,
      tactic: "brute",
      morale: "half",
      drama: 7,
      withdrawn: "fled",
      effects: [{ id: "scald", ...effects[0], fight: pool.uuid, round: 1, inArea: true }],
    };
    const mortal = { stable: true, going: true, spent: true, unconscious: true, lastChance: true, doomed: true };
    await make("pool", "Veteran", {
      ...known,
      heldBy: scout.uuid,
      attributes: { might: 5, finesse: 4, will: 3, cunning: 1 },
      wounds: { value: 5, rested: 2 },
      help: { dice: 2, thisRound: 1 },
      stun: { cause: "social", disturbed: `${pool.uuid}#1` },
      mortal: { ...mortal, dead: true, tried: `${pool.uuid}#1` },
      complications: [smoke],
    });
    const states = { out: true, knockedOut: true, knockedDown: true, pinned: true, disabled: true, surprised: true };
    const harm = Object.fromEntries(
      ["physical", "social", "magical", "psychic", "mass"].map((id) => [id, { value: 2 }]),
    );
    const lookout = await make("cards", "Lookout", { deck: deck(1) });
    const weapon = items.find(({ type }) => type === "weapon");
    const rival = await make("cards", "Rival", { deck: deck(1) }, { items: [weapon] });
    const conditions = { ...states, unaware: true, aided: 1, dropped: [...rival.items.keys()] };
    await rival.update({
      system: {
        ...known,
        heldBy: lookout.uuid,
        size: "large",
        harmLimit: 12,
        turns: 2,
        harm,
        conditions: { ...conditions, distractedBy: lookout.uuid, engaging: [lookout.uuid] },
      },
    });

    const aside = await Combat.create({ scene: null });
    const [first, second] = await aside.createEmbeddedDocuments("Combatant", [
      { actorId: rival.id, system: { tactic: "smart", cards: { surprising: true } } },
      { actorId: lookout.id, system: { place: { regions: [region.uuid] } } },
    ]);
    const turns = {
      active: first.id,
      acted: true,
      moved: true,
      held: [second.id],
      next: [second.id],
      last: [first.id],
      owed: [second.id],
      again: [first.id],
    };
    const covers = [{ id: second.id, subject: rival.uuid, exchange: "aCardSinceDeleted" }];
    await aside.update({ "system.cards": { frame: "social", turns, covers }, "system.map": { areas, links } });
    const status = { out: true, stunned: true, held: true, wounds: 1, effects: ["scald"] };
    const blow = {
      exchange: "aCardSinceDeleted",
      successes: 2,
      moves: false,
      against: first.id,
      alsoAgainst: [second.id],
      status,
    };
    await second.update({ "system.pool": { held: [blow], blows: ["aCardSinceDeleted"], wasHit: true, late: true } });
    const place = { moved: 1, past: { link: "a", round: 1 } };
    await pool.combatants
      .find(({ actor }) => actor === thugs[0])
      .update({ "system.place": { ...place, block: { link: "a", from: "room", round: 1, successes: 2 } } });
    await pool.update({
      "system.pool.complications": [
        { ...smoke, melee: false },
        { ...smoke, name: "Crush", ranged: false, movement: false },
      ],
    });
    const rulings = game.settings.get("pool-and-pull", "rulings");
    await set("rulings", { ...rulings, pool: { ...rulings.pool, addAttribute: false, roundsStartAsClash: true } });
  };

  const reserves = { actor: scout.uuid, name: scout.name, side: "heroes", copies: 2, tactic: "guard", hidden: true };
  const ambush = {
    notes: "They wait in the cellar.",
    cast: [{ ...reserves, area: "cellar" }],
    party: [{ actor: zed.uuid, area: "yard" }],
    partyArea: "room",
    map: page.system.map,
    complications: [
      { name: "Dusk", ranged: true },
      { name: "Mud", melee: true, movement: true },
    ],
  };
  const debate = { game: "cards", frame: "social", cast: [{ actor: count.uuid, name: count.name }] };
  await JournalEntry.create({
    name: "Encounters",
    pages: Object.entries({ Ambush: ambush, Debate: debate }).map(([name, system]) => ({
      name,
      type: "encounter",
      system,
    })),
  });

  const uuids = (documents) => documents.map(({ uuid }) => uuid);
  const named = Object.entries({ pool, cards, zed, yara, duke, wanda, scout, ada, ben, count });
  return {
    ...Object.fromEntries(named.map(([name, { uuid }]) => [name, uuid])),
    thugs: uuids(thugs),
    bravos: uuids(bravos),
    map: journal.pages.getName("The inn").toObject().system.map,
  };
}
