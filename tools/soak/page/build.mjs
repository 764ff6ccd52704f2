import { fixedId } from "../plan.mjs";

/** @import { Loose, Member, Plan } from "../types.js" */

const SYSTEM = "pool-and-pull";
const OWNER = 3;

/** @type {Record<string, string>} */
export const PLAYERS = { player1: "practicePlayer01", player2: "practicePlayer02" };

/**
 * A copy of plain data that a window takes for its own. An object from another frame is not plain to it.
 * @type {<T>(view: Loose, data: T) => T}
 */
export const native = (view, data) => view.JSON.parse(JSON.stringify(data));

/** @type {(view: Loose, member: Member) => Promise<object[]>} */
async function tokensOf(view, { name, game, system, items, owner, copies, hidden = false }) {
  const data = {
    _id: fixedId(name),
    name,
    type: game,
    system,
    items: items.map(({ id, ...item }) => ({ _id: id, ...item })),
    ownership: owner ? { [PLAYERS[owner] ?? ""]: OWNER } : {},
  };
  const actor = await view.Actor.create(native(view, data), { keepId: true });
  const token = (await actor.getTokenDocument(native(view, { x: 0, y: 0, hidden }))).toObject();
  return Array.from({ length: copies ?? 1 }, (_, at) => ({ ...token, _id: fixedId(`${name}${at + 1}`) }));
}

/**
 * Sets a plan's world up in a GM's window: an encounter for each game, with ids that are the same in every run.
 * @type {(view: Loose, plan: Plan) => Promise<void>}
 */
export async function buildWorld(view, plan) {
  const { settings, scenes } = view.game;
  await settings.set(SYSTEM, "rulings", native(view, plan.rulings));
  for (const [key, value] of Object.entries({ ...plan.preferences, autoPlayFoes: plan.autoPlayFoes }))
    await settings.set(SYSTEM, key, value);
  const scene = scenes.active;
  for (const game of new Set(plan.cast.map((member) => member.game))) {
    const data = [];
    for (const member of plan.cast) if (member.game === game) data.push(...(await tokensOf(view, member)));
    /** @type {Loose[]} */
    const tokens = await scene.createEmbeddedDocuments("Token", native(view, data), { keepId: true });
    const fight = { _id: fixedId(game), scene: scene.id, active: game === plan.game };
    const combat = await view.Combat.create(native(view, fight), { keepId: true });
    const combatants = tokens.map(({ id, actorId }) => ({ _id: id, tokenId: id, sceneId: scene.id, actorId }));
    await combat.createEmbeddedDocuments("Combatant", native(view, combatants), { keepId: true });
  }
}
