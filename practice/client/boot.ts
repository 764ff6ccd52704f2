import type { Plain } from "../shared/objects";
import { SEATS, type Seat } from "../shared/protocol";
import { quiet } from "./activity";
import { addressWith, askedLanguage, wantsDice3d } from "./address";
import { startContentLinks } from "./apps/text-editor";
import { startCanvas } from "./canvas/start";
import { ask, connect, listen } from "./connection";
import { fakeDice3d } from "./dice/dice3d";
import { Collection } from "./documents/collection";
import { commit } from "./documents/commits";
import { Pack } from "./documents/pack";
import { loadCollections } from "./documents/world";
import { fault } from "./faults";
import { fetchJson } from "./files";
import { installGlobals } from "./globals";
import { Hooks } from "./hooks";
import { loadTranslations } from "./i18n";
import { startKeybindings } from "./keybindings";
import type { Practice } from "./main";
import { h } from "./shell/dom";
import { showTable } from "./shell/layout";
import { tell } from "./shell/notifications";
import { announce, game, mirror, type Manifest } from "./state";

function loadStyle(path: string): Promise<unknown> {
  const style = h("style", {}, `@import "${path}" layer(system);`);
  return new Promise((resolve) => {
    style.onload = style.onerror = resolve;
    document.head.append(style);
  });
}

function presence(id: string, active: boolean): void {
  if (active) mirror.activeUsers.add(id);
  else mirror.activeUsers.delete(id);
  Hooks.callAll("userConnected", game.users.get(id), active);
  announce("User");
}

async function setUpSample(): Promise<void> {
  if (!(await ask("claimSample"))) return;
  try {
    const players = game.users.players.map(({ id }) => id);
    for (const name of ["cards", "pool"]) await game.system.api?.setUpSample?.(name, { players });
    await quiet();
  } catch (error) {
    tell(`The sample fight could not be set up: ${fault(error).message}`);
  }
  await ask("sampleDone");
}

/** Only a GM may create the sample, so a player who comes first opens the GM's seat out of sight. */
async function borrowGM(): Promise<void> {
  const frame = h("iframe", { src: addressWith({ seat: "gm" }), hidden: true }) as HTMLIFrameElement;
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const { practice } = frame.contentWindow as unknown as { practice: Practice };
  await practice.ready;
  await practice.disconnect();
  frame.remove();
  await ask("ping");
}

/** English comes first, to stand in for whatever the user's language lacks. */
function languageFiles({ languages = [] }: Manifest) {
  const filesOf = (code: string) => languages.filter(({ lang }) => lang === code);
  if (askedLanguage === "en") return filesOf("en");
  if (!filesOf(askedLanguage).length) throw new Error(`system.json lists no language "${askedLanguage}".`);
  return [...filesOf("en"), ...filesOf(askedLanguage)];
}

export async function boot(seat: Seat): Promise<void> {
  const [manifest, hello] = await Promise.all([fetchJson<Manifest>("system.json"), connect()]);
  const inSystem = (path: string) => `systems/${manifest.id}/${path}`;
  document.documentElement.lang = askedLanguage;
  const loading = Promise.all([
    Promise.all(languageFiles(manifest).map(({ path }) => fetchJson<Plain>(inSystem(path)))),
    ...(manifest.styles ?? []).map((style) => loadStyle(inSystem(typeof style === "string" ? style : style.src))),
  ]);
  Object.assign(mirror, { world: hello.world, activeUsers: new Set(hello.active) });
  game.userId = SEATS[seat]._id;
  installGlobals(manifest);
  loadCollections(["Setting"]);
  const packs = Promise.all((manifest.packs ?? []).map((metadata) => Pack.load(metadata)));
  for (const path of manifest.esmodules ?? []) {
    await import(/* @vite-ignore */ new URL(inSystem(path), location.href).href);
  }

  Hooks.callAll("init");
  startKeybindings();
  loadTranslations((await loading)[0]);
  Hooks.callAll("i18nInit");
  game.packs = new Collection();
  for (const pack of await packs) game.packs.set(pack.collection, pack);
  loadCollections();
  Hooks.callAll("setup");

  startCanvas();
  if (wantsDice3d) Object.assign(game, { dice3d: fakeDice3d() });
  startContentLinks();
  await showTable();
  game.ready = true;
  listen({
    commit,
    presence,
    lost: () => tell("The connection is lost. Reload the page to come back.", "error", true),
  });
  Hooks.callAll("ready");
  if (hello.wantsSample) await (game.user.isGM ? setUpSample() : borrowGM());
  await quiet();
  announce("ready");
}
