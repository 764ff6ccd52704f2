import { describe, expect, test } from "vitest";
import { answer, apply, Refusal, retarget, undo } from "../../module/engine";
import { turnsOf } from "../../module/games/cards/order";
import { CARD_SCENES, POOL_SCENES } from "./scenes.js";
import { ALLY, FOE, HERO, SecretGame, USERS } from "./support.js";

const forget = (game, uuid) => game.entities.delete(uuid);
const leave = (game, actor) => forget(game, `${game.combat}.Combatant.${actor.slice("Actor.".length)}`);

/** Each deletes something that `card` refers to. */
const DELETIONS = {
  actor: (game) => forget(game, HERO),
  target: (game) => forget(game, FOE),
  "actor's combatant": (game) => leave(game, HERO),
  "target's combatant": (game) => leave(game, FOE),
  items: (game) => [HERO, FOE].forEach((uuid) => game.entities.set(uuid, { ...game.get(uuid), items: [] })),
  encounter: (game) =>
    [...game.entities.keys()].filter((uuid) => uuid.startsWith("Combat")).map((uuid) => forget(game, uuid)),
  card: (game, card) => game.discard(card),
};

const MAP_DELETIONS = {
  "Area left": (game) => game.do("map.removeArea", { fight: game.combat, area: game.area("Hall") }),
  "Area ahead": (game) => game.do("map.removeArea", { fight: game.combat, area: game.area("Yard") }),
  link: (game) => game.do("map.removeLink", { fight: game.combat, link: game.link("Hall", "Yard") }),
};

async function staged(played, kind, scene, { clash, ...options } = {}) {
  const game = new SecretGame(played, options);
  await game.begin();
  if (played === "pool") await game.drawMap();
  if (clash) await game.do("pool.clash", { fight: game.combat, round: 1, clash });
  const args = await scene({ game, actor: HERO, target: FOE, options: { mode: "public" } });
  const as = game.findAction(kind).by === "gm" ? { as: "gm" } : {};
  return { game, card: await game.do(kind, args, as) };
}

/** A refusal that says why is a fair answer. Any other error is not. */
const orRefused = (work) => work.catch((error) => expect(error).toBeInstanceOf(Refusal));
const round = (game) => game.get(game.combat).round;
const active = (game) => turnsOf(game.get(game.combat), game.reader()).active;

describe.each([
  ["pool", POOL_SCENES],
  ["cards", CARD_SCENES],
])("K19: whatever is deleted, a %s card still draws, says who is gone, and can be undone", (played, scenes) => {
  test.each(Object.entries(scenes).filter(([kind]) => !kind.startsWith("map.")))("%s", async (kind, scene) => {
    for (const [what, remove] of Object.entries(DELETIONS).filter(([what]) => what !== "card")) {
      const { game, card } = await staged(played, kind, scene);
      remove(game);
      for (const user of USERS) {
        for (const [uuid, { name, gone }] of game.view(card, user).cast) {
          expect([Boolean(name), gone], `${what}, ${user}`).toEqual([true, !game.get(uuid)]);
        }
      }
      for (const { key, options } of card.questions)
        await orRefused(game.amend(answer, card, { key, value: options[0].value }));
      const also = game.exchanges().map(({ intent }) => intent.id);
      const undone = game.amend(undo, card, { also });
      // Its rolls would have to be held again, in a fight that is over.
      if (kind === "pool.land" && what === "encounter") await expect(undone).rejects.toThrow("cards are final");
      else expect((await undone).state, what).toBe("undone");
    }
  });
});

