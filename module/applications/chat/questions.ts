import { delay } from "es-toolkit";
import { subjectsOf } from "../../engine";
import { closeOnEscape, currentUser, documentHooks, EXCHANGE, listen, lookUp, pages, template } from "../../foundry";
import { exchangeIn, messageIndex } from "../../foundry/live/chat";
import { usersWhoMayAnswer } from "../../foundry/live/mirrors";
import { viewerOf } from "../../foundry/live/viewer";
import { diceLanded } from "../../foundry/modules/dice-so-nice";
import { type Exchange, isWaiting } from "../../referee/exchange";
import { type Handlers, SystemWindow } from "../base/windows";
import { waitingActions } from "./actions";
import { offersOf, type Wait, waitsOf } from "./waiting";

/** No hook reports that a tab, a scroll or a window has hidden a question, so we poll while one is open. */
const POLL_MS = 500;

/** A GM may answer for anyone, but is asked only for a character who has no player online. */
function isAsked(character: string | null): boolean {
  const players = usersWhoMayAnswer(character).filter(({ active, isGM }) => active && !isGM);
  return currentUser().isGM ? !players.length : players.some(({ isSelf }) => isSelf);
}

function isOnScreen(selector: string): boolean {
  const controls = [...pages()].flatMap((page) => [...page.querySelectorAll(selector)]);
  return controls.some((control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return control.contains(control.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
  });
}

const inExchange = (exchange: string): string => `[data-exchange="${CSS.escape(exchange)}"]`;

function buttonSelector({ exchange, key }: Wait): string {
  const buttons = key ? `.pnp-question[data-key="${CSS.escape(key)}"] button` : "[data-click=apply]";
  return `${inExchange(exchange)} ${buttons}`;
}

/** The ids of the waiting exchanges that we poll for. One whose fight had ended before start-up is left out. */
const polled = new Set<string>();

function openWaits(): Wait[] {
  const waiting = messageIndex().waiting();
  const waits = waiting.flatMap((exchange) => (polled.has(exchange.intent.id) ? waitsOf(exchange, viewerOf()) : []));
  return waits.filter(({ mayAnswer }) => mayAnswer);
}

const ownWaits = (): Wait[] => openWaits().filter(({ answerer }) => isAsked(answerer));

/** By exchange id, the characters whose offers this user may have missed. Each is dropped on their next action. */
const unseenOffers = new Map<string, Set<string | undefined>>();

function ownOffers(exchange: Exchange) {
  const card = offersOf(exchange, viewerOf());
  return { ...card, offers: card.offers.filter(({ who }) => isAsked(who)) };
}

function openOffers(): object[] {
  return [...unseenOffers].flatMap(([id, characters]) => {
    const exchange = messageIndex().get(id)?.exchange;
    const card = exchange && ownOffers(exchange);
    const offers = card?.offers.filter(({ about }) => characters.has(about));
    return offers?.length ? { ...card, offers } : [];
  });
}

/** Shows this user's questions when neither their card nor their row in the tracker is on screen. */
class QuestionWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-questions",
    window: { title: "PNP.Waiting.Title" },
    position: { width: 320, height: "auto", top: 80 },
  };
  static override PARTS = { questions: { template: template("chat/questions") } };

  protected override renderHooks(): string[] {
    return [...documentHooks("ChatMessage"), "deleteCombat"];
  }

  protected override context(): object {
    const [waits, cards] = [ownWaits(), openOffers()];
    // This must not be awaited, since closing waits for the current render.
    if (!waits.length && !cards.length) void this.close({ animate: false });
    return { waits, cards };
  }

  protected override actions(): Handlers {
    return waitingActions;
  }

  /** It opens by itself, so it does not take the focus. */
  protected override onPlaced(): void {
    this.fit();
    closeOnEscape(this);
  }

  protected override onClosed(): void {
    unseenOffers.clear();
  }
}

let instance: QuestionWindow | undefined;
const showWindow = () => void (instance ??= new QuestionWindow()).render({ force: true });

let timer: ReturnType<typeof setInterval> | undefined;
/** Each question opens the window once, so a user can close it and answer later. */
const shownBefore = new Set<string>();

function poll(): void {
  const selectors = ownWaits().map(buttonSelector);
  const unseen = selectors.filter((buttons) => !shownBefore.has(buttons) && !isOnScreen(buttons));
  for (const buttons of unseen) shownBefore.add(buttons);
  if (unseen.length) showWindow();
  if (openWaits().length) return;
  clearInterval(timer);
  timer = undefined;
  shownBefore.clear();
  polled.clear();
}

function startPolling(exchange: Exchange): void {
  if (!isWaiting(exchange)) return;
  polled.add(exchange.intent.id);
  timer ??= setInterval(poll, POLL_MS);
}

/** Nothing waits for an offer, so we check only once that it is on screen, after the dice have landed. */
async function checkOffers(message: ChatMessage, exchange: Exchange): Promise<void> {
  const { intent, lines } = exchange;
  for (const [id, characters] of unseenOffers) if (id !== intent.id) characters.delete(subjectsOf(intent).actor);
  if (!lines.some(({ type }) => type === "offer")) return;
  const characters = new Set(ownOffers(exchange).offers.map(({ about }) => about));
  unseenOffers.set(intent.id, characters);
  await diceLanded(message);
  await delay(POLL_MS);
  if (characters.size && !isOnScreen(`${inExchange(intent.id)} [data-click=offer]`)) showWindow();
  else unseenOffers.delete(intent.id);
}

/** Makes sure that a user sees their questions, whichever tab of the sidebar they are on. */
export function watchQuestions(): void {
  for (const exchange of messageIndex().waiting()) if (lookUp(exchange.intent.fight ?? "")) startPolling(exchange);
  listen([EXCHANGE], (message: ChatMessage, summary: { id: string }) => {
    const exchange = exchangeIn(summary);
    if (!exchange) return;
    startPolling(exchange);
    void checkOffers(message, exchange);
  });
}
