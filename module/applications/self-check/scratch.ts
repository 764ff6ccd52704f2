import { delay } from "es-toolkit";
import { type Game, valueAt } from "../../engine";
import { create, currentUser, type Data, isA, listen, SYSTEM_ID, translate, writable } from "../../foundry";
import { exchangeOn, promptsOf } from "../../foundry/live/chat";
import { asReferee } from "../../foundry/socket/referee";
import { tokenCombatant } from "../tracker/join";
import { present } from "./assertions";

interface Removable {
  id: string | null;
  _source: object;
  delete(): Promise<unknown>;
}

export const scratchFlags = (): Data => ({ [SYSTEM_ID]: { selfCheck: currentUser().id } });

const isOurs = ({ _source }: Removable): boolean =>
  valueAt(_source, `flags.${SYSTEM_ID}.selfCheck`) === currentUser().id;

/** The referee writes a fight's cards, so they carry no flag. They are found by the ids in their intents. */
function cardsAbout(documents: Removable[]): Removable[] {
  const ids = documents.flatMap(({ id }) => id ?? []);
  if (!ids.length) return [];
  return (game.messages?.contents ?? []).flatMap((message) => {
    const exchange = exchangeOn(message);
    if (exchange?.sender !== currentUser().id) return [];
    const args = JSON.stringify(exchange.intent.args) ?? "";
    return ids.some((id) => args.includes(id)) ? [...promptsOf(exchange.intent.id), message] : [];
  });
}

const REFEREE_MS = 3000;

/** Removes this user's temporary documents, including those of a run that a reload cut short. */
async function removeScratchDocuments(): Promise<void> {
  // The referee may still be setting a marker or a number on one of them, and Foundry would show an error.
  await Promise.race([asReferee(() => Promise.resolve()), delay(REFEREE_MS)]);
  const collections = [game.messages, game.combats, game.scenes, game.actors, game.journal];
  const own = collections.flatMap((collection): Removable[] => collection?.contents ?? []).filter(isOurs);
  const errors: unknown[] = [];
  for (const document of [...cardsAbout(own), ...own]) {
    await document.delete().catch((error: unknown) => errors.push(error));
  }
  if (errors.length) throw errors[0];
}

/** Makes one check's temporary documents. */
export class Scratch {
  #open = true;
  readonly #listeners: (() => void)[] = [];

  /** Listens to a hook until the check is over. */
  listen(name: string, listener: (...args: never[]) => void): void {
    this.#listeners.push(listen([name], listener));
  }

  async create<N extends Parameters<typeof create>[0]>(name: N, data: Data = {}) {
    // A check that has run out of time may still be going.
    if (!this.#open) throw new Error(translate("PNP.SelfCheck.TimedOut"));
    const named = name === "Combat" || name === "ChatMessage" ? {} : { name: translate("PNP.SelfCheck.Temporary") };
    return create(name, { ...named, flags: scratchFlags(), ...data });
  }

  actor(type: Game, system: Data = {}, items: Data[] = []): Promise<Actor> {
    return this.create("Actor", { type, system, items });
  }

  /** An encounter that is not active, and has no scene. */
  async fight(members: (Actor | TokenDocument)[]): Promise<Combat> {
    const combat = await this.create("Combat", { scene: null, active: false });
    const combatants = members.map((each) => (isA("Actor", each) ? { actorId: each.id } : tokenCombatant(each)));
    await writable(combat).createEmbeddedDocuments("Combatant", combatants);
    return combat;
  }

  /** Two unlinked tokens of a minor character, on a scene that nobody views. */
  async tokens() {
    const base = await this.actor("pool", { rank: "minor" });
    const scene = await this.create("Scene", { active: false, navigation: false });
    const [first, second] = await this.place(scene, base);
    return { base, scene, first, second };
  }

  /** Places two tokens of an actor in one batch. */
  async place(scene: Scene, actor: Actor): Promise<[TokenDocument, TokenDocument]> {
    const source = (await actor.getTokenDocument({}, { parent: scene })).toObject();
    const placed = [0, 1].map((index) => ({ ...source, x: 1000 * (index + 1), y: 1000 }));
    await writable(scene).createEmbeddedDocuments("Token", placed);
    const [first, second] = scene.tokens.filter(({ actorId }) => actorId === actor.id).sort((a, b) => a.x - b.x);
    return [present("tokens[0]", first), present("tokens[1]", second)];
  }

  close(): Promise<void> {
    this.#open = false;
    for (const stop of this.#listeners) stop();
    return removeScratchDocuments();
  }
}

/** It fails by throwing. It is named by `PNP.Check.<its key>`, and docs/foundry-assumptions.md lists it by that name. */
export type Check = (scratch: Scratch) => void | Promise<void>;
