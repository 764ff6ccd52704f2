import { describe, expect, test } from "vitest";
import { answer, undo } from "../../module/engine";
import { ACTIONS } from "../../module/games/actions";
import { viewQuestion } from "../../module/referee/view";
import { CARD_SCENES, POOL_SCENES } from "./scenes.js";
import { everything, FOE, HERO, isGM, LURKER, OWNERS, SecretGame, USERS } from "./support.js";

/** The table in the manual. */
const INSIDERS = {
  public: () => true,
  gm: (user, sender) => isGM(user) || user === sender,
  blind: isGM,
  self: (user, sender) => user === sender,
};

const PAIRS = [
  [HERO, FOE],
  [FOE, HERO],
  [LURKER, HERO],
];

const RATING = /^(Might|Finesse|Will|Cunning|Fighting|Shooting|Athletics|Healing|Defense|Toughness)$/;
const AGAINST_A_RATING = ["pool.attack", "pool.grapple", "pool.maneuver", "pool.oppose"];

/** The ratings that a view itemises of those whom the viewer does not know, and the odds that would give one away. */
function ratingsIn(game, exchange, { lines }, knows) {
  const { kind, args } = exchange.intent;
  const atStranger = AGAINST_A_RATING.includes(kind) && !knows(args.targets[0]);
  return lines.flatMap((line) => {
    if (line.type === "odds") return atStranger ? game.localize(line.label) : [];
    if (line.type !== "dice") return [];
    const labelled = [
      ...(knows(line.who) ? [] : line.pool.parts),
      ...(atStranger && line.against ? [line.against] : []),
    ];
    return labelled.map(({ label }) => game.localize(label)).filter((label) => RATING.test(label));
  });
}

function auditPlayer(game, exchange, user, where) {
  const viewer = game.viewer(user);
  const seen = game.view(exchange, user);
  const prompts = exchange.questions.map(({ key }) => viewQuestion(exchange, key, viewer));
  const forbidden = user === "observer" ? /GMONLY/ : /GMONLY|FOEONLY/;
  expect([seen, ...prompts].map(everything).join(), where).not.toMatch(forbidden);
  expect(ratingsIn(game, exchange, seen, viewer.knows), where).toEqual([]);

  const buttons = [
    ...[seen, ...prompts].flatMap(({ questions }) => questions.filter(({ options }) => options.length)),
    ...seen.lines.filter(({ type, options }) => type === "offer" || options?.length > 1),
  ];
  expect(
    buttons.filter(({ who }) => OWNERS[who] !== user),
    where,
  ).toEqual([]);
  const { actor, targets = [] } = exchange.intent.args;
  if (![actor, ...targets].includes(LURKER)) expect(everything(seen), where).not.toContain(LURKER);
}

function audit(game, mode, where) {
  for (const exchange of game.exchanges()) {
    const { kind, args } = exchange.intent;
    const isUnseen = (args.actor ?? args.targets?.[0]) === LURKER && exchange.parties.length === 1;
    for (const user of USERS) {
      const about = `${where}: ${kind} as ${user}`;
      const { title, subtitle, actor, lines, questions, cast } = game.view(exchange, user);
      if (!isGM(user)) auditPlayer(game, exchange, user, about);
      if (exchange.step) {
        if (isGM(user) || isUnseen) expect(Boolean(title), about).toBe(isGM(user));
        continue;
      }
      const isInside = INSIDERS[mode](user, exchange.sender) && (isGM(user) || !isUnseen);
      if (isInside) expect(title, about).not.toBeNull();
      else
        expect([title, subtitle, actor, lines, questions, cast.size], about).toEqual([
          null,
          undefined,
          undefined,
          [],
          [],
          0,
        ]);
    }
  }
}

/** Plays a scene to its end and undoes it, and looks at every card as every user after each step. */
async function play(played, kind, scene, [actor, target], mode, seed) {
  const game = new SecretGame(played, { seed });
  await game.begin(actor);
  if (played === "pool") await game.drawMap();
  for (const exchange of game.exchanges()) await game.discard(exchange);

  const where = `${actor} at ${target}, ${mode}`;
  const args = await scene({ game, actor, target, options: { mode } });
  audit(game, mode, where);
  const card = await game.do(kind, args, { mode, ...(ACTIONS.get(kind).by === "gm" ? { as: "gm" } : {}) });
  audit(game, mode, where);
  for (let open; (open = game.exchanges().findLast(({ questions }) => questions.length));) {
    const [{ key, who, options }] = open.questions;
    await game.amend(answer, open, { key, value: options[0].value }, { as: OWNERS[who] ?? "gm2" });
    audit(game, mode, where);
  }
  await game.amend(undo, card, { also: game.exchanges().map(({ intent }) => intent.id) }, { force: true });
  audit(game, mode, where);
}

describe.each([
  ["pool", POOL_SCENES],
  ["cards", CARD_SCENES],
])("K10: in every mode, each kind of viewer sees only their share of", (played, scenes) => {
  test.each(Object.entries(scenes))(`%s (${played})`, async (kind, scene) => {
    let seed = 0;
    // Who faces whom makes no difference to an edit of the map.
    for (const pair of kind.startsWith("map.") ? PAIRS.slice(0, 1) : PAIRS) {
      for (const mode of Object.keys(INSIDERS)) await play(played, kind, scene, pair, mode, ++seed);
    }
  });
});
