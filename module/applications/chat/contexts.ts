import { type Intent, isOpenToRepull, type Pull, reversed, subjectsOf, text } from "../../engine";
import { currentUser, lookUp } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { localizeForViewer, viewerOf } from "../../foundry/live/viewer";
import { LiveWorld, liveWorld } from "../../foundry/live/world";
import { hasDrama } from "../../games";
import { type Exchange, isWaiting } from "../../referee/exchange";
import { rebase } from "../../referee/undo";
import { mayAnswer, outcomes, questionViews, view, viewQuestion } from "../../referee/view";
import { Presenter } from "./present";

export const gameOfExchange = ({ intent }: Exchange) => (intent.kind.startsWith("cards.") ? "cards" : "pool");

/** It was still waiting when its fight ended, and the end of the scene has since changed values that it needs. */
export function isAbandoned(exchange: Exchange): boolean {
  const { intent, effects } = exchange;
  if (!isWaiting(exchange) || !intent.fight || lookUp(intent.fight)) return false;
  return rebase(new LiveWorld(), reversed(effects)).clashes.length > 0;
}

/** What this user sees of an exchange. An untrusted card is drawn, but none of its controls work. */
export function exchangeContext(exchange: Exchange, trusted: boolean, isAttack: boolean) {
  const world = liveWorld();
  const viewer = viewerOf(currentUser(), world);
  const seen = view(exchange, viewer);
  const live = trusted && seen.state !== "undone";
  const mayAmend = live && viewer.isGM;
  const abandoned = isAbandoned(exchange);
  const mayRepull = ({ who, key }: Pull) =>
    live && mayAnswer(who, viewer) && hasDrama(world, who) && isOpenToRepull(exchange, key, messageIndex());
  const presenter = new Presenter(seen.cast, { live, mayAmend, mayRepull, storedLines: exchange.lines });
  const missing = [...seen.cast].filter(([uuid, { gone }]) => gone && exchange.parties.includes(uuid));
  return {
    id: exchange.intent.id,
    whichFight: presenter.localize(seen.whichFight),
    state: seen.state,
    step: exchange.step,
    isPrivate: !seen.title,
    untrusted: !trusted,
    title: presenter.localize(seen.title),
    subtitle: presenter.localize(seen.subtitle),
    img: seen.cast.get(seen.actor ?? "")?.img,
    game: seen.title ? gameOfExchange(exchange) : "pool",
    lines: presenter.lines(seen.lines),
    abandoned,
    questions: live && !abandoned ? seen.questions.map((question) => presenter.question(question)) : [],
    missing: presenter.localize(missing.map(([who]) => ({ who }))),
    stranded: seen.state === "held" && !world.fightOf({ uuid: seen.actor ?? "" }),
    missed: mayAmend && exchange.missed,
    mayUndo: mayAmend,
    mayApply: mayAmend && !abandoned && seen.state === "proposed",
    mayRetarget: mayAmend && Boolean(seen.title) && isAttack,
  };
}

/** Someone outside a private exchange hears only the questions that are put to them. */
export function screenReaderText(exchange: Exchange): string {
  const viewer = viewerOf();
  const seen = view(exchange, viewer);
  const phrases = questionViews(exchange, seen, viewer).flatMap(({ cast, questions }) => {
    const texts = [seen.title ?? [], outcomes(seen), questions.map((each) => each.text)].flat();
    return texts.map((each) => new Presenter(cast).localize(each));
  });
  return phrases.join(". ");
}

export function promptContext({ exchange: id, question }: { exchange: string; question: string }): object {
  const exchange = messageIndex().get(id)?.exchange;
  if (!exchange || isAbandoned(exchange)) return {};
  const { cast, questions } = viewQuestion(exchange, question, viewerOf());
  return { id, game: gameOfExchange(exchange), questions: questions.map((each) => new Presenter(cast).question(each)) };
}

export function requestContext(intent: Intent, isAttack: boolean): object {
  const { actor, targets = [] } = subjectsOf(intent);
  const names = { who: { who: actor ?? "" }, targets: targets.map((who) => ({ who })) };
  const played = messageIndex().withIntent(intent.id).length > 0;
  return {
    title: localizeForViewer(text(isAttack && targets.length ? "PNP.Request.Attack" : "PNP.Request.Action", names)),
    played,
    mayPlay: currentUser().isGM && !played,
  };
}
