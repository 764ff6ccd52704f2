/** Finds the names that source text refers to, as `{ file, text, pattern }`. A `${blank}` stands for anything. */

const BLANK = /\$\{(?:[^{}]|\{[^{}]*\})*\}/;
const KEY = new RegExp(String.raw`(?<=["'\`])PNP\.(?:[\w.-]|${BLANK.source})*`, "g");
const GROUP_SETTING = /(labelPrefix:|LOCALIZATION_PREFIXES\b[^;]*)\s*["'`]$/;
const SYSTEM_PATH = new RegExp(String.raw`systems/(?:pool-and-pull|\$\{[\w.]+\})/((?:[\w./-]|${BLANK.source})+)`, "g");
const TEMPLATE_CALL = /\btemplate\(\s*["'`]([^"'`]+?)["'`]\s*\)/g;
const ASSET_CALL = /\basset\(\s*["'`]([^"'`]+)["'`]\s*\)/g;
const PARTIAL = /\{\{~?#?>\s*pnp-([\w-]+)/g;

function reference(file, text) {
  const parts = text.split(BLANK).map((part) => part.replaceAll(".", "\\."));
  return { file, text, pattern: new RegExp(`^${parts.join(".+")}$`) };
}

/** Whole keys, keys with blanks, prefixes that end in a dot, and the groups that Foundry completes for us. */
export function keyReferences(file, source) {
  return [...source.matchAll(KEY)].map(({ 0: key, index }) => {
    if (GROUP_SETTING.test(source.slice(Math.max(0, index - 200), index))) return reference(file, `${key}.\${}`);
    return reference(file, key.endsWith(".") ? `${key}\${}` : key);
  });
}

/** Paths within the system's folder. A helper's own `templates/${name}.hbs` is left out: it would match them all. */
export function fileReferences(file, source) {
  const paths = [...source.matchAll(SYSTEM_PATH), ...source.matchAll(ASSET_CALL)]
    .map(([, path]) => path)
    .filter((path) => /\.\w+$/.test(path));
  const templates = [...source.matchAll(TEMPLATE_CALL)].map(([, name]) => `templates/${name}.hbs`);
  const partials = [...source.matchAll(PARTIAL)].map(([, name]) => `templates\${folder}parts/${name}.hbs`);
  return [...paths, ...templates, ...partials]
    .filter((path) => !/^(templates\/|icons\/)?\$\{/.test(path))
    .map((path) => reference(file, path));
}

export function compare(references, names) {
  return {
    missing: references
      .filter(({ pattern }) => !names.some((name) => pattern.test(name)))
      .map(({ file, text }) => `${file}: ${text}`),
    unused: names.filter((name) => !references.some(({ pattern }) => pattern.test(name))),
  };
}
