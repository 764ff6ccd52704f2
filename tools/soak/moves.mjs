import { typedMoves, weighOptions } from "./arguments.mjs";
import { ACTION_KINDS, optionsIn, stampIn } from "./options.mjs";
import { docsOf, GM_ONLY, inForce, insist, linesOf, pullsOf } from "./state.mjs";

/** @import { Scene } from "./arguments.mjs" */
/** @import { Random } from "./random.mjs" */
/** @import { Game, Loose, Move, Plan, State } from "./types.js" */

/**
 * A move, and the character whose owner would make it. Without one, it is a GM's.
 * @typedef {Move & { who?: string | null }} Choice
 */

export const AMENDMENTS = ["answer", "repull", "overrule", "retarget", "apply", "release", "undo", "stop"].map(
  (name) => `card.${name}`,
);

/** How far back in chat the players look. */
const RECENT = 6;

/** @type {(state: State, game: Game, random: Random) => Scene} */
export function sceneOf(state, game, random) {
  const fight = docsOf(state, "fight").find((each) => each.game === game);
  const fighters = docsOf(state, "fighter").filter((each) => each.fight === fight?.uuid);
  const everyone = docsOf(state, "character").map(({ uuid }) => uuid);
  const round = fight?.round ?? 0;
  const turns = fight?.system.cards.turns;
  const active = round && turns.round === round ? turns.active : "";
  const isFree = (/** @type {Loose} */ { system: { pool } }) => pool.round !== round || pool.used < pool.declared;
  const due = fighters.filter((each) => (game === "cards" ? each.id === active : isFree(each)));
  const fighter = (random.odds(0.85) && random.any(due)) || random.any(fighters);
  const actor = (random.odds(0.96) && fighter?.actor) || (random.any(everyone) ?? "");
  const others = fighters.flatMap((each) => (each.actor && each.actor !== actor ? each.actor : []));
  return {
    random,
    game,
    actor,
    round,
    fighters,
    fight: fight?.uuid ?? "Combat.gone",
    other: () => random.any(random.odds(0.96) ? others : everyone) ?? "Actor.gone",
    map: fight?.system.map ?? { areas: [], links: [] },
  };
}

/**
 * One of the actor's or the fight's options. Now and then it is another's option, or is sent as another kind.
 * @type {(scene: Scene, optionsOf: ReturnType<typeof optionsIn>) => Choice}
 */
function actionIn(scene, optionsOf) {
  const { random, actor, fight } = scene;
  const options = [random.odds(0.85) ? actor : scene.other(), fight].flatMap((subject) => optionsOf(subject, true));
  const move = random.weighted([...weighOptions(options, scene), ...typedMoves(scene)]);
  const kind = (random.odds(0.08) && random.any(ACTION_KINDS)) || move.kind;
  const args = move.args.actor && random.odds(0.7) ? { ...move.args, actor } : move.args;
  return { kind, args, who: GM_ONLY.test(kind) ? null : kind === "pool.clash" ? actor : args.actor };
}

/**
 * Plays the foes, now and then with an order for some of them, or only those.
 * @type {(scene: Scene, state: State, plan: Plan) => Choice}
 */
function playFoes({ random, fight, fighters, other, map }, state, plan) {
  const actors = fighters.flatMap(({ actor }) => (actor && random.odds(0.5) ? actor : []));
  const action = random.of("tactic", "attack", "attack", "move", "pass", "skip", "fled");
  const order = { actors, action, target: random.maybe(0.5, other()), area: random.any(map.areas)?.id };
  const args = { fight, from: stampIn(state, plan, fight), orders: random.odds(0.4) ? [order] : [] };
  return { kind: "fight.play", args: { ...args, actors: random.maybe(0.25, actors) }, who: null };
}

/** @type {(exchange: Loose) => Loose[]} */
function figuresOf(exchange) {
  return [
    ...linesOf(exchange, "dice").flatMap(({ pool, successes, against }) => [pool, successes, against ?? pool]),
    ...linesOf(exchange, "figure").map(({ figure }) => figure),
    ...pullsOf(exchange).flatMap(({ bumps, result }) => [bumps, result]),
  ];
}

/**
 * All that could be done to one card, each with its weight.
 * @type {(exchange: Loose, state: State, scene: Scene) => [number, Choice][]}
 */
