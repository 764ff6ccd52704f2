// The window that makes characters from a GM's notes.
import { countBy, maxBy } from "es-toolkit";
import { type Game, Refusal, text } from "../../engine";
import { currentUser, localize, notify, translate } from "../../foundry";
import { gameOf, gameOfCombat } from "../../foundry/live/world";
import { GAME_IDS } from "../../games";
import { type ReadCharacter, readCharacters } from "../../games/character-text";
import type { FormValues } from "../base/controls";
import { selectOptions } from "../base/field-view";
import { coreUI, showSidebar } from "../sidebar";
import { checkOneGame, createActors, requireMayCreate, withUnreadInNotes } from "./create";
import { promptText } from "./text-form";
import { loadVocabulary } from "./vocabulary";

const viewedCombat = (): Combat | undefined => coreUI().combat.viewed ?? undefined;

/** For a character whose text fits both games: that of the fight in view, or else of most of the world's actors. */
export function usualGame(): Game {
  const combat = viewedCombat();
  const counts = countBy(game.actors?.contents ?? [], (actor) => gameOf(actor) ?? "");
  return (combat && gameOfCombat(combat)) ?? maxBy(GAME_IDS, (id) => counts[id] ?? 0) ?? "pool";
}

const fightOf = (values: FormValues) => (values.flag("fight") ? { combat: viewedCombat() } : undefined);

function check(characters: ReadCharacter[], values: FormValues): void {
  if (!characters.length) throw new Refusal("PNP.Text.Bad.Nobody");
  if (fightOf(values)) checkOneGame(characters, viewedCombat());
}

const draft = { text: "" };

/** Without `given`, it opens with whatever was last typed and not made. */
export async function promptCharacters(given?: string, played?: Game): Promise<Actor[] | undefined> {
  requireMayCreate();
  const vocabulary = await loadVocabulary();
  const chosen = (values: FormValues) => GAME_IDS.find((id) => id === values.text("game"));
  const actors = await promptText({
    title: translate("PNP.Text.Title"),
    submitLabel: translate("PNP.Text.Create"),
    initial: { text: given ?? draft.text, game: played ?? "" },
    draft: given === undefined ? draft : { text: given },
    read: (source, values) => readCharacters(source, vocabulary(), chosen(values), usualGame()),
    check,
    context: (values, characters) => ({
      games: selectOptions(["", ...GAME_IDS], values.text("game"), (id) =>
        translate(id ? `PNP.GameTitle.${id}` : "PNP.Text.EitherGame"),
      ),
      fight: currentUser().isGM && {
        label: viewedCombat() ? "PNP.Text.JoinFight" : "PNP.Text.NewFight",
        ticked: values.flag("fight"),
      },
      namesakes: characters.flatMap(({ actor }) => (game.actors?.getName(actor.name)?.visible ? actor.name : [])),
    }),
    async submit(characters, source, values) {
      const whole = characters.map((each) => withUnreadInNotes(each, source));
      const made = await createActors(whole, fightOf(values));
      if (fightOf(values)) showSidebar("combat");
      return made;
    },
  });
  if (!actors) return undefined;
  if (given === undefined) draft.text = "";
  notify("info", localize(text("PNP.Text.Created", { names: actors.map(({ name }) => name) })));
  return actors;
}
