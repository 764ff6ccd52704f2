import { expect, test } from "vitest";
import { PlayedFight } from "../../module/sim/played-fight";
import { fightRandom } from "../../module/sim/random";
import { setUp } from "../../module/sim/set-up";

const skill = (name, rating) => ({ name, type: "skill", system: { rating } });
const weapon = (name, system) => ({ name, type: "weapon", system });
const WEAPONS = [
  weapon("Sword", { kind: "melee" }),
  weapon("Pistol", { kind: "powered", dice: 3 }),
  weapon("Grenade", { kind: "thrown", area: true }),
];

const MAP = {
  areas: [
    { id: "yard", name: "Yard" },
    { id: "mud", name: "Mud", cost: { foot: 2 }, hazards: [{ name: "Spikes", damage: 3, when: "enter" }] },
    { id: "hall", name: "Hall", visibility: 1 },
    { id: "vault", name: "Vault", hidden: true },
  ],
  links: [
    { from: "yard", to: "mud" },
    { from: "mud", to: "hall", extraCost: 1 },
    { from: "yard", to: "hall", shut: true, opens: { trait: "Might", difficulty: 1 } },
    { from: "hall", to: "vault", sight: false, test: { trait: "Finesse", difficulty: 1 } },
  ],
};

test.each(
  ["gritty", "cinematic", "epic"].flatMap((genre) =>
    [false, true].map((roundsStartAsClash) => ({ genre, roundsStartAsClash })),
  ),
)("the rules refuse no step of any temperament, and fights end: %o", async (pool) => {
  const winners = [];
  for (let index = 0; index < 4; index++) {
    const random = fightRandom(pool.genre.length + pool.roundsStartAsClash, index);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const member = (side, tactic, rank, areas) => ({
      side,
      tactic,
      area: pick(areas),
      actor: {
        name: tactic,
        system: { rank, attributes: { might: 3, finesse: 4, will: 2, cunning: 2 } },
        items: [skill("Fighting", 2), skill("Shooting", 2), pick(WEAPONS), pick(WEAPONS)],
      },
    });
    const cast = [
      member("heroes", "smart", "major", ["yard", "mud"]),
      member("heroes", pick(["smart", "plain"]), "major", ["yard", "mud"]),
      // An Epic major character can take dozens of rounds to put out.
      member("foes", "smart", pool.genre === "epic" ? "minor" : "major", ["hall", "vault"]),
      ...["brute", "skirmisher", "guard"].map((tactic) => member("foes", tactic, "minor", ["hall", "mud"])),
    ];
    const fight = new PlayedFight(await setUp({ game: "pool", map: MAP, rulings: { pool }, cast }), random);
    winners.push(fight.play("either").winner);
    expect(fight.refused).toEqual([]);
  }
  expect(winners).not.toContain(null);
});
