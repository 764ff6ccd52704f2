// What can be done with effects, hazards and leaving a fight from a token on the canvas.
import { uniq } from "es-toolkit";
import { showingRefusals } from "../documents/refusals";
import { Refusal } from "../engine";
import { currentUser, icon, translate } from "../foundry";
import { onCanvas, tokenAt } from "../foundry/canvas/tokens";
import { gameOf } from "../foundry/live/world";
import { singleClick } from "./base/single-click";
import { dropOnCharacter } from "./effects/handlers";

interface HudButton {
  label: string;
  img: string;
  column: "left" | "right";
  isForGM?: boolean;
  run: (commands: typeof import("./effects/commands"), uuids: string[]) => unknown;
}

const BUTTONS: HudButton[] = [
  { label: "PNP.Effect.Add", img: icon("potion-ball"), column: "left", run: (all, uuids) => all.addEffectTo(uuids) },
  {
    label: "PNP.Hazard.Name",
    img: icon("hazard-sign"),
    column: "left",
    isForGM: true,
    run: (all, uuids) => all.hazardFor(uuids),
  },
  {
    label: "PNP.Marker.fled",
    img: icon("exit-door"),
    column: "right",
    run: (all, uuids) => all.withdrawAll(uuids, "fled"),
  },
  {
    label: "PNP.Marker.surrendered",
    img: icon("flying-flag"),
    column: "right",
    run: (all, uuids) => all.withdrawAll(uuids, "surrendered"),
  },
  {
    label: "PNP.Withdraw.Return",
    img: icon("return-arrow"),
    column: "right",
    run: (all, uuids) => all.withdrawAll(uuids, null),
  },
];

/** The characters of a token and of the selected tokens, as far as they are this user's. */
function ownCharacters(token: Token): string[] {
  const actors = [token, ...(canvas?.tokens?.controlled ?? [])].map(({ actor }) => actor);
  return uniq(actors.flatMap((actor) => (gameOf(actor) && actor?.isOwner && actor.uuid) || []));
}

function hudButton({ label, img, run }: HudButton, token: Token): HTMLElement {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "control-icon pnp-hud" });
  button.setAttribute("aria-label", translate(label));
  button.dataset.tooltip = label;
  button.append(Object.assign(document.createElement("img"), { src: img, alt: "" }));
  const onClick = singleClick(() => {
    const uuids = ownCharacters(token);
    return showingRefusals(async () => run(await import("./effects/commands"), uuids));
  });
  button.addEventListener("click", (event) => onCanvas(() => onClick(button, event)));
  return button;
}

/** The HUD may have been drawn again, or for another token, while this code was loading. */
export function addHudButtons({ object: token }: { object?: Token | null }, element: HTMLElement): void {
  for (const old of element.querySelectorAll(".pnp-hud")) old.remove();
  if (!token?.actor?.isOwner || !gameOf(token.actor)) return;
  for (const button of BUTTONS.filter(({ isForGM }) => !isForGM || currentUser().isGM))
    element.querySelector(`.col.${button.column}`)?.append(hudButton(button, token));
}

/** Gives a dropped effect to the token under the pointer, and to everyone who is selected with it. */
export function dropOnToken(data: { x: number; y: number }): Promise<unknown> {
  return showingRefusals(() => {
    const actor = tokenAt(data)?.actor;
    if (!gameOf(actor) || !actor?.uuid) throw new Refusal("PNP.ActiveEffect.DropOnToken");
    return dropOnCharacter(actor.uuid, data);
  });
}
