import { isRecord } from "../../engine";

/** Stored data of an earlier format, which no type describes any longer. */
export type Plain = Record<string, unknown>;

export const asRecord = (value: unknown): Plain => (isRecord(value) ? value : {});
export const recordsIn = (list: unknown): Plain[] => (Array.isArray(list) ? list.filter(isRecord) : []);
