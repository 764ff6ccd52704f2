import { Refusal, valueAt } from "../../engine";
import type { Data } from "../../foundry/documents";
import { SYSTEM_ID } from "../../foundry/system";

/** The flags of a world document that a sample made. */
export const marked = (mark: string): Data => ({ [SYSTEM_ID]: { sample: mark } });

export const isMarked =
  (mark: string) =>
  (document: { _source: object }): boolean =>
    valueAt(document._source, `flags.${SYSTEM_ID}.sample`) === mark;

export async function fromPack(pack: string, id: string): Promise<Data> {
  const document = await game.packs?.get(`${SYSTEM_ID}.${pack}`)?.getDocument(id);
  if (!document) throw new Refusal("PNP.Sample.Missing", { pack });
  const { _id, ...source }: Data = { ...document.toObject() };
  return { ...source, _stats: { ...document._source._stats, compendiumSource: document.uuid } };
}
