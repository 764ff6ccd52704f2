// The effects that are ready to use: the world's own items, and those of our compendium.
import { pick } from "es-toolkit";
import { type Game, Refusal, valueAt } from "../../engine";
import { isA, SYSTEM_ID } from "../../foundry";
import { itemStateOf } from "../../foundry/live/world";
import { nameKey } from "../../games";
import { GAME_IDS } from "../../games/common/character";
import type { EffectData } from "../../games/common/effect-fields";
import { effectTexts } from "../../games/common/effect-text";

/** What an item of type `effect` gives. It is undefined for anything else. */
export function effectDataOf(item: unknown): EffectData | undefined {
  const [state] = isA("Item", item) ? itemStateOf(item) : [];
  if (state?.type !== "effect") return undefined;
  return {
    name: state.name,
    img: state.img,
    ...pick(state.system, ["modifiers", "damage", "harm", "until", "rounds"]),
  };
}

/** The item that has been dropped, if it is an effect. */
export async function droppedEffect(data: unknown): Promise<Item | undefined> {
  const uuid = valueAt(data, "uuid");
  const item: unknown =
    valueAt(data, "type") === "Item" && typeof uuid === "string" && (await foundry.utils.fromUuid(uuid));
  return isA("Item", item) && effectDataOf(item) ? item : undefined;
}

/** An effect that does nothing in either game is a reminder, and serves in both. */
function servesIn(gameId: Game, effect: EffectData): boolean {
  const games = GAME_IDS.filter((each) => effectTexts(each, effect).length);
  return !games.length || games.includes(gameId);
}

async function packedEffects(): Promise<unknown[]> {
  const pack = game.packs?.get(`${SYSTEM_ID}.effects`);
  return pack?.visible ? pack.getDocuments() : [];
}

/** By name. One of the world's replaces ours of the same name. */
export async function readyEffects(games: readonly Game[]): Promise<EffectData[]> {
  const packed = await packedEffects();
  const own = (game.items?.filter(({ visible, limited }) => visible && !limited) ?? []).flatMap(
    (each) => effectDataOf(each) ?? [],
  );
  const ours = packed
    .flatMap((each) => effectDataOf(each) ?? [])
    .filter(({ name }) => own.every((each) => each.name !== name));
  return [...own, ...ours]
    .filter((effect) => games.some((each) => servesIn(each, effect)))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** What Babele has renamed one of our effects to. A macro may know it by its English name. */
async function translatedName(english: string): Promise<string | undefined> {
  const isIt = (item: unknown) => nameKey(String(valueAt(item, "flags.babele.originalName"))) === nameKey(english);
  return effectDataOf((await packedEffects()).find(isIt))?.name;
}

export async function readyEffectNamed(name: string): Promise<EffectData> {
  const ready = await readyEffects(GAME_IDS);
  const named = (wanted: string) => ready.find((each) => nameKey(each.name) === nameKey(wanted));
  const found = named(name) ?? named((await translatedName(name)) ?? name);
  if (!found) throw new Refusal("PNP.Effect.NotReady", { name, names: ready.map((each) => each.name) });
  return found;
}
