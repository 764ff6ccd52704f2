// Node has no translations, so the library brings its English along. Foundry never loads this file.
import areas from "../../lang/en/areas.json" with { type: "json" };
import complications from "../../lang/en/cards-complications.json" with { type: "json" };
import cards from "../../lang/en/cards.json" with { type: "json" };
import effects from "../../lang/en/effects.json" with { type: "json" };
import engine from "../../lang/en/engine.json" with { type: "json" };
import pool from "../../lang/en/pool.json" with { type: "json" };
import tactics from "../../lang/en/tactics.json" with { type: "json" };
import { RULES_ENGLISH } from "../engine/english";
import { useEnglish } from "./english";

useEnglish(
  new Map([
    ...RULES_ENGLISH,
    ...Object.entries({ ...areas, ...cards, ...complications, ...effects, ...engine, ...pool, ...tactics }),
  ]),
);
