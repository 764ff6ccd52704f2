import { differenceBy } from "es-toolkit";
import type { Tone } from "../../engine";
import type { Exchange } from "../../referee/exchange";
import { view } from "../../referee/view";
import { EXCHANGE, listen } from "../hooks";
import { exchangeIn } from "../live/chat";
import { viewerOf } from "../live/viewer";
import { localize } from "../localize";
import { animateAttack } from "../modules/automated-animations";
import { diceLanded } from "../modules/dice-so-nice";
import { onCanvas, tokensOf } from "./tokens";

const COLOURS: Record<Tone, string> = { plain: "#ffffff", good: "#ffb45c", bad: "#ffb45c", grave: "#ff5a4d" };

/** What each card has shown on its targets, so that a correction shows only what it changes. */
const shown = new WeakMap<ChatMessage, Map<string, { key: string }[]>>();

function scrollText(character: string, words: string, tone: Tone): void {
  const style = {
    anchor: CONST.TEXT_ANCHOR_POINTS.TOP,
    fontSize: 32,
    fill: COLOURS[tone],
    stroke: 0x000000,
    strokeThickness: 4,
  };
  for (const token of tokensOf(character)) {
    const isSeen = () => token.visible && !token.document.isSecret;
    onCanvas(() => isSeen() && canvas?.interface?.createScrollingText(token.center, words, style));
  }
}

function showOutcomes(message: ChatMessage, exchange: Exchange): void {
  const { cast, lines } = view(exchange, viewerOf());

  const results = lines.flatMap((line) => {
    if (line.type !== "outcome") return [];
    const seen = line.strike?.targets.filter((target) => cast.get(target)?.name) ?? [];
    return seen.map((target) => ({
      target,
      tone: line.tone,
      words: localize(line.text, (uuid) => cast.get(uuid)?.name),
      key: JSON.stringify([target, line.text, line.detail]),
    }));
  });
  const byExchange = shown.get(message) ?? new Map<string, { key: string }[]>();
  const before = byExchange.get(exchange.intent.id);
  shown.set(message, byExchange.set(exchange.intent.id, results));
  const added = differenceBy(results, before ?? [], ({ key }) => key);
  for (const { target, words, tone } of added) scrollText(target, words, tone);
  if (!before) animateAttack(exchange);
}

/** Shows a settled attack's outcome on each target's token, once its dice have landed, to those who may see its card. */
export function showOutcomesOnTokens(): void {
  listen([EXCHANGE], (message: ChatMessage, summary: { id: string }) =>
    onCanvas(async () => {
      await diceLanded(message);
      const exchange = exchangeIn(summary);
      if (exchange?.state === "settled" && !exchange.step) showOutcomes(message, exchange);
    }),
  );
}
