// Node has no translations. An entry point for it imports this file, which gives the rules' refusals English messages.
import areas from "../../lang/en/rules/areas.json" with { type: "json" };
import characterText from "../../lang/en/rules/character-text.json" with { type: "json" };
import deckFile from "../../lang/en/rules/deck-file.json" with { type: "json" };
import fields from "../../lang/en/rules/fields.json" with { type: "json" };
import input from "../../lang/en/rules/input.json" with { type: "json" };
import { translateRefusalsWith } from "./refusal";

export const RULES_ENGLISH = new Map(Object.entries({ ...areas, ...characterText, ...deckFile, ...fields, ...input }));

translateRefusalsWith((key) => RULES_ENGLISH.get(key) ?? key);
