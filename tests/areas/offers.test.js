import { expect, test } from "vitest";
import { faces, fightOnMap } from "./support";

/** Ada's move has stopped in the Hall, at a shut door. */
async function atTheDoor() {
  const table = await fightOnMap("Yard - Hall - Vault", { Ada: "Yard" });
  await table.setLink("Hall", "Vault", { shut: true, opens: { trait: "Might", difficulty: 1 } });
  const card = await table.move("Ada", "Vault", faces(2, 4));
  return { table, standing: () => table.game.standingOffers(card).length };
}

test("K24: a move's offer to open a door goes when the door is open", async () => {
  const { table, standing } = await atTheDoor();
  expect(standing()).toBe(1);
  await table.setLink("Hall", "Vault", { shut: false });
  expect(standing()).toBe(0);
});

test("K24: it goes when the mover leaves, and does not come back with them", async () => {
  const { table, standing } = await atTheDoor();
  await table.put("Ada", "Yard");
  await table.put("Ada", "Hall");
  expect(standing()).toBe(0);
});