describe("K19: whatever is deleted, a clash lands and the round ends", () => {
  const HELD = [
    "pool.attack",
    "pool.grapple",
    "pool.maneuver",
    "pool.roll",
    "pool.oppose",
    "pool.recover",
    "pool.breakFree",
    "pool.heal",
    "area.tackle",
  ];
  const walk = ({ game, actor }) => ({ actor, to: game.area("Yard"), skill: "Athletics" });
  const climb = ({ game, actor }) => {
    const skill = game.get(actor).items.find(({ id }) => id === "Athletics");
    game.get(actor).items.push({ ...skill, id: "climbing", name: "Climbing" });
    return { ...walk({ game, actor }), skill: "climbing" };
  };
  const scenes = [...HELD.map((kind) => [kind, POOL_SCENES[kind]]), ["area.move", walk], ["area.move", climb]];

  test.each(scenes)("%s", async (kind, scene) => {
    for (const [what, remove] of Object.entries({ ...DELETIONS, ...MAP_DELETIONS })) {
      if (what === "encounter") continue;
      const { game, card } = await staged("pool", kind, scene, { clash: true });
      const other = await game.do("pool.roll", { actor: ALLY, skill: "fighting" });
      expect(card.state).toBe("held");
      await remove(game, card);
      await game.do("pool.land", { fight: game.combat, round: 1, how: "all", begun: true });
      expect(game.now(other).state, what).toBe("settled");
      if (!["actor", "actor's combatant", "card"].includes(what)) expect(game.now(card).state, what).toBe("settled");
      await game.advance(game.combat);
      expect(round(game), what).toBe(2);
    }
  });

  test.each(["actor", "target", "card"])("with a result that waits for the GM, and its %s gone", async (what) => {
    const options = { clash: true, preferences: { autoApply: false } };
    const { game, card } = await staged(
      "pool",
      "pool.attack",
      () => ({ actor: HERO, targets: [FOE], bonus: 30 }),
      options,
    );
    const other = await game.do("pool.roll", { actor: ALLY, skill: "fighting" });
    const land = () => game.do("pool.land", { fight: game.combat, round: 1, how: "next", begun: true });
    await land();
    expect(game.now(card).state).toBe("proposed");
    await DELETIONS[what](game, card);
    if (what === "target") await game.amend(apply, card);
    await land();
    expect(game.now(other).state).toBe("settled");
  });
});

describe("K19: in Action Cards", () => {
  const attack = () => ({ actor: HERO, targets: [FOE], bumps: 6 });

  /** Foe covers Hero and interrupts with an attack, which waits for Hero's defense. */
  async function interrupted() {
    const cover = ({ game }) => {
      game.edit(game.combat, { system: { cards: { covers: [{ id: "Foe", subject: HERO, exchange: "" }] } } });
      return attack();
    };
    const { game, card } = await staged("cards", "cards.attack", cover);
    game.chances = [0];
    await game.amend(answer, card, { key: "interrupt Foe", value: "attack" });
    const inner = game.exchanges().at(-1);
    expect([game.now(card).state, inner.state, inner.intent.args.actor]).toEqual(["waiting", "waiting", FOE]);
    return { game, card, inner };
  }

  const answerAll = async (game, card) => {
    for (let open; (open = game.now(card).questions[0]);)
      await game.amend(answer, card, { key: open.key, value: open.options[0].value });
  };

  test.each(Object.keys(DELETIONS).filter((what) => what !== "encounter"))(
    "an attack that waits holds up no turn when its %s is deleted",
    async (what) => {
      const { game, card } = await staged("cards", "cards.attack", attack);
      expect(card.state).toBe("waiting");
      await DELETIONS[what](game, card);
      if (active(game) === "Hero") await game.advance(game.combat, "turn");
      expect([round(game), active(game)]).toEqual([1, "Ally"]);
    },
  );

  test("an attack on someone who is deleted says so, and can be turned on another", async () => {
    const { game, card } = await staged("cards", "cards.attack", attack);
    forget(game, FOE);
    await expect(answerAll(game, card)).rejects.toThrow("That character no longer exists.");
    await game.amend(retarget, card, { targets: [ALLY] });
    await answerAll(game, card);
    expect(game.now(card).state).toBe("settled");
  });

  test("an interrupted attack goes on when the interruption's card is deleted", async () => {
    const { game, card, inner } = await interrupted();
    await game.discard(inner);
    await answerAll(game, card);
    expect([game.now(card).state, active(game), game.system(game.combat).cards.covers]).toEqual([
      "settled",
      "Ally",
      [],
    ]);
  });

  test("an interruption is played out when the card that it interrupts is deleted", async () => {
    const { game, card, inner } = await interrupted();
    await game.discard(card);
    await answerAll(game, inner);
    await game.advance(game.combat, "turn", { actor: HERO, as: "ann" });
    expect([game.now(inner).state, active(game), game.system(game.combat).cards.covers]).toEqual([
      "settled",
      "Ally",
      [],
    ]);
  });
});
