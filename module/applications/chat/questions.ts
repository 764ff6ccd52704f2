import { subjectsOf } from "../../engine";
import { currentUser, lookUp } from "../../foundry/documents";
import { changesTo, EXCHANGE, listen } from "../../foundry/hooks";
import { exchangeOn, messageIndex } from "../../foundry/live/chat";
import { answerersFor } from "../../foundry/live/mirrors";
import { viewerOf } from "../../foundry/live/viewer";
import { diceLanded } from "../../foundry/modules/dice-so-nice";
import { pause } from "../../foundry/queue";
import { template } from "../../foundry/system";
import { closeOnEscape, pages } from "../../foundry/windows";
import { type Exchange, isWaiting } from "../../referee/exchange";
import { type Handlers, SystemWindow } from "../base/windows";
import { waitingActions } from "./actions";
import { offersOf, type Wait, waitsOf } from "./waiting";

/** No one hook tells of a tab, a scroll or a window that hides a question, so an open one is looked for this often. */
const LOOK_MS = 500;

/** A GM may answer for anyone, but is asked only for a character who has no player online. */
function isAsked(character: string | null): boolean {
  const players = answerersFor(character).filter(({ active, isGM }) => active && !isGM);
  return currentUser().isGM ? !players.length : players.some(({ isSelf }) => isSelf);
}

function isOnScreen(selector: string): boolean {
  const controls = [...pages()].flatMap((page) => [...page.querySelectorAll(selector)]);
  return controls.some((control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return control.contains(control.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
  });
}

const within = (exchange: string): string => `[data-exchange="${CSS.escape(exchange)}"]`;

function buttonsOf({ exchange, key }: Wait): string {
  return `${within(exchange)} ${key ? `.pnp-question[data-key="${CSS.escape(key)}"] button` : "[data-click=apply]"}`;
}

/** The exchanges that are followed while they wait. One that was abandoned with its fight is not asked again. */
const followed = new Set<string>();

function openWaits(): Wait[] {
  const waiting = messageIndex()
    .waiting()
    .filter(({ intent }) => followed.has(intent.id));
  return waiting.flatMap((exchange) => waitsOf(exchange, viewerOf())).filter(({ mayAnswer }) => mayAnswer);
}

const ownWaits = (): Wait[] => openWaits().filter(({ answerer }) => isAsked(answerer));

/** The cards whose offers this user may not have seen. Each has the characters that it is about, until they act again. */
const offering = new Map<string, Set<string | undefined>>();

function ownOffers(exchange: Exchange) {
  const card = offersOf(exchange, viewerOf());
  return { ...card, offers: card.offers.filter(({ who }) => isAsked(who)) };
}

function openOffers(): object[] {
  return [...offering].flatMap(([id, characters]) => {
    const exchange = messageIndex().get(id)?.exchange;
    const card = exchange && ownOffers(exchange);
    const offers = card?.offers.filter(({ about }) => characters.has(about));
    return offers?.length ? { ...card, offers } : [];
  });
}

/** Holds the questions that are put to this user, when neither their card nor their row in the tracker is in sight. */
class QuestionWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-questions",
    window: { title: "PNP.Waiting.Title" },
    position: { width: 320, height: "auto", top: 80 },
  };
  static override PARTS = { questions: { template: template("chat/questions") } };

  protected override watches(): string[] {
    return [...changesTo("ChatMessage"), "deleteCombat"];
  }

  protected override context(): object {
    const [waits, cards] = [ownWaits(), openOffers()];
    // Closing waits for the redraw that is under way.
    if (!waits.length && !cards.length) void this.close({ animate: false });
    return { waits, cards };
  }

  protected override actions(): Handlers {
    return waitingActions;
  }

  /** It opens unasked, so it leaves the keyboard where it is. */
  protected override placed(): void {
    this.fit();
    closeOnEscape(this);
  }

  protected override closed(): void {
    offering.clear();
  }
}

let shown: QuestionWindow | undefined;
const raise = () => void (shown ??= new QuestionWindow()).render({ force: true });

let timer: ReturnType<typeof setInterval> | undefined;
/** Each question opens the window once, so a user can close it and answer later. */
const raised = new Set<string>();

function raiseUnseen(): void {
  const open = openWaits();
  const unseen = open
    .filter((wait) => isAsked(wait.answerer))
    .map(buttonsOf)
    .filter((buttons) => !raised.has(buttons) && !isOnScreen(buttons));
  for (const buttons of unseen) raised.add(buttons);
  if (unseen.length) raise();
  if (open.length) return;
  clearInterval(timer);
  timer = undefined;
  raised.clear();
  followed.clear();
}

function follow(exchange: Exchange): void {
  if (!isWaiting(exchange)) return;
  followed.add(exchange.intent.id);
  timer ??= setInterval(raiseUnseen, LOOK_MS);
}

/** An offer holds nothing up, so it is looked for only once, when its card has landed. */
async function raiseOffers(message: ChatMessage, exchange: Exchange): Promise<void> {
  const { intent, lines } = exchange;
  for (const [id, characters] of offering) if (id !== intent.id) characters.delete(subjectsOf(intent).actor);
  if (!lines.some(({ type }) => type === "offer")) return;
  const characters = new Set(ownOffers(exchange).offers.map(({ about }) => about));
  offering.set(intent.id, characters);
  await diceLanded(message);
  await pause(LOOK_MS);
  if (characters.size && !isOnScreen(`${within(intent.id)} [data-click=offer]`)) raise();
  else offering.delete(intent.id);
}

/** Sees that a question reaches the user to whom it is put, whichever tab of the sidebar they are on. */
export function watchQuestions(): void {
  for (const exchange of messageIndex().waiting()) if (lookUp(exchange.intent.fight ?? "")) follow(exchange);
  listen([EXCHANGE], (message: ChatMessage) => {
    const exchange = exchangeOn(message);
    if (!exchange) return;
    follow(exchange);
    void raiseOffers(message, exchange);
  });
}
