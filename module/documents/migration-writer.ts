import { FORMAT } from "../data/format";
import type { Batch, WorldDocument } from "../data/migrations/plan";
import { planMigration, upgradedRulings, WORLD_DOCUMENTS } from "../data/migrations/plan";
import { type Plain, STEPS } from "../data/migrations/steps";
import { isCurrent, isNewer, worldFormat } from "../data/migrations/world-format";
import { upgradedToken } from "../data/token-settings";
import { text, valueAt } from "../engine";
import { localize, lookUp, notify, SYSTEM_ID, translate } from "../foundry";
import { gameOf } from "../foundry/live/world";
import { isReferee } from "../foundry/socket/claim";
import { updateTokens } from "./token";

const NAMED_FAILURES = 5;

/** Each update replaces its keys whole, so that those which a step removed are gone from the saved world too. */
export const REPLACING = { diff: false, recursive: false, render: false, migrating: true };

interface Updatable {
  updateDocuments(updates: Plain[], options: Plain): Promise<{ id: string | null }[]>;
}

// The types know nothing of our subtypes.
const updatable = (name: Batch["name"]) => CONFIG[name].documentClass as unknown as Updatable;

/** Returns the uuids of the documents that were not written. */
async function write({ name, parent, updates }: Batch): Promise<string[]> {
  const ids = updates.map(({ _id }) => String(_id));
  const options = parent ? { ...REPLACING, parent: lookUp(parent) } : { ...REPLACING };
  const written = await updatable(name)
    .updateDocuments(updates, options)
    .catch((error: unknown) => {
      console.error(error);
      return [];
    });
  const missed = ids.filter((id) => !written.some((document) => document.id === id));
  return missed.map((id) => [parent ?? [], name, id].flat().join("."));
}

/** Stops as soon as another window is the referee, since that one starts again. */
async function migrate(name: WorldDocument, documents: readonly { toObject(): object }[]): Promise<string[]> {
  const sources = documents.map((document) => ({ ...document.toObject() }));
  const { batches, failed } = planMigration(name, sources, STEPS);
  for (const batch of batches) if (isReferee()) failed.push(...(await write(batch)));
  return failed;
}

function showFailed(uuids: string[]): void {
  console.error(uuids);
  const words = localize(text("PNP.Migration.Failed", { count: uuids.length, uuids: uuids.slice(0, NAMED_FAILURES) }));
  ui.notifications?.error(foundry.utils.escapeHTML(words), { permanent: true });
}

function newSettings(token: { bar1: { attribute?: string | null } }, actor: Actor | null): object | undefined {
  const rank = valueAt(actor?._source, "system.rank");
  return actor && gameOf(actor) ? upgradedToken(token.bar1.attribute, rank, actor.hasPlayerOwner) : undefined;
}

/** Gives the tokens of format 1 the current bar, sight and side. These writes merge, and are safe to repeat. */
async function upgradeTokenSettings(scenes: Iterable<Scene>, actors: Actor[] = []): Promise<void> {
  const updates = actors.flatMap((actor) => {
    const prototypeToken = structuredClone(newSettings(actor.prototypeToken, actor));
    return prototypeToken ? { _id: actor.id, prototypeToken } : [];
  });
  if (updates.length) await updatable("Actor").updateDocuments(updates, {});
  await updateTokens(scenes, (token) => newSettings(token, token.actor));
}

export async function migrateScene(scene: Scene): Promise<void> {
  await upgradeTokenSettings([scene]);
  const failed = await migrate("Scene", [scene]);
  if (failed.length) showFailed(failed);
}

/** Returns true if it brought the world up to date. The world's format is written last, so it can stop at any point. */
export async function migrateWorld(): Promise<boolean> {
  if (!isReferee() || isCurrent() || isNewer()) return false;
  const { reached } = worldFormat();
  notify("info", translate("PNP.Migration.Begun"));
  await game.settings?.set(SYSTEM_ID, "format", { reached, begun: FORMAT });

  const { actors: Actor, items: Item, scenes: Scene, combats: Combat, journal, messages } = game;
  const collections = { Actor, Item, Scene, Combat, JournalEntry: journal, ChatMessage: messages };
  const failed: string[] = [];
  for (const name of WORLD_DOCUMENTS) failed.push(...(await migrate(name, collections[name]?.contents ?? [])));
  if (!isReferee()) return false;
  if (failed.length) {
    showFailed(failed);
    return false;
  }
  await upgradeTokenSettings(game.scenes ?? [], game.actors?.contents);
  const rulings = upgradedRulings(game.settings?.get(SYSTEM_ID, "rulings"), reached, STEPS);
  await game.settings?.set(SYSTEM_ID, "rulings", rulings);
  await game.settings?.set(SYSTEM_ID, "format", { reached: FORMAT, begun: FORMAT });
  notify("info", translate("PNP.Migration.Done"));
  return true;
}
