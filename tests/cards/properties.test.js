import fc from "fast-check";
import { expect, it } from "vitest";
import { undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { repullInitiative } from "../../module/games/cards/actions/initiative";
import { delay, stepIn } from "../../module/games/cards/actions/order";
import { pull } from "../../module/games/cards/actions/tests";
import { seeded } from "../../tools/soak/random.mjs";
import { CardGame, cardsOf } from "./support";

const steps = (kinds, maxLength) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(30)), { minLength: 10, maxLength });

/** Gives undefined for a refusal, which must change nothing. */
async function unlessRefused(game, act) {
  const { writes } = game;
  try {
    return await act();
  } catch (error) {
    if (error.name !== "Refusal") throw error;
    expect(game.writes).toBe(writes);
    return undefined;
  }
}

it("K14: no sequence of pulls, repulls, edits, reshuffles and undos loses or doubles a card", async () => {
  const kinds = ["pull", "pull", "pull", "repull", "repull", "add", "remove", "reshuffle", "undo"];
  const property = fc.asyncProperty(steps(kinds, 40), fc.nat(), async (sequence, seed) => {
    const game = new CardGame();
    game.randomly = seeded(seed);
    const ann = game.hero("Ann", [], { drama: 99, deck: { cards: cardsOf([1, 2, 3, -1]) } });
    const ids = () => game.system(ann).deck.cards.map(({ id }) => id);
    // The model is a pile of spent cards, as on a real table.
    let spent = [];
    const history = [];
    let added = 0;
    const take = ({ card }, inPlay) => {
      if (ids().every((id) => spent.includes(id))) spent = inPlay;
      expect(ids().filter((id) => !spent.includes(id))).toContain(card.id);
      spent = [...spent, card.id];
    };

    for (const [kind, n] of sequence) {
      const { cards } = game.system(ann).deck;
      const last = history.at(-1);
      if (kind === "pull") {
        const card = await game.does(ann, pull, { column: "combat" });
        history.push({ card, before: spent });
        take(game.pulls(card)[0], []);
      } else if (kind === "repull" && last && (await unlessRefused(game, () => game.repull(last.card, "pull")))) {
        const [again] = game.pulls(last.card);
        take(again, [again.replaced.id]);
      } else if (kind === "reshuffle") {
        history.push({ card: await game.submit(endScene, {}), before: spent });
        spent = [];
      } else if (kind === "undo" && last) {
        await game.amend(undo, history.pop().card);
        spent = last.before;
      } else if (kind === "add") {
        game.edit(ann, { system: { deck: { cards: [...cards, { ...cards[0], id: `new${added++}` }] } } });
      } else if (kind === "remove" && cards.length > 1) {
        game.edit(ann, { system: { deck: { cards: cards.filter((_, at) => at !== n % cards.length) } } });
      }
      const inDeck = (list) => list.filter((id) => ids().includes(id)).sort();
      expect(inDeck(game.system(ann).deck.out)).toEqual(inDeck(spent));
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 60 });
});

it("K1: no sequence of delays, repulls, joins and removals loses or doubles a turn", async () => {
  const kinds = ["end", "end", "end", "delay", "delayTo", "stepIn", "repull", "join", "remove"];
  const orders = fc.constantFrom("informal", "count", "pull");
  const property = fc.asyncProperty(steps(kinds, 40), orders, fc.nat(), async (sequence, order, seed) => {
    const game = new CardGame({ rulings: { cards: { order } } });
    game.randomly = seeded(seed);
    const make = (n) => game[n % 2 ? "foe" : "hero"](`N${n}`, [3, 2, 1, -2, 4, -4], { drama: 9 });
    let cast = [0, 1, 2].map(make);
    let made = cast.length;
    await game.begin(cast);
    let acted = [];

    const play = async ([kind, n]) => {
      const { round } = game;
      const active = game.active && `Actor.${game.active}`;
      const someone = cast[n % cast.length];
      const attempt = (actor, what, args) => unlessRefused(game, () => game.does(actor, what, args));
      if (kind === "end" && active) {
        expect(acted).not.toContain(active);
        acted.push(active);
        await game.endTurn();
      } else if (kind === "end") {
        const held = cast.find((each) => game.turns.held.includes(game.get(each).name));
        await (held ? game.does(held, stepIn) : game.endTurn());
      } else if (kind === "delay" && active) await attempt(active, delay);
      else if (kind === "delayTo" && active) await attempt(active, delay, { to: (n % 8) - 5 });
      else if (kind === "stepIn") await attempt(someone, stepIn);
      else if (kind === "repull") await attempt(someone, repullInitiative);
      else if (kind === "join") {
        cast = [...cast, make(made++)];
        game.join(game.current, cast.at(-1));
      } else if (kind === "remove" && cast.length > 1) {
        game.entities.delete(game.fighter(someone).uuid);
        cast = cast.filter((each) => each !== someone);
      }
      if (game.round === round) return;
      expect([game.round, acted.filter((each) => cast.includes(each)).sort()]).toEqual([round + 1, [...cast].sort()]);
      acted = [];
    };
    for (const step of sequence) await play(step);
    const { round } = game;
    for (let left = 2 * cast.length + 1; left && game.round === round; left--) await play(["end", 0]);
    expect(game.round).toBe(round + 1);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});
