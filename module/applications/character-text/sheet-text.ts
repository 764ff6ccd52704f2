// A sheet's own text: copying it, and editing it.
import { isModel } from "../../data/model";
import { Refusal, text, valueAt } from "../../engine";
import { actorAt, currentUser, localize, notify, queueOf, translate, writable } from "../../foundry";
import { gameOf, itemStateOf } from "../../foundry/live/world";
import {
  type ActorData,
  type ActorSource,
  editsFor,
  onlyCharacter,
  type ReadCharacter,
  readCharacters,
  wholeActor,
  writeCharacter,
} from "../../games/character-text";
import { htmlToText, textToHtml } from "../../games/common/rich-text";
import { ITEM_TYPES } from "../../games/schema";
import { editsDone } from "../base/edit";
import { itemData } from "./create";
import { promptText } from "./text-form";
import { loadVocabulary } from "./vocabulary";

const RICH_TEXT = ["look", "notes", "description"];

/** Someone who may only look at a sheet gets no secret passages. */
function withoutSecrets(system: object): object {
  const plain = (key: string) => textToHtml(htmlToText(String(valueAt(system, key)), { secrets: false }));
  return { ...system, ...Object.fromEntries(RICH_TEXT.filter((key) => key in system).map((key) => [key, plain(key)])) };
}

/** What is stored, without whatever Active Effects add, and without the items that their game has no use for. */
function sourceOf(actor: Actor): ActorSource {
  const type = gameOf(actor);
  if (!type || !isModel(actor.system) || !actor.testUserPermission(currentUser(), "OBSERVER"))
    throw new Refusal("PNP.Text.Bad.MayNotSee");
  const shown = (system: object) => (actor.isOwner ? system : withoutSecrets(system));
  const items = actor.items.contents.flatMap(itemStateOf).filter((item) => ITEM_TYPES[type].includes(item.type));
  return {
    name: actor.name,
    type,
    system: shown(actor.system.stored),
    items: items.map(({ id, name, type, system }) => ({ _id: id, name, type, system: shown(system) })),
  };
}

export async function actorAsText(actor: Actor): Promise<string> {
  await editsDone(actor, ...actor.items.contents);
  const vocabulary = await loadVocabulary();
  return writeCharacter(sourceOf(actor), vocabulary());
}

export async function copyAsText(actor: Actor): Promise<void> {
  await game.clipboard?.copyPlainText(await actorAsText(actor));
  notify("info", localize(text("PNP.Text.Copied", { name: actor.name })));
}

/** Items are deleted last, so that a write which fails has lost none. */
async function save(actor: Actor, opened: ActorData, ids: string[], edited: ReadCharacter): Promise<void> {
  if (!actor.pack && !actorAt(actor.uuid ?? "")) throw new Refusal("PNP.Refused.CharacterGone");
  const newId = () => foundry.utils.randomID();
  const { update, created, updated, deleted } = editsFor(opened, ids, edited.actor, sourceOf(actor), newId);
  const items = await Promise.all(created.map((index) => itemData(edited, index)));
  if (Object.keys(update).length) await writable(actor).update(update);
  if (updated.length) await writable(actor).updateEmbeddedDocuments("Item", updated);
  if (items.length) await writable(actor).createEmbeddedDocuments("Item", items);
  if (deleted.length) await writable(actor).deleteEmbeddedDocuments("Item", deleted);
}

/** For each actor, an edit that was closed unsaved, and the text that it began from. */
const drafts = new WeakMap<Actor, { from: string; text: string }>();

export async function editAsText(actor: Actor): Promise<void> {
  if (!actor.isOwner) throw new Refusal("PNP.Text.Bad.MayNotEdit");
  await editsDone(actor, ...actor.items.contents);
  const vocabulary = await loadVocabulary();
  const source = sourceOf(actor);
  const opened = wholeActor(source, vocabulary().rulings);
  const ids = source.items?.map(({ _id = "" }) => _id) ?? [];
  const from = writeCharacter(source, vocabulary());
  const earlier = drafts.get(actor);
  const draft = earlier?.from === from ? earlier : { from, text: from };
  drafts.set(actor, draft);
  const isSaved = await promptText({
    title: text("PNP.Text.EditTitle", { name: actor.token?.name ?? actor.name }),
    submitLabel: translate("PNP.Text.Save"),
    initial: { text: draft.text },
    draft,
    read: (typed) => readCharacters(typed, vocabulary(), opened.type),
    // A rating that is not understood would otherwise fall back to a new character's.
    check(characters) {
      if (onlyCharacter(characters).problems.length) throw new Refusal("PNP.Text.Bad.NotSaved");
    },
    context(_values, [edited]) {
      const deleted = edited ? editsFor(opened, ids, edited.actor, source, String).deleted : [];
      return { deleted: opened.items.flatMap(({ name }, index) => (deleted.includes(ids[index] ?? "") ? name : [])) };
    },
    async submit(characters) {
      await queueOf(actor).add(() => save(actor, opened, ids, onlyCharacter(characters)));
      return true;
    },
  });
  if (isSaved) drafts.delete(actor);
}
