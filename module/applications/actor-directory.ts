// Our buttons at the top of the Actors tab.
import { showingRefusals } from "../documents/refusals";
import { currentUser, listen, translate } from "../foundry";
import { loadParty } from "./party";

interface DirectoryButton {
  /** The button's `data-open`. */
  id: string;
  label: string;
  isShown(user: User): boolean;
  open: () => Promise<unknown>;
}

const BUTTONS: DirectoryButton[] = [
  {
    id: "text",
    label: "PNP.Text.Button",
    isShown: (user) => user.can("ACTOR_CREATE"),
    open: async () => (await import("./character-text/create-form")).promptCharacters(),
  },
  { id: "party", label: "PNP.Party.Title", isShown: () => true, open: async () => (await loadParty()).openParty() },
];

/** Foundry may redraw only the list of actors, and keep the header. */
function addButtons(_directory: unknown, element: HTMLElement): void {
  if (element.querySelector(".pnp-directory-buttons")) return;
  const row = element.ownerDocument.createElement("div");
  row.className = "pnp pnp-directory-buttons";
  for (const { id, label, open } of BUTTONS.filter((each) => each.isShown(currentUser()))) {
    const button = row.appendChild(element.ownerDocument.createElement("button"));
    Object.assign(button, { type: "button", textContent: translate(label) }).dataset.open = id;
    button.addEventListener("click", () => void showingRefusals(open));
  }
  element.querySelector(".header-actions")?.append(row);
}

/** Called in `init`, because Foundry draws the sidebar before the game is ready. */
export const registerDirectoryButtons = () => listen(["renderActorDirectory"], addButtons);
