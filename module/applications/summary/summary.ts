import type { Exchange } from "../../referee/exchange";
import type { MessageIndex } from "../../referee/message-index";
import { view, type Viewer } from "../../referee/view";
import { recap } from "./recap";
import { roundSummary } from "./round";

/** What the `pnp-summary` partial draws for one viewer. Names are plain words in it, so it needs no cast. */
export function summaryFor(exchange: Exchange, index: MessageIndex, viewer: Viewer) {
  const seen = view(exchange, viewer);
  if (seen.state !== "settled") return undefined;
  const source = { exchange, seen, index, viewer };
  const [round, ending] = [roundSummary(source), recap(source)];
  return (round ?? ending) && { round, ending };
}
