import { createHash } from "node:crypto";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/**
 * A Foundry id that depends only on its path of keys, such as `("heroes", "ada", "items", "rapier")`.
 * Worlds link to these ids, so this function must never change.
 * @param {string[]} keys
 */
export function stableId(...keys) {
  const digest = createHash("sha256").update(keys.join("/")).digest();
  return [...digest.subarray(0, 16)].map((byte) => LETTERS[byte % LETTERS.length]).join("");
}
