import type { Action, Intent, Line, Pull, TextArg } from "../../engine";
import { isOpenToRepull, pullsIn, subjectsOf, text, valueAt, WorldReader } from "../../engine";
import { currentUser, lookUp } from "../../foundry";
import { messageIndex, recordOf } from "../../foundry/live/chat";
import { hasFaceDown } from "../../foundry/live/face-down";
import { localizeForViewer, viewerOf } from "../../foundry/live/viewer";
import { LiveWorld, liveWorld } from "../../foundry/live/world";
import { GAMES, hasDrama } from "../../games";
import { UNARMED } from "../../games/common/weapons";
import { briefOf } from "../../referee/brief";
import { type Exchange, hasLostFight, hasLostSubject, isWaiting, isFollowUp } from "../../referee/exchange";
import { checkParts, isCheck, isDue } from "../../referee/group-check";
import { changedSince } from "../../referee/later-changes";
import { repullHost } from "../../referee/repull-host";
import { mayAnswer, outcomes, questionViews, view, type Viewer, viewQuestion, withActor } from "../../referee/view";
import { foldingOf, tally, towards } from "./folding";
import { Presenter } from "./present";

export const gameOfExchange = ({ intent }: Exchange) => (intent.kind.startsWith("cards.") ? "cards" : "pool");

/** Its encounter has been deleted, so it can no longer be worked out again (G1). */
const isFinal = (exchange: Exchange): boolean => hasLostFight(exchange, lookUp);

/** It was still waiting for an answer when its fight ended, or when one of its characters was deleted. */
export function isAbandoned(exchange: Exchange): boolean {
  if (exchange.state !== "waiting") return false;
  const world = liveWorld();
  return isFinal(exchange) || hasLostSubject(exchange, (uuid) => world.read(uuid));
}

/** The offers of a card whose moment has not passed. None lasts from a fight that has ended into another. */
export function standingOffers(exchange: Exchange, world = liveWorld(exchange.intent.fight)): Line[] {
  const due = isCheck(exchange) && checkParts(recordOf(exchange)).filter(isDue);
  return exchange.lines.filter((line) => {
    const character = line.type === "offer" && world.findCharacter(subjectsOf(line).actor ?? "");
    if (!character || (isFinal(exchange) && world.fightOf(character)?.fight.round)) return false;
    if (due) return due.some(({ hero }) => hero === character.uuid);
    return GAMES[character.game].isStillOffered(line, character, world, changedSince(messageIndex(), exchange));
  });
}

/** The buttons of a card that last only for a time: the repulls that this user may make, and its offers. */
export function passingButtons(
  exchange: Exchange,
  viewer: Viewer,
  live = new LiveWorld(exchange.intent.fight),
): { repulls: Pull[]; offers: Line[] } {
  const { intent, state, lines } = exchange;
  if (state === "undone") return { repulls: [], offers: [] };
  const world = new WorldReader(live);
  const mayRepull = (pull: Pull) =>
    mayAnswer(pull.who, viewer) &&
    isOpenToRepull(exchange, intent.args, pull, repullHost(messageIndex(), live)) &&
    hasDrama(world, pull.who) &&
    !isFinal(exchange);
  return { repulls: pullsIn(lines).filter(mayRepull), offers: standingOffers(exchange, world) };
}

/** Says which of those buttons a drawn card has, so that it can be drawn again when that changes. */
export function buttonsKey(exchange: Exchange, { repulls, offers }: ReturnType<typeof passingButtons>): string {
  return [...repulls.map(({ key }) => key), ...offers.map((line) => exchange.lines.indexOf(line))].join();
}

/** The cards that a player's correction has undone, as this user may know them. */
function undoneBy({ undid = [] }: Exchange, viewer: Viewer): string[] {
  return undid.flatMap((id) => {
    const exchange = messageIndex().get(id)?.exchange;
    const seen = exchange && view(exchange, viewer);
    if (!seen?.title || (exchange?.step && !exchange.announced && !viewer.isGM)) return [];
    return new Presenter(seen.cast).localize(withActor(seen.title, seen.actor));
  });
}

