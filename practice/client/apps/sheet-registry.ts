import type { ClientDocument } from "../documents/document";
import { fault, strict } from "../faults";
import type { ApplicationV2 } from "./application";

interface Registration {
  documentName: string;
  Sheet: typeof ApplicationV2;
  types?: string[];
  makeDefault?: boolean;
}

const registrations: Registration[] = [];
const sheets = new WeakMap<ClientDocument, ApplicationV2>();

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet(
    { documentName, TYPES }: typeof ClientDocument,
    _scope: string,
    Sheet: typeof ApplicationV2,
    { types, makeDefault }: Partial<Registration> = {},
  ): void {
    const unknown = types?.find((type) => !TYPES.includes(type));
    if (unknown) throw fault(`${Sheet.name} is registered for "${unknown}", which is no type of ${documentName}.`);
    registrations.push({ documentName, Sheet, types, makeDefault });
  },
});

export function sheetClassOf({ documentName, type }: ClientDocument): typeof ApplicationV2 | undefined {
  const fitting = registrations.filter(
    (one) => one.documentName === documentName && (one.types?.includes(type) ?? true),
  );
  return (fitting.findLast((one) => one.makeDefault) ?? fitting.at(-1))?.Sheet;
}

export function sheetOf(document: ClientDocument): ApplicationV2 | null {
  const Sheet = sheetClassOf(document);
  if (Sheet && !sheets.has(document)) sheets.set(document, new Sheet({ document }));
  return sheets.get(document) ?? null;
}
