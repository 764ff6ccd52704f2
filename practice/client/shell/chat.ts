import { escapeHTML, messageOf, type Plain } from "../../shared/objects";
import { counters, track } from "../activity";
import { Roll } from "../dice/roll";
import { ChatMessage } from "../documents/chat-message";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { currentMode, MODE_KEY, MODES } from "../privacy";
import { settings } from "../settings";
import { game } from "../state";
import { h, live } from "./dom";
import { tell } from "./notifications";

const BATCH = 50;
const NEAR_BOTTOM_PX = 60;

export class ChatLog {
  readonly element: HTMLElement;
  #log = h("ol.chat-log.plain");
  #scroller: HTMLElement;
  #earlier = h("button.wide", { onclick: () => this.showEarlier() }, "Show earlier messages");
  #drawn = new Map<string, HTMLElement>();
  #versions = new Map<string, number>();
  #following = true;

  constructor() {
    const onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
      // The log also scrolls when it grows, and only the reader's going back should stop it following.
      if (scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX) this.#following = true;
      else if (scrollTop < lastTop) this.#following = false;
      lastTop = scrollTop;
    };
    let lastTop = 0;
    this.#scroller = h("div.chat-scroll", { tabindex: 0, onscroll }, this.#earlier, this.#log);
    this.element = h(
      "section.sidebar-tab.chat-sidebar",
      { id: "chat", "aria-label": "Chat" },
      this.#scroller,
      this.#form(),
    );
    new ResizeObserver(() => this.#following && this.scrollBottom()).observe(this.#log);
  }

  #form(): HTMLElement {
    const onkeydown = async (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      const typed = input.value;
      input.value = "";
      await this.processMessage(typed).catch((error: unknown) => {
        input.value = typed;
        tell(messageOf(error));
      });
    };
    const words = { "aria-label": "Chat message", placeholder: "Say something, or /r 2d6" };
    const input = h("textarea", { id: "chat-message", rows: 2, ...words, onkeydown }) as HTMLTextAreaElement;
    const onchange = ({ target }: Event) => settings.set("core", MODE_KEY, (target as HTMLSelectElement).value);
    const picker = live(h("label.row"), ["Setting"], () => {
      const choices = Object.entries(MODES).map(([value, { label }]) =>
        h("option", { value, selected: value === currentMode() }, label),
      );
      return ["Rolls are", h("select", { id: "privacy", "data-key": "privacy", onchange }, choices)];
    });
    return h("div.chat-form", {}, picker, input);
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
    await Promise.all(waiting.slice(-BATCH).map((message) => this.updateMessage(message)));
  }

  /** Builds the message's element anew, and adds, replaces or removes it. */
  updateMessage(message: ChatMessage): Promise<void> {
    return track(this.#draw(message).catch((error: unknown) => void fault(error)));
  }

  async #draw(message: ChatMessage): Promise<void> {
    const { id } = message;
    const version = (this.#versions.get(id) ?? 0) + 1;
    this.#versions.set(id, version);
    const shown = game.messages.has(id) && message.visible;
    if (shown) counters.renders.ChatMessage = (counters.renders.ChatMessage ?? 0) + 1;
    const element = shown ? await message.renderHTML() : undefined;
    if (this.#versions.get(id) !== version) return;
    const old = this.#drawn.get(id);
    if (!element) {
      old?.remove();
      this.#drawn.delete(id);
      if (!game.messages.has(id)) this.#versions.delete(id);
      return;
    }
    if (old) old.replaceWith(element);
    else {
      const ids = [...game.messages.keys()];
      const next = ids.slice(ids.indexOf(id) + 1).find((later) => this.#drawn.has(later));
      this.#log.insertBefore(element, this.#drawn.get(next ?? "") ?? null);
    }
    this.#drawn.set(id, element);
    if (this.#following) this.scrollBottom();
  }
}
