import { chooseManner, chooseMove, chooseUser, sceneOf } from "./moves.mjs";
import { docsOf, idOf, inForce, isGM, SEATS } from "./state.mjs";

/** @import { Random } from "./random.mjs" */
/** @import { Act, Loose, Mischief, Plan, Seat, State, Step } from "./types.js" */

/**
 * @typedef {object} Table
 * @property {Plan} plan
 * @property {Random} random
 * @property {number} n
 * @property {State} state
 * @property {Seat[]} seats The windows that are open.
 * @property {Seat} [referee]
 * @property {Act[]} counted Intents that were sent before, and have counted.
 */

/** @type {(table: Table, user: string, avoid?: Seat) => Seat} */
function windowOf({ seats, random }, user, avoid) {
  const own = seats.filter((seat) => (user === "gm" ? isGM(seat) : seat === user));
  return random.any(own.filter((seat) => seat !== avoid)) ?? own[0] ?? "player2";
}

/** @type {(table: Table, index: number) => Act} */
function send(table, index) {
  const { state, plan, random, n } = table;
  const choice = chooseMove(state, plan, random);
  // A window does not hear its own messages, so the referee's own would only make another window take over.
  const seat = windowOf(table, chooseUser(choice, state, random), table.referee);
  const { kind, args, check } = choice;
  const intent = { id: idOf(seat, n, index), kind, args, ...(check && { check }), ...chooseManner(random) };
  return { seat, send: { type: "intent", intent } };
}

/** @type {(table: Table) => Act} */
function macro(table) {
  const { state, plan, random } = table;
  const { actor, other } = sceneOf(state, plan.game, random);
  const manner = chooseManner(random);
  const test = plan.game === "pool" ? { attribute: "will" } : { column: "social" };
  const card = random.any(inForce(state).slice(-3))?.exchange.intent.id;
  /** @type {[string, Loose[], string?]} */
  const [api, args, who] = random.weighted([
    [8, [plan.game === "pool" ? "roll" : "pull", [actor, { ...test, ...manner }], actor]],
    [12, ["attack", [actor, { weapon: "Sword", targets: [other()], prompt: random.odds(0.2), ...manner }], actor]],
    [1, [random.of("roll", "pull"), [actor, random.of({ bonus: 1.5 }, { column: "none" }, {})], actor]],
    [4, ["playFoes", [null, { prompt: random.odds(0.3), mode: manner.mode }]]],
    [3, ["undo", [card ?? "gone", { prompt: random.odds(0.5) }]]],
    [1, [random.of("refillDrama", "endScene"), []]],
  ]);
  return { seat: windowOf(table, chooseUser({ kind: api, args, who }, state, random)), api, args };
}

/** @type {(table: Table) => Act & { click: number }} */
function click(table) {
  const { state, plan, random } = table;
  const open = state.cards.filter(({ exchange }) => ["waiting", "proposed"].includes(exchange.state));
  const cards = random.of(open.slice(-2), open.slice(-2), state.cards.slice(-2), state.cards);
  const exchange = random.odds(0.7) ? random.any(cards)?.exchange : undefined;
  const request = random.any(state.requests);
  const who = exchange ? (exchange.questions[0]?.who ?? random.any(exchange.parties)) : undefined;
  const user = who ? chooseUser({ kind: "", args: {}, who }, state, random) : random.of("gm", "gm", "player1");
  return {
    seat: windowOf(table, request ? "gm" : user),
    on: request ?? exchange?.intent.id ?? "tracker",
    click: random.between(0, 999),
    again: random.maybe(0.25, 0),
    tidy: plan.tidy,
  };
}

/** @type {(table: Table) => Act} */
function remove(table) {
  const { state, random } = table;
  const card = random.any(state.cards.slice(-3))?.exchange.intent.id ?? "gone";
  const doc = random.any(Object.values(state.docs).filter(({ kind }) => kind !== "fight" || random.odds(0.2)));
  const uuid = random.odds(0.25) && doc?.uuid.replace(/(?<=\.Token\.\w+)\.Actor\.\w+$/, "");
  return { seat: windowOf(table, "gm"), remove: uuid || card };
}

/** @type {(table: Table) => Act} */
function edit(table) {
  const { state, random } = table;
  const { uuid = "Actor.gone", game } = random.any(docsOf(state, "character")) ?? {};
  const status = random.maybe(0.6, random.of("out", game === "pool" ? "stunned" : "pinned"));
  const hurt = game === "pool" ? "system.wounds.value" : "system.harm.physical.value";
  const data = { [random.of(hurt, "system.drama")]: random.between(0, 1) };
  return { seat: windowOf(table, "gm"), edit: uuid, ...(status ? { status } : { data }) };
}

