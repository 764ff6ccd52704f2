import { Refusal } from "../../../engine";
import { translate } from "../../../foundry/notices";
import { block } from "../../../games/pool/areas/actions/block";
import { place, setVisibility } from "../../../games/pool/areas/actions/edit-map";
import { MOVE_MODES } from "../../../games/pool/areas/rules/map";
import { act } from "../../base/act";
import { labelOf, valueOf } from "../../base/controls";
import type { Handlers } from "../../base/windows";
import type { Choice } from "./context";
import type { Editor } from "./editor";
import type { Control } from "./form-changes";
import { askMove, askObstacle } from "./roll-forms";

export interface Chooser {
  /** As it is drawn: with a player's own character and their Area filled in. */
  readonly choice: Choice;
  choose(choice: Partial<Choice>, options?: { reveal?: boolean }): Promise<void>;
}

/** The Area or link that a control belongs to. By the time that a field is left, another may have been chosen. */
const areaAt = (target: HTMLElement) => target.closest<HTMLElement>("[data-area]")?.dataset.area ?? "";
const linkAt = (target: HTMLElement) => target.closest<HTMLElement>("[data-link]")?.dataset.link ?? "";
const picked = (target: HTMLElement) => String(valueOf(target) ?? "");

function controlOf(target: HTMLElement): Control {
  const value = valueOf(target);
  // On its way to the referee, NaN would become null, which means "no limit".
  if (Number.isNaN(value)) throw new Refusal("PNP.Map.NotANumber", { name: labelOf(target) });
  return { path: target.dataset.path ?? "", value: typeof value === "string" ? value.trim() : value };
}

/** What anyone can do in the map window. */
export function playActions(chooser: Chooser, fight: string): Handlers {
  const { actor = "", area, mode } = chooser.choice;
  return {
    chooseArea: (target) => chooser.choose({ area: areaAt(target), link: undefined }),
    chooseLink: (target) => chooser.choose({ link: linkAt(target) }),
    choosePiece: (target) => chooser.choose({ actor: target.dataset.actor, area: undefined, link: undefined }),
    pickPiece: (target) => chooser.choose({ actor: picked(target) }),
    pickArea: (target) => chooser.choose({ area: picked(target), link: undefined }, { reveal: true }),
    pickMode: (target) => chooser.choose({ mode: MOVE_MODES.find((each) => each === picked(target)) ?? "foot" }),
    back: () => chooser.choose({ link: undefined }),
    move: () => askMove({ actor, fight }, { to: area, mode }),
    overcome: (target) => askObstacle({ actor, fight }, linkAt(target)),
    block: (target) => act(block, { actor, link: target.dataset.blocking ? "" : linkAt(target) }, { fight }),
  };
}

/** What only the GM can. */
export function editActions(chooser: Chooser, editor: Editor): Handlers {
  const { actor = "" } = chooser.choice;
  const { fight } = editor;
  /** A refused value must not stay on screen as if it had been stored. */
  const restore = (error: unknown) => {
    void chooser.choose({});
    throw error;
  };
  const complication = { name: translate("PNP.Map.Complication"), melee: true, ranged: true, movement: true };
  return {
    place: (target) => act(place, { fight, actors: [actor], area: areaAt(target) }),
    placeRest: (target) => act(place, { fight, actors: target.dataset.actors?.split(" ") ?? [], area: areaAt(target) }),
    setArea: (target) => editor.setArea(areaAt(target), controlOf(target)).catch(restore),
    setLink: (target) => editor.setLink(linkAt(target), controlOf(target)).catch(restore),
    setVisibility: (target) => {
      const { value } = controlOf(target);
      return act(setVisibility, { fight, visibility: value === null ? null : Number(value) }).catch(restore);
    },
    addComplication: (target) => editor.setComplications(areaAt(target), (list) => [...list, complication]),
    removeComplication: (target) =>
      editor.setComplications(areaAt(target), (list) => list.filter((_, at) => String(at) !== target.dataset.index)),
    join: (target) => {
      const list = target.parentElement?.querySelector<HTMLElement>("select");
      return list && editor.join(areaAt(target), picked(list));
    },
    split: async (target) => {
      if (await editor.askSplit(linkAt(target)))
        await chooser.choose({ area: editor.map.areas.at(-1)?.id, link: undefined });
    },
    removeLink: (target) => editor.removeLink(linkAt(target)),
    dissolve: (target) => editor.askRemove(areaAt(target), "dissolve"),
    removeArea: (target) => editor.askRemove(areaAt(target), "delete"),
    undo: () => editor.undo(),
  };
}
