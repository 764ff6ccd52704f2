import type { WebSocket } from "ws";
import { messageOf, plain, text, type Plain } from "../shared/objects";
import type { Notice } from "../shared/protocol";
import { apply } from "../shared/store";
import { admit, Forbidden } from "./operations";
import { freshWorld, type Saved, type Storage } from "./storage";

const send = (client: WebSocket, notice: Notice) => client.send(JSON.stringify(notice));

/** One world and the windows that are open on it. Each request is dealt with whole, so all see one order. */
export class Room {
  #world: Saved;
  #users = new Map<WebSocket, string>();
  #sampler: WebSocket | undefined;
  #awaitingSample: (() => void)[] = [];

  constructor(
    private readonly storage: Storage,
    private readonly channel: string | null,
  ) {
    this.#world = storage.load();
  }

  join(client: WebSocket, user: string, wantsSample: boolean): void {
    if (!wantsSample && !this.#sampler) this.#store({ ...this.#world, sampled: true });
    if (!this.#isActive(user)) this.#tell({ kind: "presence", user, active: true });
    this.#users.set(client, user);
    const { documents, sampled } = this.#world;
    send(client, { kind: "hello", world: documents, active: [...this.#users.values()], wantsSample: !sampled });
    client.on("close", () => this.#leave(client, user));
    client.on("message", (bytes: Buffer) => {
      if (!this.#users.has(client)) return;
      try {
        this.#handle(client, user, plain(JSON.parse(bytes.toString())));
      } catch {
        client.close(1008, "Malformed message");
      }
    });
  }

  close(): void {
    for (const client of this.#users.keys()) client.terminate();
    this.#users.clear();
    if (this.#sampler) this.#reset();
    this.storage.flush();
  }

  #leave(client: WebSocket, user: string): void {
    if (!this.#users.delete(client)) return;
    // Half a sample fight is of no use to anyone.
    if (client === this.#sampler) this.#reset();
    else if (!this.#isActive(user)) this.#tell({ kind: "presence", user, active: false });
  }

  #handle(client: WebSocket, user: string, request: Plain): void {
    const id = Number(request.id);
    const reply = (value?: boolean) => send(client, { kind: "reply", id, value });
    switch (request.kind) {
      case "write":
        return this.#write(client, user, id, request.operation, request.rest ?? []);
      case "emit": {
        const channel = text(request.channel);
        if (channel !== this.channel && !channel.startsWith("module.")) return;
        return this.#tell({ kind: "emit", channel, payload: request.payload, user }, client);
      }
      case "ping":
        return reply();
      case "claimSample":
        if (this.#sampler) return void this.#awaitingSample.push(() => reply(false));
        if (!this.#world.sampled) this.#sampler = client;
        return reply(!this.#world.sampled);
      case "sampleDone":
        if (client !== this.#sampler) return reply();
        this.#sampler = undefined;
        this.#store({ ...this.#world, sampled: true });
        for (const release of this.#awaitingSample.splice(0)) release();
        return reply();
      case "reset":
        return this.#reset();
      default:
        throw new Error("Unknown request.");
    }
  }

  #write(client: WebSocket, user: string, id: number, first: unknown, others: unknown): void {
    try {
      if (!Array.isArray(others)) throw new Error("The write is malformed.");
      let { documents } = this.#world;
      const applied = (request: unknown) => {
        const admitted = admit(documents, user, request);
        documents = apply(documents, admitted);
        return admitted;
      };
      const commit = { kind: "commit", operation: applied(first), rest: others.map(applied), user } as const;
      this.#store({ ...this.#world, documents });
      send(client, { ...commit, id });
      this.#tell(commit, client);
    } catch (error) {
      send(client, { kind: "reply", id, error: messageOf(error), forbidden: error instanceof Forbidden });
    }
  }

  /** Every window reloads, and none is heard until it has. */
  #reset(): void {
    this.#store(freshWorld());
    this.#tell({ kind: "reset" });
    for (const client of this.#users.keys()) client.close();
    this.#users.clear();
    this.#sampler = undefined;
    this.#awaitingSample = [];
  }

  #store(world: Saved): void {
    this.#world = world;
    this.storage.save(world);
  }

  #isActive(user: string): boolean {
    return [...this.#users.values()].includes(user);
  }

  #tell(notice: Notice, except?: WebSocket): void {
    const message = JSON.stringify(notice);
    for (const client of this.#users.keys()) if (client !== except) client.send(message);
  }
}
