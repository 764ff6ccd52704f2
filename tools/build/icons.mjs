import path from "node:path";
import { listFiles, readJson, readText, ROOT, write } from "../files.mjs";

/** @typedef {{ icons: Record<string, { body: string }>, width: number, height: number }} IconSet */

const BY_PATH = /systems\/pool-and-pull\/icons\/([\w-]+)\.svg/g;
const BY_CALL = /\bicon\(\s*["']([^"']+)["']\s*[,)]/g;
const BY_PROPERTY = /\bicon: "([\w-]+)"/g;
const BY_HELPER = /[{(]~?\s*pnp-icon\s+["']([^"']+)["']/g;
const BY_URL = /\.\.\/icons\/([\w-]+)\.svg/g;

/** How each folder names an icon. Compiled packs count too, since a pack's source may be shorthand. */
const REFERENCES = {
  module: [BY_PATH, BY_CALL, BY_PROPERTY],
  templates: [BY_PATH, BY_HELPER],
  styles: [BY_URL],
  tours: [BY_PATH],
  packs: [BY_PATH],
  "lib/packs": [BY_PATH],
};

const CREDITS = `These icons are from game-icons.net, by Lorc, Delapouite and the other artists listed at
https://github.com/game-icons/icons/blob/master/license.txt
Licence: Creative Commons Attribution 3.0, https://creativecommons.org/licenses/by/3.0/
They were taken from the @iconify-json/game-icons package, and coloured white.
`;

/**
 * Each icon in use, with the first file that names it.
 * @param {string} root
 */
function usedIcons(root) {
  /** @type {Map<string, string>} */
  const used = new Map();
  for (const [folder, patterns] of Object.entries(REFERENCES)) {
    for (const file of listFiles(root, folder)) {
      const text = readText(root, file);
      for (const [, name = ""] of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
        if (!used.has(name)) used.set(name, file);
      }
    }
  }
  return used;
}

/** @param {string} root */
export function buildIcons(root) {
  const { icons, width, height } = /** @type {IconSet} */ (
    readJson(ROOT, "node_modules/@iconify-json/game-icons/icons.json")
  );
  const used = usedIcons(root);
  const unknown = [...used].filter(([name]) => !Object.hasOwn(icons, name));
  if (unknown.length > 0) {
    throw new Error(unknown.map(([name, file]) => `${file}: game-icons has no icon called “${name}”.`).join("\n"));
  }
  // Without a width and a height, an SVG cannot be drawn on the canvas in every browser.
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  for (const [name, { body }] of Object.entries(icons).filter(([each]) => used.has(each))) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body.replaceAll("currentColor", "#fff")}</svg>\n`;
    write(path.join(root, "dist/icons", `${name}.svg`), svg);
  }
  write(path.join(root, "dist/icons/CREDITS.txt"), `${CREDITS}\n${[...used.keys()].sort().join("\n")}\n`);
}
