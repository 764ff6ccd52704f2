import { Refusal } from "../../engine";
import { currentUser, template } from "../../foundry";
import { readActor } from "../../foundry/live/world";
import { editsDone } from "../base/edit";
import { print } from "../base/print";
import { printedDetails } from "../games";
import { readableLines } from "../rich-text/readable-text";
import { characterContext } from "./character-context";
import { fitPage } from "./fit-page";

/** Prints, on one page, what this user sees on a character's sheet. */
export async function printCharacter(actor: Actor, within: HTMLElement): Promise<void> {
  await editsDone(actor, ...actor.items.contents);
  const { character, world } = readActor(actor);
  if (!character || !actor.testUserPermission(currentUser(), "OBSERVER")) throw new Refusal("PNP.Print.Hidden");
  const context = {
    ...(await characterContext(actor, { editable: false })),
    ...(await printedDetails(character, world)),
    look: readableLines(character.system.look, actor.isOwner),
    notes: readableLines(character.system.notes, actor.isOwner),
  };
  const job = { title: actor.name, template: template("sheets/print"), className: "pnp-character-printer" };
  await print(within, { ...job, context, adjust: fitPage });
}