/** What this user sees of an exchange. An untrusted card is drawn, but none of its controls work. */
export function exchangeContext(exchange: Exchange, trusted: boolean, isAttack: boolean, isLine = false) {
  const world = liveWorld();
  const viewer = viewerOf(currentUser(), world);
  const seen = view(exchange, viewer);
  const live = trusted && seen.state !== "undone";
  const mayAmend = live && viewer.isGM;
  const abandoned = isAbandoned(exchange);
  const mayCorrect = mayAmend && !isFinal(exchange);
  const buttons = passingButtons(exchange, viewer);
  const repullOf = ({ key }: Pull) => {
    const pull = live && buttons.repulls.find((each) => each.key === key);
    if (pull && hasFaceDown(pull.who)) return {};
    return pull ? { chance: GAMES.cards.repullOdds?.(pull, pullsIn(exchange.lines), world) } : undefined;
  };
  const offers = live ? buttons.offers : [];
  const presenter = new Presenter(seen.cast, { mayCorrect, repullOf, offers, storedLines: exchange.lines });
  const missing = [...seen.cast].filter(([uuid, { gone }]) => gone && exchange.parties.includes(uuid));
  const brief = briefOf(seen);
  const targets = brief.targets.map((who) => presenter.localize({ who }));
  const results = brief.results.map((each) => presenter.localize(each));
  const shortcuts = presenter.shortcuts(seen.lines);
  const waits = live && !abandoned && isWaiting({ ...exchange, state: seen.state });
  const offersRepull = Boolean(seen.title) && live && buttons.repulls.length > 0;
  const needsUser = waits || offersRepull || shortcuts.length > 0;
  // A folded line keeps its buttons, so it is open only for a question.
  const staysOpen = isLine ? waits && seen.state === "waiting" : needsUser || exchange.step || !seen.title;
  return {
    id: exchange.intent.id,
    isLine,
    needsUser,
    shortcuts: isLine ? shortcuts : [],
    ...foldingOf(exchange.intent.id, { isMinor: isLine, needsUser: staysOpen }),
    brief: {
      what: towards(presenter.localize(brief.what), targets),
      // A hazard is nobody's attack.
      attacked: seen.actor ? targets : [],
      hasHit: brief.hasHit,
      results,
      result: tally(results),
      tone: brief.tone,
    },
    reason: viewer.isGM && seen.title && exchange.reason && localizeForViewer(exchange.reason, world),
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
    abandoned: abandoned && (isFinal(exchange) ? "PNP.Card.Abandoned" : "PNP.Card.Lapsed"),
    questions: live && !abandoned ? seen.questions.map((question) => presenter.question(question)) : [],
    missing: presenter.localize(missing.map(([who]) => ({ who }))),
    stranded: seen.state === "held" && !world.fightOf({ uuid: seen.actor ?? "" }),
    missed: mayAmend && exchange.missed,
    keptEdit: Boolean(seen.title) && exchange.keptEdit,
    undid: seen.title ? localizeForViewer(undoneBy(exchange, viewer)) : "",
    undoneBecause:
      viewer.isGM && seen.title && exchange.undoneBecause && localizeForViewer(exchange.undoneBecause, world),
    buttons: buttonsKey(exchange, buttons),
    mayUndo: mayAmend,
    mayApply: mayAmend && !abandoned && seen.state === "proposed",
    mayRetarget: mayCorrect && Boolean(seen.title) && isAttack && !isFollowUp(exchange),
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

/** What a request is for: the name of its action, and of its weapon if it has one. */
function requested({ args }: Intent, action: Action | undefined): TextArg {
  const { actor = "" } = subjectsOf({ args });
  const wanted = valueAt(args, "weapon");
  const held = liveWorld()
    .findCharacter(actor)
    ?.items.find(({ id }) => id === wanted);
  const weapon = wanted === UNARMED ? text("PNP.Choice.kind.unarmed") : held?.name;
  const name = action?.button ? text(action.button.label) : "";
  return weapon ? text("PNP.Request.With", { name, weapon }) : name;
}

export function requestContext(intent: Intent, action: Action | undefined): object {
  const { actor, targets = [] } = subjectsOf(intent);
  const names = { who: { who: actor ?? "" }, targets: targets.map((who) => ({ who })) };
  const isAttack = action?.card === "attack" && targets.length > 0;
  const played = messageIndex().withIntent(intent.id).length > 0;
  return {
    title: localizeForViewer(text(isAttack ? "PNP.Request.Attack" : "PNP.Request.Action", names)),
    subtitle: localizeForViewer(requested(intent, action)),
    played,
    mayPlay: currentUser().isGM && !played,
  };
}