function amendmentsTo(exchange, state, { random, other }) {
  /** @type {(weight: number, name: string, args: object, who?: string) => [number, Choice]} */
  const amend = (weight, name, args, who) => [
    weight,
    { kind: `card.${name}`, args: { exchange: exchange.intent.id, ...args }, who },
  ];
  /** @type {(weight: number, more?: object) => (asked: Loose) => [number, Choice]} */
  const answer = (weight, more) => (asked) =>
    amend(weight, "answer", { key: asked.key, value: random.any(asked.options)?.value, ...more }, asked.who);
  const check = exchange.intent.kind === "party.check" ? exchange.intent.id : undefined;
  const figure = random.any(figuresOf(exchange));
  const later = inForce(state).filter((card) => card.exchange.entries.at(-1).at > exchange.entries[0].at);
  const also = random.odds(0.75) ? later.map((card) => card.exchange.intent.id) : [];
  return [
    ...exchange.questions.map(answer(60)),
    ...linesOf(exchange, "choice").map(answer(1, { also })),
    ...pullsOf(exchange).map(({ key, who }) => amend(1.5, "repull", { key }, who)),
    ...linesOf(exchange, "offer").map(({ kind, args, who }) => [check ? 8 : 4, { kind, args, who, check }]),
    ...(figure ? [amend(1.5, "overrule", { key: figure.key, value: random.of(null, -1, 0, 1, 2, 3, 6), also })] : []),
    amend(exchange.intent.args.targets ? 1 : 0.05, "retarget", {
      targets: Array.from({ length: random.of(0, 1, 1, 1, 1, 1, 1, 2) }, other),
      also,
    }),
    amend(exchange.state === "proposed" ? 25 : 0.05, "apply", {}),
    amend(exchange.state === "held" ? 0.3 : 0.03, "release", { key: "landing", value: null }),
    amend(0.8, "undo", { also }),
  ];
}

/** @type {Loose[]} */
const NONSENSE = [null, -1, 1.5, 1e9, "", "NaN", "Actor.nobody", "constructor", [], [7], {}, true];

/** @type {(choice: Choice, random: Random) => Choice} */
function spoil(choice, random) {
  if (random.odds(0.1)) return { ...choice, kind: "nonsense" };
  const key = random.any(Object.keys(choice.args)) ?? "actor";
  return { ...choice, args: { ...choice.args, [key]: random.any(NONSENSE) } };
}

/**
 * Mostly what could be played now, and sometimes what is stale, out of turn, in the wrong game or malformed.
 * @type {(state: State, plan: Plan, random: Random) => Choice}
 */
export function chooseMove(state, plan, random) {
  const game = random.odds(0.92) ? plan.game : plan.game === "pool" ? "cards" : "pool";
  const scene = sceneOf(state, game, random);
  const open = state.cards.filter(({ exchange }) => exchange.state === "waiting").slice(-2);
  const cards = new Set([...state.cards.slice(-RECENT), ...open, random.any(state.cards) ?? []].flat());
  const amendments = [...cards].flatMap(({ exchange }) => {
    const scale = exchange.state === "undone" ? 0.03 : 1;
    return amendmentsTo(exchange, state, scene).map(
      /** @returns {[number, Choice]} */ ([weight, choice]) => [weight * scale, choice],
    );
  });
  /** @type {[number, Choice][]} */
  const toGroups = state.groups.slice(-1).flatMap(({ exchange: { intent, group } }) => [
    [1, { kind: "card.undo", args: { exchange: intent.id, all: random.odds(0.8) } }],
    [group.playing ? 4 : 0.1, { kind: "card.stop", args: { exchange: intent.id } }],
  ]);
  /** @type {[number, Choice][]} */
  const actions = [
    [60, actionIn(scene, optionsIn(state, plan))],
    [scene.round ? 9 : 0.5, playFoes(scene, state, plan)],
  ];
  const choice = random.weighted([...actions, ...amendments, ...toGroups]);
  return random.odds(0.05) ? spoil(choice, random) : choice;
}

/**
 * Mostly the user whose move it is, and sometimes any other.
 * @type {(choice: Choice, state: State, random: Random) => "gm" | "player1" | "player2"}
 */
export function chooseUser({ who }, state, random) {
  if (random.odds(0.12)) return random.of("gm", "player1", "player2");
  const owner = state.docs[who ?? ""]?.owner;
  return (owner === "player1" || owner === "player2") && random.odds(0.85) ? owner : "gm";
}

/** @type {(random: Random) => { mode?: string, force?: boolean }} */
export function chooseManner(random) {
  return { mode: random.maybe(0.15, random.of("gm", "blind", "self")), force: random.maybe(0.2, true) };
}

/**
 * The undo of the newest card in force, which may take along the cards that depend on it.
 * @type {(state: State) => Move | undefined}
 */
export function undoNewest(state) {
  const ids = inForce(state).map(({ exchange }) => exchange.intent.id);
  return ids.length ? { kind: "card.undo", args: { exchange: ids.at(-1), also: ids } } : undefined;
}

/**
 * An undo need not leave fewer cards in force: without a round's initiative card, the next action makes a new one.
 * @type {(state: State, undo: Move, refusal: () => unknown) => void}
 */
export function checkUndone(state, { args }, refusal) {
  const isUndone = inForce(state).every(({ exchange }) => exchange.intent.id !== args.exchange);
  insist(isUndone, "undo restores", () => `${args.exchange} cannot be undone: ${refusal()}`);
}
