import { GAMES } from "../../module/games";
import { cardActions, poolActions } from "../../module/games/actions";
import { turnStamp } from "../../module/games/common/fights";
import { ALLY, FOE, HERO, LURKER } from "./support.js";

// A scene sets the world up for one kind of action, and gives its arguments. They are submitted by the owner of
// `args.actor`, or else by the GM. An action that needs no setting up is not listed: its scene takes one of its options.
// One that has no card of its own has no scene.

/** Takes the first option that is aimed at the target, or else the first of all. */
const anOption =
  (action) =>
  ({ game, actor, target }) => {
    const options = [actor, game.combat].flatMap((subject) => [...action.options(game.reader(), subject, true)]);
    const option = options.find(({ args }) => JSON.stringify(args).includes(target)) ?? options[0];
    if (!option) throw new Error(`${action.kind} has no option as a fight begins, so it needs a scene in scenes.js`);
    return option.args;
  };

const withDefaults = (actions, scenes) => ({
  ...Object.fromEntries(
    Object.values(actions).flatMap((action) => (action.card === "none" ? [] : [[action.kind, anOption(action)]])),
  ),
  ...scenes,
});

const alone =
  (more) =>
  ({ actor }) => ({ actor, ...more });
const against =
  (more) =>
  ({ actor, target }) => ({ actor, targets: [target], ...more });
const ofFight =
  (more) =>
  ({ game }) => ({ fight: game.combat, ...more?.(game) });

/** Edits by hand come first. */
const given = (edits, scene) => (table) => {
  const { actor, target } = edits(table);
  if (actor) table.game.edit(table.actor, { system: actor });
  if (target) table.game.edit(table.target, { system: target });
  return scene(table);
};

const after = (work, scene) => async (table) => {
  await work(table);
  return scene(table);
};

const STUNNED = { stun: { cause: "physical" } };
const DYING = { wounds: { value: 4 } };
const isHeld = ({ target }) => ({ actor: { heldBy: target } });
const holds = ({ actor }) => ({ target: { heldBy: actor } });
const suffers = (conditions) => () => ({ actor: { conditions } });
const clash = ({ game }) => game.do("pool.clash", { fight: game.combat, round: 1, clash: true });
const moveOn = ofFight((game) => ({ to: "round", from: turnStamp(GAMES, game.get(game.combat), game.reader()) }));
const split = (game) => ({ link: game.link("Hall", "GMONLY vault"), name: "GMONLY landing" });
const trapVault = ({ game }) =>
  game.do("map.changeArea", {
    fight: game.combat,
    area: game.area("GMONLY vault"),
    changes: { hazards: [{ name: "GMONLY darts", damage: 1 }] },
  });

