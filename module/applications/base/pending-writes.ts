import { valueAt } from "../../engine";
import { documentHooks, listen } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { currentClaim } from "../../foundry/socket/claim";

/** How long windows wait for the next write. A referee that has gone silent must not freeze them. */
const SILENCE_MS = 5000;

interface Wait {
  done: Promise<void>;
  resolve: () => void;
  /** The ids of the cards' messages. A card that was abandoned earlier is not among them. */
  cards: Set<string>;
  /** The id of the user who is writing. */
  writer?: unknown;
  timer?: ReturnType<typeof setTimeout>;
}

let wait: Wait | undefined;

/** Resolves when the referee has finished the writes of the current card. Windows wait for it, to render only once. */
export const pendingWrites = (): Promise<void> | undefined => wait?.done;

function stopWaiting(): void {
  clearTimeout(wait?.timer);
  wait?.resolve();
  wait = undefined;
}

function newWait(): Wait {
  let resolve = (): void => undefined;
  const done = new Promise<void>((settle) => (resolve = settle));
  return { done, resolve, cards: new Set() };
}

/** Starts to wait, or goes on waiting, for a user who has just shown that they are at work. */
function waitFor(writer: unknown, cards: string[] = []): void {
  wait ??= newWait();
  for (const card of cards) wait.cards.add(card);
  wait.writer = writer;
  clearTimeout(wait.timer);
  wait.timer = setTimeout(stopWaiting, SILENCE_MS);
}

const unfinishedCards = (): string[] =>
  messageIndex()
    .unfinished()
    .map(({ message }) => message);

/** A document hook's last arguments are the write's options and the id of its user. */
export function watchPendingWrites(): void {
  listen(documentHooks("ChatMessage"), ({ id }: ChatMessage, ...rest: unknown[]) => {
    const unfinished = unfinishedCards();
    const user = rest.at(-1);
    if (id && unfinished.includes(id)) waitFor(user, [id]);
    else if (!unfinished.some((card) => wait?.cards.has(card))) stopWaiting();
    else if (user === wait?.writer && valueAt(rest.at(-2), "referee")) waitFor(user);
  });
  // This also starts a new wait, when a slow referee carries on or another takes over.
  listen(["updateActor", "updateCombat", "updateCombatant"], (...args: unknown[]) => {
    const cards = valueAt(args.at(-2), "referee") === currentClaim() ? unfinishedCards() : [];
    if (cards.length) waitFor(args.at(-1), cards);
  });
  listen(["createActiveEffect", "deleteActiveEffect"], (...args: unknown[]) => {
    if (wait && args.at(-1) === wait.writer) waitFor(wait.writer);
  });
  listen(["userConnected"], ({ id }: User, isConnected: boolean) => {
    if (!isConnected && id === wait?.writer) stopWaiting();
  });
}
