import { FORMAT } from "../data/format";
import { SYSTEM_HOLDERS, upgradeSystem } from "../data/migrations/upgrade";
import { detectNewWorld, hasStoredFormat, isCurrent, isNewer, worldFormat } from "../data/migrations/world-format";
import type { Model } from "../data/model";
import { MODELS } from "../data/models";
import { valueAt } from "../engine";
import { documentHooks, listen, Queue, SYSTEM_ID, translate, writable } from "../foundry";
import { isReferee } from "../foundry/socket/claim";

const TOKEN_FORMAT = `flags.${SYSTEM_ID}.format`;

const queue = new Queue();
const writer = () => import("./migration-writer");

/** Called in `init`. Whatever Foundry then loads, from the world, a compendium or a file, is upgraded as it is read. */
export function registerMigrations(): void {
  game.settings?.register(SYSTEM_ID, "format", { scope: "world", config: false, type: Object, default: {} });
  for (const holder of SYSTEM_HOLDERS) {
    const models: Record<string, Pick<typeof Model, "upgrade">> = MODELS[holder];
    for (const [type, model] of Object.entries(models)) model.upgrade = (system) => upgradeSystem(system, holder, type);
  }
}

/** A token with no flag is taken to be of format 1, so a new one needs the flag. */
function stampToken(token: TokenDocument): void {
  if (!valueAt(token._source, TOKEN_FORMAT)) writable(token).updateSource({ [TOKEN_FORMAT]: FORMAT });
}

/** A scene from an older compendium or file brings older tokens. */
function upgradeTokens(scene: Scene | null): void {
  const isOld = (token: TokenDocument) => Number(valueAt(token._source, TOKEN_FORMAT) ?? 1) < FORMAT;
  if (!isReferee() || !isCurrent() || !scene || scene.pack || !scene.tokens.some(isOld)) return;
  void queue.add(async () => (await writer()).migrateScene(scene));
}

/**
 * Called when the game is ready. If the world is from a newer release, it tells the user and returns false. Otherwise,
 * whichever window is the referee brings the world up to date, and then calls `migrated`.
 */
export function openWorld(migrated: () => void): boolean {
  detectNewWorld();
  if (isNewer()) {
    ui.notifications?.error(translate("PNP.Migration.NewerWorld"), { permanent: true });
    return false;
  }
  listen(documentHooks("Setting"), ({ key }: { key: string }) => {
    if (key !== `${SYSTEM_ID}.referee` || !isReferee()) return;
    if (isCurrent() && !hasStoredFormat()) void game.settings?.set(SYSTEM_ID, "format", worldFormat());
    if (isCurrent()) return game.scenes?.forEach(upgradeTokens);
    void queue.add(async () => (await (await writer()).migrateWorld()) && migrated());
  });
  listen(["preCreateToken"], stampToken);
  listen(["createScene", "updateScene"], upgradeTokens);
  listen(["createToken"], ({ parent }: TokenDocument) => upgradeTokens(parent));
  return true;
}