/** @type {Loose[]} */
const JUNK = [null, 7, "intent", { type: "intent" }, { type: "intent", intent: { id: 1 } }, { type: "ack" }, []];

/** @type {(table: Table, index: number) => Act} */
function move(table, index) {
  const { random, seats, counted } = table;
  // A message on the socket is sent once, and only a GM's window can hear it.
  const heard = seats.some(isGM) ? 1 : 0.05;
  /** @type {() => Act} */
  const make = random.weighted([
    [55 * heard, () => send(table, index)],
    [18, () => macro(table)],
    [25, () => click(table)],
    [1.5, () => random.any(counted) ?? send(table, index)],
    [0.5, () => ({ seat: windowOf(table, "player1"), send: random.any(JUNK) })],
  ]);
  return make();
}

/** @type {(table: Table) => Act[]} */
function actsOf(table) {
  const { random, plan, seats } = table;
  const after = () => random.of(0, 0, 30, 400, 2200, 3500);
  const away = SEATS.filter((seat) => !seats.includes(seat) && seat !== "gmB");
  const gms = seats.filter(isGM);
  const byHand = plan.tidy || !gms.length ? 0 : 1;
  /** @type {(window: "open" | "close" | "reload", seat?: Seat) => Act[]} */
  const amid = (window, seat = "gm") => [move(table, 0), { seat, window, after: after() }];
  const referee = () => (random.odds(0.7) ? table.referee : random.any(gms));
  /** @type {() => Act[]} */
  const make = random.weighted([
    [70, () => [move(table, 0)]],
    [14, () => [0, 1, 2].slice(random.between(0, 1)).map((index) => ({ ...move(table, index), after: after() }))],
    [gms.length > 1 ? 3 : 0, () => [click(table)].flatMap((act) => gms.map((seat) => ({ ...act, seat })))],
    [1.2, () => amid("reload", random.odds(0.6) ? referee() : random.any(seats))],
    [0.8, () => amid("close", referee())],
    [away.length ? (gms.length === 1 ? 25 : 15) : 0, () => amid("open", random.any(away))],
    [0.8, () => amid("open", "gmB")],
    [seats.includes("gmB") ? 4 : 0, () => amid("close", random.of("gm", "gmB"))],
    [0.4, () => gms.map((seat) => ({ seat, window: "close" }))],
    [2 * byHand, () => [remove(table)]],
    [byHand, () => [move(table, 0), { ...remove(table), after: random.of(0, 30, 60) }]],
    [2 * byHand, () => [edit(table)]],
  ]);
  const acts = make();
  return acts.length ? acts : [move(table, 0)];
}

/** @type {(table: Table) => Step["mischief"]} */
function mischiefOf({ random, seats, referee }) {
  /** @type {Step["mischief"]} */
  const mischief = {};
  for (let left = random.of(0, 0, 0, 0, 1, 1, 1, 2); left > 0; left--) {
    const seat = (random.odds(0.6) ? referee : random.any(seats)) ?? "gm";
    const slow = random.of(20, 20, 300, 900, 1500, 2600, 4000);
    /** @type {Mischief} */
    const kind = random.weighted([
      [6, { duplicateMessages: true }],
      [4, { delayMessages: slow }],
      [4, { delayWrites: slow }],
      [5, { lag: slow }],
      // Player 2's window is the one that the world is read from.
      [seat === "player2" ? 0 : 2, { dropAfterWrites: random.between(1, 5) }],
    ]);
    mischief[seat] = { ...mischief[seat], ...kind };
  }
  return Object.keys(mischief).length ? mischief : undefined;
}

/** @type {(table: Table) => Step} */
export function chooseStep(table) {
  return JSON.parse(JSON.stringify({ n: table.n, acts: actsOf(table), mischief: mischiefOf(table) }));
}

/**
 * The step with one act or one window's mischief left out, in every way.
 * @type {(step: Step) => Step[]}
 */
export function simpler({ n, acts, mischief = {} }) {
  const troubled = Object.entries(mischief);
  return [
    ...troubled.map((_, at) => ({ n, acts, mischief: Object.fromEntries(troubled.toSpliced(at, 1)) })),
    ...(acts.length > 1 ? acts.map((_, at) => ({ n, acts: acts.toSpliced(at, 1), mischief })) : []),
  ];
}
