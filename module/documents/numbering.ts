import { lookUp, writable } from "../foundry/documents";
import { listen } from "../foundry/hooks";
import { gameOf } from "../foundry/live/world";
import { asReferee } from "../foundry/socket/referee";
import { newNames } from "../games/common/numbering";

/** A token, or a combatant that has none. */
type Named = TokenDocument | Combatant;

function renamings(documents: Named[]): [Named, string][] {
  const copies = documents.flatMap((document) => {
    const { actor, name } = document;
    return actor && gameOf(actor) ? { document, name: name ?? "", usual: actor.prototypeToken.name } : [];
  });
  return [...newNames(copies)].map(([{ document }, name]) => [document, name]);
}

/** Each scene or encounter gets one write. */
async function rename(documents: Named[]): Promise<void> {
  const due = renamings(documents);
  for (const parent of new Set(due.map(([document]) => document.parent))) {
    const own = due.filter(([document]) => document.parent === parent);
    const updates = own.map(([{ id }, name]) => ({ _id: id, name }));
    const type = own[0]?.[0].documentName ?? "";
    if (parent) await writable(parent).updateEmbeddedDocuments(type, updates, { turnEvents: false });
  }
}

/** Linked tokens of one actor are one character, who may well stand on a scene twice. */
const copiesOn = (scene: Scene | null | undefined): Named[] =>
  scene?.tokens.filter(({ actorLink }) => !actorLink) ?? [];

async function numberFight({ combatants }: Combat): Promise<void> {
  for (const scene of new Set(combatants.map(({ token }) => token?.parent))) await rename(copiesOn(scene));
  const isCopy = ({ actor }: Combatant) => actor?.isToken || !actor?.hasPlayerOwner;
  await rename(combatants.filter(isCopy).map((combatant) => combatant.token ?? combatant));
}

/** Foundry tells of each document in a batch, and one job serves them all. */
function oncePerBatch<Parent extends Scene | Combat>(job: (parent: Parent) => Promise<void>) {
  const asked = new Set<Parent>();
  return ({ parent }: { parent: Parent | null }): void => {
    if (!parent || asked.has(parent)) return;
    asked.add(parent);
    queueMicrotask(() => asked.delete(parent));
    // It may be a compendium's, or be deleted before its turn comes.
    void asReferee(async () => {
      if (lookUp(parent.uuid ?? "")) await job(parent);
    });
  };
}

/** Numbers the copies of a character as they are placed, and as they join a fight. */
export function numberCopies(): void {
  listen(
    ["createToken"],
    oncePerBatch((scene: Scene) => rename(copiesOn(scene))),
  );
  listen(["createCombatant"], oncePerBatch(numberFight));
}
