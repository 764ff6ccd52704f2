import { listen, lookUp, writable } from "../foundry";
import { gameOf } from "../foundry/live/world";
import { asReferee } from "../foundry/socket/referee";
import { type Copy, newNames } from "../games/common/numbering";

/** A token, or a combatant that has none. */
type Named = TokenDocument | Combatant;

/** What numbering needs to know of a token or a combatant. */
export function asCopy({ actor, name, hidden }: Named, usual: string): Copy {
  return {
    name: name ?? "",
    usual,
    hidden,
    isLinked: Boolean(actor && !actor.isToken && actor.prototypeToken.actorLink),
  };
}

/** Each scene or encounter gets one write. */
async function rename(documents: Named[]): Promise<void> {
  const copies = documents.flatMap((document) => {
    const { actor } = document;
    return actor && gameOf(actor) ? { document, ...asCopy(document, actor.prototypeToken.name) } : [];
  });
  const renamed = [...newNames(copies)].map(([{ document }, name]) => ({ document, name }));
  for (const parent of new Set(renamed.map(({ document }) => document.parent))) {
    const own = renamed.filter(({ document }) => document.parent === parent);
    const updates = own.map(({ document, name }) => ({ _id: document.id, name }));
    const type = own[0]?.document.documentName ?? "";
    if (parent) await writable(parent).updateEmbeddedDocuments(type, updates, { turnEvents: false });
  }
}

/** Linked tokens of one actor are one character, who may well stand on a scene twice. */
const numberScene = (scene: Scene | null | undefined) => rename(scene?.tokens.filter((each) => !each.actorLink) ?? []);

async function numberFight({ combatants }: Combat): Promise<void> {
  for (const scene of new Set(combatants.map(({ token }) => token?.parent))) await numberScene(scene);
  const isCopy = ({ actor }: Combatant) => actor?.isToken || !actor?.hasPlayerOwner;
  await rename(combatants.filter(isCopy).map((combatant) => combatant.token ?? combatant));
}

/** Foundry calls a hook for each document in a batch, and one job serves them all. */
function oncePerBatch<Parent extends Scene | Combat>(job: (parent: Parent) => Promise<void>) {
  const queued = new Set<Parent>();
  return ({ parent }: { parent: Parent | null }): void => {
    if (!parent || queued.has(parent)) return;
    queued.add(parent);
    queueMicrotask(() => queued.delete(parent));
    // It may be a compendium's, or be deleted before its turn comes.
    void asReferee(async () => {
      if (lookUp(parent.uuid ?? "")) await job(parent);
    });
  };
}

/** Numbers the copies of a character as they are placed, and as they join a fight. */
export function numberCopies(): void {
  listen(["createToken"], oncePerBatch<Scene>(numberScene));
  listen(["createCombatant"], oncePerBatch(numberFight));
}
