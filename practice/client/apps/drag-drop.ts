import { plain, type Plain } from "../../shared/objects";
import { guarded } from "../faults";

interface Config {
  dragSelector?: string | null;
  dropSelector?: string | null;
  permissions?: Record<string, ((selector?: string | null) => boolean) | undefined>;
  callbacks?: Record<string, ((event: DragEvent) => unknown) | undefined>;
}

export function getDragEventData(event: DragEvent): Plain {
  try {
    return plain(JSON.parse(event.dataTransfer?.getData("text/plain") ?? ""));
  } catch {
    return {};
  }
}

export const setDragData = (event: DragEvent, data: Plain): void =>
  event.dataTransfer?.setData("text/plain", JSON.stringify(data));

export class DragDrop {
  static implementation = DragDrop;

  constructor(readonly config: Config = {}) {}

  /** Binding again replaces the handlers, so one drop is handled once. */
  bind(root: HTMLElement): this {
    const { dragSelector, dropSelector, permissions = {}, callbacks = {} } = this.config;
    const run = (event: DragEvent) => void guarded(() => callbacks[event.type]?.(event));
    const mayDrag = permissions.dragstart?.(dragSelector) ?? true;
    for (const element of dragSelector ? root.querySelectorAll<HTMLElement>(dragSelector) : []) {
      element.draggable = mayDrag;
      element.ondragstart = !mayDrag
        ? null
        : (event) => {
            run(event);
            if (event.dataTransfer?.items.length) event.stopPropagation();
          };
    }
    const mayDrop = permissions.drop?.(dropSelector) ?? true;
    const zones =
      !dropSelector || root.matches(dropSelector) ? [root] : root.querySelectorAll<HTMLElement>(dropSelector);
    for (const zone of zones) {
      zone.ondragover = zone.ondrop = !mayDrop
        ? null
        : (event) => {
            event.preventDefault();
            run(event);
          };
    }
    return this;
  }
}
