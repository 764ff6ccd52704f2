import { mischief } from "../connection";
import type { TokenDocument } from "../documents/scene";

/** What this window has asked of the canvas. `token` is the name of the token that it was asked for. */
export const canvasCalls: { call: string; token?: string; text?: string }[] = [];

/** Records a call that would draw something, and throws if a test has broken the canvas. */
export function drawCall(call: string, token?: TokenDocument, text?: string): void {
  canvasCalls.push({ call, token: token?.name, text });
  if (mischief.breakCanvas) throw new Error(`The canvas failed in ${call}.`);
}
