// The two functions of `pool-and-pull/rules`.
import { once } from "es-toolkit";
import { checkArguments, checkedChoice } from "../../engine/input";
import { formatText } from "../../engine/text";
import { GAME_IDS } from "../common/character";
import { checkedRulings } from "../schema";
import { englishVocabulary } from "./english";
import { problemTexts, readCharacters } from "./read";
import type { ActorSource, ParsedCharacter, ParseOptions } from "./types";
import { writeCharacter } from "./write";

const vocabulary = once(() => englishVocabulary(checkedRulings({})));

/** Reads the characters in a text. What it does not understand is listed, and only a text past a limit is refused. */
export function parseCharacters(text: string, options: ParseOptions = {}): ParsedCharacter[] {
  checkArguments("options", options);
  const game = options.game === undefined ? undefined : checkedChoice("game", options.game, GAME_IDS);
  const localizer = { translate: vocabulary().words.translate, name: String };
  return readCharacters(text, vocabulary(), game).map(({ actor, problems, copies }) => ({
    actor,
    unread: problems.map(({ words }) => words),
    problems: problemTexts(text, problems).map((problem) => formatText(problem, localizer)),
    ...(copies && { copies }),
  }));
}

/** A character as text that `parseCharacters` reads back the same. */
export const formatCharacter = (actor: ActorSource): string => writeCharacter(actor, vocabulary());
