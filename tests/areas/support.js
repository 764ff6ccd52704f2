import { block } from "../../module/games/pool/areas/actions/block";
import { changeArea, changeLink, place, typeMap } from "../../module/games/pool/areas/actions/edit-map";
import { move } from "../../module/games/pool/areas/actions/move";
import { overcomeObstacle } from "../../module/games/pool/areas/actions/overcome-obstacle";
import { distance } from "../../module/games/pool/areas/distance";
import { locationOf } from "../../module/games/pool/areas/location";
import { linkBetween } from "../../module/games/pool/areas/rules/map";
import { MemoryGame } from "../support/memory-game";

/** Faces that give this many successes on that many dice. */
export const faces = (successes, dice) => Array.from({ length: dice }, (_, index) => (index < successes ? 4 : 1));

/**
 * A fight in its first round, on a typed map. Ada and Bo are players'; Goon and Boss are foes. Everyone has 2 in each
 * attribute, Athletics 2 and Fighting 1: four dice to move, and three to fight. Everyone also has a pistol.
 */
export async function fightOnMap(typed, places = {}, options = {}) {
  const game = new MemoryGame(options);
  const items = [
    { type: "skill", name: "Athletics", rating: 2 },
    { type: "skill", name: "Fighting", rating: 1 },
    { type: "weapon", name: "Pistol", kind: "powered" },
  ];
  const owners = { Ada: "ann", Bo: "ben", Goon: undefined, Boss: undefined };
  const cast = Object.entries(owners).map(([name, owner]) => game.character("pool", name, {}, { items, owner }));
  const fight = game.fight(cast);
  const uuid = (name) => `Actor.${name}`;
  const map = () => game.system(fight).map;
  const id = (name) => map().areas.find((area) => area.name === name).id;
  const link = (one, other) => linkBetween(map(), id(one), id(other));
  const asOwner = (name, more) => ({ as: owners[name] ?? "gm", ...more });
  const location = (name) => locationOf(map(), game.fighter(uuid(name)));

  const table = {
    game,
    fight,
    map,
    id,
    link,
    uuid,
    location,
    where: (name) => location(name).area?.name,
    gm: (what, args, more) => game.submit(what, { fight, ...args }, more),
    put: (name, area) => table.gm(place, { actors: [uuid(name)], area: area && id(area) }),
    setArea: (name, changes) => table.gm(changeArea, { area: id(name), changes }),
    setLink: (one, other, changes) => table.gm(changeLink, { link: link(one, other).id, changes }),
    block: (name, one, other) => game.submit(block, { actor: uuid(name), link: link(one, other).id }, asOwner(name)),
    move(name, to, dice, args = {}, more = {}) {
      game.faces = [...dice];
      return game.submit(move, { actor: uuid(name), to: id(to), ...args }, asOwner(name, more));
    },
    overcome(name, one, other, dice, args = {}) {
      game.faces = [...dice];
      return game.submit(overcomeObstacle, { actor: uuid(name), link: link(one, other).id, ...args }, asOwner(name));
    },
    distance(from, to) {
      const world = game.reader();
      const found = distance(world, world.character(uuid(from), "pool"), world.character(uuid(to), "pool"));
      return { ...found, why: found.why && game.localize(found.why) };
    },
    /** Puts the character's token in these Regions. */
    token(name, regions) {
      const fighter = game.fighter(uuid(name));
      game.entities.set(fighter.uuid, { ...fighter, regions });
    },
    hide(name) {
      game.edit(uuid(name), { hidden: true });
      game.edit(game.fighter(uuid(name)).uuid, { hidden: true });
    },
    /** Everything that a user can read of a card, as one text. */
    seenBy: (user, exchange) => JSON.stringify(game.view(exchange, user)),
  };
  await table.gm(typeMap, { typed });
  for (const [name, area] of Object.entries(places)) await table.put(name, area);
  await game.advance(fight);
  return table;
}
