import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { WebSocketServer } from "ws";
import { messageOf } from "../shared/objects";
import { isSeat, MAX_MESSAGE_BYTES, PREFIX, SEATS } from "../shared/protocol";
import { serveFile } from "./files";
import { Room } from "./room";
import { Storage } from "./storage";

export interface TableOptions {
  /** 0 takes any free port. */
  port?: number;
  /** The built system. */
  dist?: string;
  /** The compendiums as JSON, by default lib/packs beside `dist`. */
  packs?: string;
  /** Where worlds are saved. Without it they are kept in memory only. */
  dataDir?: string;
  /** Lets browsers keep the files, and the code that they compile from them. It is for a build that will not change. */
  isCached?: boolean;
}

const beside = (path: string) => join(fileURLToPath(import.meta.url), "..", path);

/** The Host check stops DNS rebinding, and the Origin checks stop pages of other sites. */
function isOurs({ headers, socket }: IncomingMessage): boolean {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? "")) return false;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return false;
  return !headers["sec-fetch-site"]?.endsWith("-site") || headers["sec-fetch-dest"] === "document";
}

export async function startTable(options: TableOptions = {}): Promise<{ url: string; close(): Promise<void> }> {
  const { port = 0, dist = beside("../../dist"), packs = join(dist, "../lib/packs"), dataDir } = options;
  const manifestPath = join(dist, "system.json");
  if (!existsSync(manifestPath)) throw new Error(`There is no built system in ${dist}. Run "npm run build" first.`);
  const manifest = JSON.parse(await readFile(manifestPath, "utf8")) as { id: string; socket?: boolean };
  const roots = { system: manifest.id, dist, packs, client: beside("client") };
  const rooms = new Map<string, Room>();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  const server = createServer((request, response) => {
    if (!isOurs(request)) response.writeHead(403).end("The practice table answers only its own pages.");
    else if (request.method !== "GET" && request.method !== "HEAD") response.writeHead(405).end();
    else serveFile(roots, request.url ?? "/", response, options.isCached ? "max-age=3600" : "no-cache");
  });

  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const [path, search] = (request.url ?? "").split("?");
    const query = new URLSearchParams(search);
    const seat = query.get("seat");
    const name = `${query.get("world") ?? "world"}-${query.get("generation") ?? "14"}`;
    if (!isOurs(request) || path !== `${PREFIX}socket` || !isSeat(seat) || !/^[\w-]{1,64}-1[34]$/.test(name)) {
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
      return;
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      client.on("error", () => client.close());
      const storage = new Storage(dataDir && join(dataDir, `${name}.json`));
      const room = rooms.get(name) ?? new Room(storage, manifest.socket ? `system.${manifest.id}` : null);
      rooms.set(name, room);
      room.join(client, SEATS[seat]._id, query.get("sample") !== "0");
    });
  });

  await new Promise<void>((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "EADDRINUSE" ? "it is in use. Choose another with --port." : messageOf(error);
      reject(Object.assign(new Error(`Cannot listen on port ${port}: ${cause}`), { code: error.code }));
    });
    server.listen(port, "127.0.0.1", resolve);
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      for (const room of rooms.values()) room.close();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
