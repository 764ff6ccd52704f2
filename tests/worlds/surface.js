import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as amendments from "../../module/engine/amendments";
import { ACTIONS } from "../../module/games/actions";

const root = join(import.meta.dirname, "../..");

/** Runs in Node and in a page. Each member of an object or of a namespace in it, with its kind. */
function members(object, prefix = "") {
  return Object.entries(object).flatMap(([key, value]) =>
    ["rules", "pool", "areas", "cards"].includes(key)
      ? members(value, `${prefix}${key}.`)
      : `${prefix}${key}: ${typeof value}`,
  );
}

function namesInSource(pattern) {
  const files = readdirSync(join(root, "module"), { recursive: true }).filter((file) => file.endsWith(".ts"));
  const found = files.flatMap((file) => [...readFileSync(join(root, "module", file), "utf8").matchAll(pattern)]);
  return [...new Set(found.map(([, name]) => name))];
}

/** Runs in a page. */
async function registered() {
  const own = (keys) => [...keys].filter((key) => key.startsWith("pool-and-pull."));
  const { documentTypes, packs } = game.system;
  const subtypes = Object.entries(documentTypes).flatMap(([name, types]) =>
    Object.keys(types).map((type) => [name, type]),
  );
  const sheetOf = ([name, type]) => new CONFIG[name].documentClass({ name: "-", type }).sheet?.constructor.name;
  return {
    settings: own(game.settings.settings.keys()).map((key) => {
      const { scope, type } = game.settings.settings.get(key);
      return `${key}: ${scope} ${type.name}`;
    }),
    keyBindings: own(game.keybindings.actions.keys()),
    tours: own(game.tours.keys()),
    subtypes: subtypes.map((each) => each.join(".")),
    sheetClasses: subtypes.filter(sheetOf).map((each) => `${each.join(".")}: ${sheetOf(each)}`),
    markers: CONFIG.statusEffects.map(({ id }) => id),
    rollClasses: CONFIG.Dice.rolls.slice(1).map(({ name }) => name),
    packs: packs.map(({ name, type }) => `${name}: ${type}`),
  };
}

/** Every name that a world, a macro or a program may hold on to, by kind. `page` is a window of the practice table. */
export async function surfaceOf(page) {
  const intents = [...ACTIONS.values(), ...Object.values(amendments).filter(({ kind }) => kind)];
  return {
    api: await page.evaluate(`(${members})(game.system.api)`),
    rules: members(await import("pool-and-pull/rules")),
    sim: members(await import("pool-and-pull/sim")),
    hooks: namesInSource(/export const \w+ = `\$\{SYSTEM_ID\}\.(\w+)`/g),
    flags: namesInSource(/(?:flags\.|flags, `)\$\{SYSTEM_ID\}\.(\w+)/g),
    intents: intents.flatMap(({ kind, args }) => [kind, ...Object.keys(args.entries).map((name) => `${kind} ${name}`)]),
    ...(await page.evaluate(registered)),
  };
}

/** The names in `promised` that `surface` no longer has. */
export function broken(promised, surface) {
  return Object.entries(promised).flatMap(([kind, names]) =>
    names.filter((name) => !surface[kind]?.includes(name)).map((name) => `${kind}: ${name}`),
  );
}
