import { actorAt, currentUser, lookUp } from "../../foundry/documents";
import { changesTo, EXCHANGE, listen } from "../../foundry/hooks";
import { notify } from "../../foundry/notices";
import { pause } from "../../foundry/queue";
import { template } from "../../foundry/system";
import { closeOnEscape, pages } from "../../foundry/windows";
import type { Exchange } from "../../play/engine/exchange";
import { view } from "../../play/engine/view";
import { exchangeOn, ledger } from "../../play/live/chat";
import { tell, viewerOf } from "../../play/live/viewer";
import { text } from "../../rules/text";
import { type Actions, SystemWindow } from "../base/windows";
import { diceLanded } from "../modules/dice-so-nice";
import { waitingActions } from "./actions";
import { type Wait, waitsOf } from "./waiting";

/** No one hook tells of a tab, a scroll or a window that hides a question, so an open one is looked for this often. */
const LOOK_MS = 500;

/** A GM may answer for anyone, but is asked only for a character who has no player online. */
function isAsked(character: string | null): boolean {
  const actor = actorAt(character ?? "");
  const players =
    game.users?.filter((user) => user.active && !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER"))) ?? [];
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
  const waiting = ledger()
    .waiting()
    .filter(({ intent }) => followed.has(intent.id));
  return waiting.flatMap((exchange) => waitsOf(exchange, viewerOf())).filter(({ mayAnswer }) => mayAnswer);
}

const ownWaits = (): Wait[] => openWaits().filter(({ answerer }) => isAsked(answerer));

/** Holds the questions that are put to this user, when neither their card nor their row in the tracker is in sight. */
class QuestionWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pnp-questions",
    window: { title: "PNP.Waiting.Title" },
    position: { width: 320, height: "auto", top: 80 },
  };
  static override PARTS = { questions: { template: template("chat/questions") } };

  protected override watches(): string[] {
    return changesTo("ChatMessage");
  }

  protected override context(): object {
    const waits = ownWaits();
    // Closing waits for the redraw that is under way.
    if (!waits.length) void this.close({ animate: false });
    return { waits };
  }

  protected override actions(): Actions {
    return waitingActions;
  }

  /** It opens unasked, so it leaves the keyboard where it is. */
  protected override placed(): void {
    this.fit();
    closeOnEscape(this);
  }
}

let shown: QuestionWindow | undefined;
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
  if (unseen.length) void (shown ??= new QuestionWindow()).render({ force: true });
  if (open.length) return;
  clearInterval(timer);
  timer = undefined;
  raised.clear();
  followed.clear();
}

function follow({ intent, state }: Exchange): void {
  if (state !== "waiting" && state !== "proposed") return;
  followed.add(intent.id);
  timer ??= setInterval(raiseUnseen, LOOK_MS);
}

/** A card's offer, such as a survival roll, holds nothing up, so one that is out of sight gets only a notice. */
async function pointToOffers(message: ChatMessage, exchange: Exchange): Promise<void> {
  if (!exchange.lines.some((line) => line.type === "offer" && isAsked(line.who))) return;
  const { title, lines } = view(exchange, viewerOf());
  if (!title || !lines.some(({ type }) => type === "offer")) return;
  await diceLanded(message);
  await pause(LOOK_MS);
  if (!isOnScreen(`${within(exchange.intent.id)} [data-click=offer]`))
    notify("info", tell(text("PNP.Waiting.Offer", { title })));
}

/** Sees that a question reaches the user to whom it is put, whichever tab of the sidebar they are on. */
export function watchQuestions(): void {
  for (const exchange of ledger().waiting()) if (lookUp(exchange.intent.fight ?? "")) follow(exchange);
  listen([EXCHANGE], (message: ChatMessage) => {
    const exchange = exchangeOn(message);
    if (!exchange) return;
    follow(exchange);
    void pointToOffers(message, exchange);
  });
}
