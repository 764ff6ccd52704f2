import path from "node:path";
import { parse } from "yaml";
import { isRecord, listFiles, readText } from "../files.mjs";
import { overlay } from "./models.mjs";

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{ file: string, folders: string[], fields: Fields }} Source `folders` runs from the outermost in.
 */

/** @param {string} slug */
function titleCase(slug) {
  return slug.replaceAll("-", " ").replace(/(?<=^| )[a-z]/g, (letter) => letter.toUpperCase());
}

/**
 * @param {string} root
 * @param {string} file
 * @returns {unknown}
 */
function readYaml(root, file) {
  try {
    return parse(readText(root, file), { merge: true, maxAliasCount: -1 });
  } catch (cause) {
    throw new Error(`${file}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/**
 * The documents under packs/<name>. A file holds one, or a list, in which `all` gives fields to those that follow it.
 * Each goes in the folder that its directory names, unless it gives a `folder`, such as "Weapons/Modern".
 * @param {string} root
 * @param {string} name
 * @returns {Source[]}
 */
export function readSources(root, name) {
  return listFiles(root, `packs/${name}`, /\.ya?ml$/).flatMap((file) => {
    const directory = path.posix.dirname(file).split("/").slice(2).map(titleCase).join("/");
    /** @type {Fields} */
    let shared = {};
    return [readYaml(root, file)].flat().flatMap((entry) => {
      if (!isRecord(entry)) throw new Error(`${file} must hold a document, or a list of documents.`);
      if (isRecord(entry.all)) {
        shared = entry.all;
        return [];
      }
      const { folder = directory, ...fields } = overlay(shared, entry);
      if (typeof folder !== "string") throw new Error(`${file}: a folder must be a name, such as "Weapons/Modern".`);
      return { file, folders: folder.split("/").filter(Boolean), fields };
    });
  });
}
