import { Refusal } from "../../module/engine";
import { ActionProcessor } from "../../module/referee/action-processor";
import { exchangesIn } from "../../module/referee/exchange";
import { CardGame, sword } from "../cards/support.js";
import { PoolGame } from "../pool/support.js";

const numbered = (count) => Array.from({ length: count }, (_, at) => `Goon ${at + 1}`);

/** With 6 dice: 3 successes meet Defense 3. With 4 for damage: 3 meet Toughness 3. */
export const MISS = [1, 1, 1, 1, 1, 1];
export const BARE_STUN = [4, 4, 4, 1, 1, 1, 4, 4, 4, 1];

/** Pip, who is a player's, against goons who each attack once a round. */
export async function poolFight(count, { rulings, preferences } = {}) {
  const game = new PoolGame(rulings, preferences);
  const pip = game.add("Pip", { owner: "Pip" });
  const goons = numbered(count).map((name) => game.add(name, { rank: "minor", drama: 0, tactic: "plain" }));
  const fight = await game.begin([pip, ...goons]);
  const play = (dice, plan, how) => game.rolling(dice, () => game.playFoes(fight, plan, how));
  return { game, pip, goons, fight, play };
}

/** Goons who each pull one of `pulls` go first, and Pip last. Pip's defenses are `defenses`, and then −1. */
export async function cardFight(pulls, { defenses = [], hero, ...options } = {}) {
  const game = new CardGame(options);
  const pip = game.hero("Pip", defenses, { harmLimit: 99, ...hero });
  const goons = numbered(pulls.length).map((name, at) =>
    game.mook(name, [pulls[at]], { tactic: "plain", items: [sword] }),
  );
  const fight = await game.begin([...goons, pip], [...goons.map(() => 5), 0]);
  return { game, pip, goons, fight };
}

/** The lines of a group's card as they now stand. */
export const linesOf = (game, card) => exchangesIn(game.now(card));

/** Has the referee drop out after its next `count` writes, and another take over. Gives whether it came to that. */
export async function withDropOut(game, count, work) {
  const last = game.writes + count;
  let isDropped = false;
  const isReferee = () => !(isDropped ||= game.writes >= last);
  game.processor = new ActionProcessor(game, game.findAction, { ...game.role(), isReferee });
  await work().catch((error) => {
    if (!isDropped || error instanceof Refusal) throw error;
  });
  game.processor = new ActionProcessor(game, game.findAction, game.role());
  await game.processor.recover();
  return isDropped;
}
