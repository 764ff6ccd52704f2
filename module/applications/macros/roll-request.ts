import { checkedNonBlank, COLUMNS, parse, Refusal, shortText, text, wholeNumber } from "../../engine";
import { create, currentUser, translate } from "../../foundry";
import { gmIds } from "../../foundry/live/mirrors";
import { ATTRIBUTES, CORE_SKILLS, MAX_DICE } from "../../games";
import { promptForm } from "../base/form";

interface RollRequest {
  /** User ids. */
  users: string[];
  /** A column, an attribute or the name of a skill. */
  trait: string;
  difficulty?: number;
}

const isColumn = (trait: string): boolean => COLUMNS.some((column) => column === trait.toLowerCase());

function whisper({ users, trait, difficulty }: RollRequest): Promise<ChatMessage> {
  if (!users.length || !users.every((id) => game.users?.get(id))) throw new Refusal("PNP.Ask.Nobody");
  parse(shortText, checkedNonBlank(text("PNP.Ask.Trait"), trait), text("PNP.Ask.Trait"));
  if (/[[\]=]/.test(trait)) throw new Refusal("PNP.Ask.BadName", { name: trait });
  const against =
    difficulty === undefined ? "" : `, difficulty=${wholeNumber(text("PNP.Term.Difficulty"), difficulty, 1, MAX_DICE)}`;
  const link = isColumn(trait) ? `@Pull[${trait}]` : `@Roll[${trait}${against}]`;
  const content = `<p>${foundry.utils.escapeHTML(`${translate("PNP.Ask.Message")} ${link}`)}</p>`;
  return create("ChatMessage", { content, whisper: [...new Set([...users, ...gmIds()])] });
}

/** Whispers a clickable roll to some players. Without `request`, a form asks whom and for what. */
export function askForRoll(request?: RollRequest): Promise<ChatMessage | undefined> {
  if (!currentUser().isGM) throw new Refusal("PNP.Refused.GMOnly");
  if (request) return whisper(request);
  const players = game.users?.filter((user) => !user.isGM) ?? [];
  return promptForm({
    title: translate("PNP.Ask.Title"),
    submitLabel: translate("PNP.Ask.Submit"),
    partial: "pnp-ask",
    initial: { users: players.filter(({ active }) => active).map(({ id }) => id), trait: ATTRIBUTES[0] },
    context: (values) => ({
      players: players.map(({ id, name }) => ({ id, name, asked: values.all("users").includes(id) })),
      attributes: ATTRIBUTES,
      skills: Object.keys(CORE_SKILLS),
      columns: COLUMNS,
      trait: values.text("trait"),
      skill: values.text("skill"),
      difficulty: values.text("difficulty"),
      rolled: !isColumn(values.text("trait")),
    }),
    submit: (values) => {
      const trait = values.text("trait") || values.text("skill");
      const difficulty = isColumn(trait) ? undefined : values.number("difficulty");
      return whisper({ users: values.all("users"), trait, difficulty });
    },
  });
}
