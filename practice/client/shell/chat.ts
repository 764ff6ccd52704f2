import { escapeHTML, type Plain } from "../../shared/objects";
import { counters, track } from "../activity";
import { generation } from "../address";
import { SidebarTab } from "../apps/sidebar-tab";
import { Roll } from "../dice/roll";
import { ChatMessage } from "../documents/chat-message";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { game } from "../state";
import { chatForm } from "./chat-form";
import { clearNotifications, notifyOf, updateNotification } from "./chat-notifications";
import { h } from "./dom";
import { contextMenu, menuEntry } from "./menu";
import { isShowing } from "./sidebar";

const BATCH = 50;
const NEAR_BOTTOM_PX = 20;

const messageAt = ({ dataset }: HTMLElement) => game.messages.get(dataset.messageId);
const mayChange = (message?: ChatMessage) => (game.user.isGM || message?.isAuthor) && message?.isContentVisible;

const MENU = [
  menuEntry({
    key: "CHAT.RevealMessage",
    words: "Reveal to Everyone",
    offered: (entry) => mayChange(messageAt(entry)) && messageAt(entry)?.whisper.length !== 0,
    choose: (entry) => messageAt(entry)?.update({ whisper: [], blind: false }),
  }),
  menuEntry({
    key: "CHAT.ConcealMessage",
    words: "Make Private",
    offered: (entry) => mayChange(messageAt(entry)) && messageAt(entry)?.whisper.length === 0,
    choose: (entry) => {
      const whisper = game.users.filter((user) => user.isGM).map(({ id }) => id);
      return messageAt(entry)?.update({ whisper, blind: false });
    },
  }),
];

/** The log is light in either theme. It scrolls down for a new message, and not for one that grows. */
export class ChatLog extends SidebarTab {
  static override DEFAULT_OPTIONS: Plain = { id: "chat", classes: ["chat-sidebar"], window: { title: "Chat" } };

  readonly #log = h("ol.chat-log.plain.themed.theme-light");
  readonly #earlier = h("button.wide", { onclick: () => this.showEarlier() }, "Show earlier messages");
  readonly #scroller = h("div.chat-scroll", { tabindex: 0, onscroll: () => this.#measure() }, this.#earlier, this.#log);
  /** How often each message has been asked for, so that a slow drawing cannot replace a later one. */
  readonly #versions = new Map<string, number>();
  #atBottom = true;
  #scrollsOnShow = false;

  get isAtBottom(): boolean {
    this.#measure();
    return this.#atBottom;
  }

  /** Out of sight, the log is where it was last seen. */
  #measure(): void {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    if (clientHeight) this.#atBottom = scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX;
  }

  override _replaceHTML(_result: unknown, content: HTMLElement): void {
    if (!content.contains(this.#scroller)) content.append(this.#scroller, this.isPopout ? "" : chatForm());
  }

  override async _renderHTML(): Promise<void> {}

  override async _onFirstRender(): Promise<void> {
    contextMenu(this.element, ".chat-message", MENU);
    this.#log.replaceChildren();
    this.#versions.clear();
    await this.showEarlier();
    this.scrollBottom();
  }

  _onShow(): void {
    clearNotifications();
    if (this.#scrollsOnShow) this.scrollBottom();
    this.#scrollsOnShow = false;
  }

  async processMessage(typed: string): Promise<unknown> {
    const message = typed.trim();
    const speaker = ChatMessage.getSpeaker();
    if (!message || !Hooks.call("chatMessage", this, message, { user: game.userId, speaker })) return undefined;
    const [, command, rest = ""] = /^\/(\w+)\s*(.*)$/s.exec(message) ?? [];
    if (command === "r" || command === "roll") return Roll.create(rest || "?").toMessage({ speaker });
    if (command) throw new Error(`The practice table has no /${command}. It knows only /r.`);
    const data: Plain = { speaker, content: escapeHTML(message).replaceAll("\n", "<br>") };
    return ChatMessage.create(data);
  }

  scrollBottom(): void {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  async showEarlier(): Promise<void> {
    const waiting = game.messages.filter((message) => !this.#versions.has(message.id));
    this.#earlier.hidden = waiting.length <= BATCH;
    await track(Promise.all(waiting.slice(-BATCH).map((message) => this.#draw(message, false))));
  }

  /** Builds the message's element anew wherever it shows, and adds, replaces or removes it. */
  async updateMessage(message: ChatMessage, { isNew = false } = {}): Promise<void> {
    const logs = this.popout?.rendered ? [this, this.popout] : [this];
    const isUnseen = isNew && message.visible && !isShowing("chat") && logs.length === 1;
    const notification = isUnseen ? notifyOf(message) : updateNotification(message);
    const drawings = [notification, ...logs.map((log) => log.#draw(message, isNew))];
    await track(Promise.all(drawings)).catch(fault);
  }

  #elementOf(id: string): Element | null {
    return this.#log.querySelector(`:scope > [data-message-id="${id}"]`);
  }

  async #draw(message: ChatMessage, isNew: boolean): Promise<void> {
    const { id } = message;
    const version = (this.#versions.get(id) ?? 0) + 1;
    this.#versions.set(id, version);
    const isShown = () => game.messages.has(id) && message.visible;
    // In generation 13, an update that comes before the first drawing is done adds a second copy.
    const isAdded = generation === 13 && !this.#elementOf(id);
    if (isShown()) counters.renders.ChatMessage = (counters.renders.ChatMessage ?? 0) + 1;
    const element = isShown() ? await message.renderHTML() : undefined;
    if (!game.messages.has(id)) this.#versions.delete(id);
    if (!element || !isShown()) return this.#elementOf(id)?.remove();
    if (!isAdded && this.#versions.get(id) !== version) return;
    const old = isAdded ? null : this.#elementOf(id);
    if (old) old.replaceWith(element);
    else this.#insert(message, element, isNew);
  }

  #insert(message: ChatMessage, element: HTMLElement, isNew: boolean): void {
    const isLast = game.messages.contents.at(-1) === message;
    const scrolls = (isNew || isLast) && (this.isAtBottom || (isNew && message.isAuthor));
    const ids = [...game.messages.keys()];
    const later = new Set(ids.slice(ids.indexOf(message.id) + 1));
    const next = [...this.#log.children].find((each) => later.has(each.getAttribute("data-message-id") ?? ""));
    this.#log.insertBefore(element, next ?? null);
    if (!scrolls) return;
    this.scrollBottom();
    this.#scrollsOnShow = !this.#scroller.clientHeight;
  }
}