export const POOL_SCENES = withDefaults(poolActions, {
  "pool.attack": against({ weapon: "Sword", bonus: 8 }),
  "pool.hazard": ({ actor, target }) => ({
    targets: [actor, target],
    damage: 6,
    save: { skill: "athletics", difficulty: 4 },
  }),
  "pool.recover": given(() => ({ actor: STUNNED }), alone()),
  "pool.shakeOff": given(() => ({ actor: STUNNED }), alone()),
  "pool.breakFree": given(isHeld, alone()),
  "pool.letGo": given(holds, alone()),
  "pool.heal": given(() => ({ target: DYING }), against()),
  "pool.declare": alone({ actions: 2 }),
  "pool.clash": ofFight(() => ({ round: 1, clash: true })),
  "pool.land": after(
    async (table) => {
      await clash(table);
      await table.game.do("pool.attack", against()(table), table.options);
      if (table.actor !== LURKER) await table.game.do("pool.roll", { actor: LURKER, skill: "fighting" }, table.options);
    },
    ofFight(() => ({ round: 1, how: "all", begun: true })),
  ),
  "pool.complicate": ofFight(() => ({ list: [{ name: "Fog", melee: true, ranged: true, movement: false }] })),
  "pool.survive": given(() => ({ actor: DYING }), alone({ way: "might" })),
  "pool.due": given(() => ({ actor: DYING }), alone()),
  "pool.settle": given(() => ({ actor: DYING }), alone({ dies: true })),
  "pool.rest": after(
    ({ game }) => game.entities.delete(game.combat),
    given(() => ({ actor: { wounds: { value: 2 } } }), alone({ days: 7 })),
  ),
  "area.move": after(
    ({ game, actor }) => game.put([actor], "GMONLY vault"),
    ({ game, actor }) => ({ actor, to: game.area("Yard"), bonus: 8 }),
  ),
  "area.tackle": after(
    ({ game, actor }) => game.do("area.block", { actor: actor === HERO ? FOE : HERO, link: game.link("Hall", "Yard") }),
    ({ game, actor }) => ({ actor, link: game.link("Hall", "Yard") }),
  ),
  "area.goOn": after(
    async ({ game, actor }) => {
      await game.put([actor], "Hall");
      await trapVault({ game });
    },
    ({ game, actor }) => ({ actor, from: game.area("Hall"), path: [game.area("GMONLY vault"), game.area("Hall")] }),
  ),
  "area.block": ({ game, actor }) => ({ actor, link: game.link("Hall", actor === HERO ? "Yard" : "GMONLY vault") }),
  "map.type": ofFight(() => ({ typed: "GMONLY vault - GMONLY crypt" })),
  "map.addArea": ofFight(() => ({ name: "GMONLY attic", hidden: true })),
  "map.changeArea": ofFight((game) => ({ area: game.area("GMONLY vault"), changes: { visibility: 1 } })),
  "map.addLink": ofFight((game) => ({ from: game.area("Lane"), to: game.area("GMONLY vault") })),
  "map.changeLink": ofFight((game) => ({ link: split(game).link, changes: { shut: true } })),
  "map.removeLink": ofFight((game) => ({ link: split(game).link })),
  "map.setVisibility": ofFight(() => ({ visibility: 1 })),
  "map.arrange": ofFight(() => ({ pins: [] })),
  "map.place": ofFight((game) => ({ actors: [LURKER, ALLY], area: game.area("GMONLY vault") })),
  "map.followTokens": after(
    trapVault,
    ofFight((game) => ({
      places: [LURKER, ALLY].map((each) => ({ fighter: game.fighter(each).id, area: game.area("GMONLY vault") })),
    })),
  ),
  "map.removeArea": ofFight((game) => ({ area: game.area("GMONLY vault") })),
  "map.split": ofFight(split),
  "map.dissolve": after(
    ({ game }) => game.do("map.split", { fight: game.combat, ...split(game) }),
    ofFight((game) => ({ area: game.area("GMONLY landing") })),
  ),
  "map.load": ofFight((game) => ({ name: "GMONLY plans", map: game.system(game.combat).map })),
  "fight.advance": after(({ game }) => game.edit(LURKER, { system: DYING }), moveOn),
  "scene.end": after(({ game }) => game.edit(LURKER, { system: DYING }), ofFight()),
  "drama.refill": after(
    ({ game }) => game.edit(LURKER, { system: { drama: 0 } }),
    () => ({}),
  ),
});

/** The target covers the actor, so that the attack is interrupted by another. */
function covered({ game, actor, target }) {
  const covers = [target, LURKER].filter((each) => each !== actor);
  game.edit(game.combat, {
    system: { cards: { covers: covers.map((each) => ({ id: game.fighter(each).id, subject: actor, exchange: "" })) } },
  });
}

const unpulled = ({ game }) => {
  game.rulings.cards.order = "pull";
};

export const CARD_SCENES = withDefaults(cardActions, {
  "cards.hazard": ({ actor, target }) => ({ targets: [actor, target], damage: 2, save: { column: "physical" } }),
  "cards.attack": after(covered, against({ bumps: 3, complications: [{ id: "disarm" }] })),
  "cards.revive": given(suffers({ out: true }), alone()),
  "cards.breakFree": given(isHeld, alone()),
  "cards.letGo": given(holds, alone()),
  "cards.leaveMelee": given(({ actor }) => ({ target: { conditions: { engaging: [actor] } } }), alone()),
  "cards.move": alone({ cost: "test" }),
  "cards.standUp": given(suffers({ knockedDown: true }), alone()),
  "cards.pullLoose": given(suffers({ pinned: true }), alone()),
  "cards.pickUp": given(suffers({ dropped: ["Sword"] }), alone()),
  "cards.initiative": after(unpulled, ofFight()),
  "cards.repullInitiative": after(async (table) => {
    unpulled(table);
    await table.game.do("cards.initiative", { fight: table.game.combat }, table.options);
  }, alone()),
  "cards.stepIn": after(({ game, actor }) => game.do("cards.delay", { actor }), alone()),
  "cards.count": alone({ count: 3 }),
  "cards.seat": after(
    ({ game }) => game.edit(game.fighter(FOE).uuid, { initiative: game.fighter(LURKER).initiative }),
    () => ({ actor: LURKER }),
  ),
  "cards.frame": ofFight(() => ({ frame: "social" })),
  "fight.advance": after(unpulled, moveOn),
  "scene.end": after(({ game }) => game.edit(LURKER, { system: { conditions: { out: true } } }), ofFight()),
});
