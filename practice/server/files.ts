import { readFileSync, realpathSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { BATCH, MAX_BATCH, PREFIX } from "../shared/protocol";

export interface Roots {
  system: string;
  dist: string;
  packs: string;
  client: string;
}

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** Our own drawings, at the paths of Foundry's default images. */
const ICONS = new Map([
  ["blind", "M8 32q24-24 48 0-24 24-48 0zM12 48l36-36 4 4-36 36z"],
  ["invisible", "M14 54V28a18 18 0 0 1 36 0v26l-9-7-9 7-9-7z"],
  ["mystery-man", "M32 10a11 11 0 1 1 0 22 11 11 0 0 1 0-22M11 56c0-13 9-20 21-20s21 7 21 20z"],
  ["item-bag", "M23 10h18l-5 11c10 5 16 14 16 23 0 8-7 11-20 11s-20-3-20-11c0-9 6-18 16-23z"],
  ["dice-target", "M32 8l21 12v24L32 56 11 44V20z"],
  ["book", "M10 14h20v38H10zM34 14h20v38H34z"],
  ["skull", "M32 10c12 0 20 8 20 18 0 7-3 11-8 14v11H20V42c-5-3-8-7-8-14 0-10 8-18 20-18"],
]);

function icon(path: string): string | undefined {
  const shape = ICONS.get(/^icons\/svg\/([\w-]+)\.svg$/.exec(path)?.[1] ?? "");
  const back = '<rect width="64" height="64" fill="#3a4152"/>';
  return (
    shape &&
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">${back}<path d="${shape}" fill="#c4cad6"/></svg>`
  );
}

/**
 * Real paths are compared, so neither ".." nor a link leads out of the root.
 * The files are small and local, and handing each call to another thread costs more than making it.
 */
function readInside(root: string, path: string): Buffer {
  const [base, file] = [realpathSync.native(root), realpathSync.native(join(root, path))];
  if (!file.startsWith(base + sep)) throw new Error("Outside the table's files.");
  return readFileSync(file);
}

function contents(roots: Roots, path: string): Buffer | string {
  const system = `systems/${roots.system}/`;
  if (path === "system.json") return readInside(roots.dist, path);
  if (path.startsWith(system)) return readInside(roots.dist, path.slice(system.length));
  if (path.startsWith("packs/")) return readInside(roots.packs, path.slice("packs/".length));
  return icon(path) ?? readInside(roots.client, path);
}

function batch(roots: Roots, paths: string[]): string {
  if (paths.length > MAX_BATCH) throw new Error("Too many files at once.");
  const texts = paths.map((path) => {
    try {
      return contents(roots, path).toString();
    } catch {
      return null;
    }
  });
  return JSON.stringify(texts);
}

/** Throws if the URL names none of the table's files. */
function send(roots: Roots, url: string, response: ServerResponse, caching: string): void {
  const { pathname, search, searchParams } = new URL(url, "http://localhost");
  if (pathname === "/") {
    response.writeHead(302, { Location: PREFIX + search }).end();
    return;
  }
  if (!pathname.startsWith(PREFIX)) throw new Error("Outside the route prefix.");
  const path = decodeURIComponent(pathname.slice(PREFIX.length)) || "index.html";
  const body = path === BATCH ? batch(roots, searchParams.getAll("path")) : contents(roots, path);
  response.writeHead(200, {
    "Content-Type": TYPES[extname(path)] ?? "text/plain; charset=utf-8",
    "Cache-Control": caching,
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "frame-ancestors 'self'",
  });
  response.end(body);
}

export function serveFile(roots: Roots, url: string, response: ServerResponse, caching: string): void {
  try {
    send(roots, url, response, caching);
  } catch {
    response.writeHead(404).end("Not found.");
  }
}
