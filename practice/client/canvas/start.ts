import { fault, strict } from "../faults";
import { h } from "../shell/dom";
import { canvas, game } from "../state";
import { drawCall } from "./calls";
import { centres, controlled, drawTokens, type Point, turnMarkers } from "./token";

const SHOWN_MS = 2000;

/** Records a call about a point, and shows it for a moment over the token that stands there. */
async function showAt(call: string, point: Point, text?: string): Promise<void> {
  const token = centres.get(point);
  drawCall(call, token, text);
  const box = document.querySelector(`#roster [data-token-id="${token?.id}"]`)?.getBoundingClientRect();
  if (!box) return;
  const style = `left: ${box.left + box.width / 2}px; top: ${box.top + 24}px`;
  const mark = h("div.canvas-mark", { "data-call": call, "aria-hidden": "true", style }, text);
  document.getElementById("stage")?.append(mark);
  setTimeout(() => mark.remove(), SHOWN_MS);
}

function setTargets(ids: string[]): void {
  drawCall("setTargets");
  const wanted = ids.map((id) => canvas.scene?.tokens.get(id)?.object);
  if (wanted.some((token) => !token)) throw fault("setTargets takes the ids of tokens on the scene in view.");
  for (const token of game.user.targets) if (!wanted.includes(token)) token.setTarget(false, { releaseOthers: false });
  for (const token of wanted) token?.setTarget(true, { releaseOthers: false });
}

/** There is no canvas. What a system would draw on one is recorded, and hinted at in the list of tokens. */
export function startCanvas(): void {
  const tokens = {
    get controlled() {
      return [...controlled];
    },
    get placeables() {
      return canvas.scene?.tokens.map((token) => token.object) ?? [];
    },
    get: (id: string) => canvas.scene?.tokens.get(id)?.object ?? undefined,
    setTargets,
    turnMarkers,
  };
  Object.assign(canvas, {
    ready: true,
    scene: game.scenes.active ?? null,
    tokens: strict("canvas.tokens", tokens),
    interface: strict("canvas.interface", {
      createScrollingText: (point: Point, text: string) => showAt("createScrollingText", point, text),
    }),
    animatePan: (point: Point) => showAt("animatePan", point),
    ping: (point: Point) => showAt("ping", point),
  });
  drawTokens();
}
