import { COLUMNS, mention, text } from "../../engine";
import { hazard, previewHazard } from "../../games/cards/actions/hazard";
import type { Save } from "../../games/cards/hazard-args";
import { columnName } from "../../games/cards/pulls";
import type { CardCharacter } from "../../games/cards/schema/actor";
import type { HazardUI } from "../game-ui";

const saveChoice = (save: Save) => Promise.resolve({ save, name: columnName(save.column) });

export const cardHazards: HazardUI<CardCharacter, Save> = {
  action: hazard,
  saveNumber: "bumps",
  saveChoice,
  saves: () => Promise.all(COLUMNS.map((column) => saveChoice({ column, bumps: 0 }))),
  odds(world, target, damage, save) {
    const { harm, chance } = previewHazard(world, target, damage, save);
    return { label: text("PNP.Hazard.Form.Harms", { who: mention(target), harm }), chance };
  },
};
