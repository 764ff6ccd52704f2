import * as v from "valibot";
import { defineAction } from "../../engine/action";
import { ref } from "../../engine/intent";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import type { Fight } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { GAME_PROCEDURES } from "../game-procedures";
import { GAMES } from "../index";
import { GAME_IDS } from "./character";

/** Where a fight stands. An intent to move on names it, so that a second click cannot move on twice. */
export function turnStamp(fight: Fight, world: WorldReader): string {
  return `${fight.round} ${(fight.game && GAMES[fight.game].active(fight, world)) ?? ""}`;
}

export const advance = defineAction({
  kind: "fight.advance",
  by: "owner",
  card: "step",
  args: v.object({ fight: ref, to: v.picklist(["turn", "round"]), from: ref, actor: v.optional(ref) }),
  run(context, { fight: uuid, to, from, actor }) {
    const fight = context.fight(uuid);
    if (!fight.game) throw new Refusal("PNP.Refused.NobodyFights");
    if (from !== turnStamp(fight, context)) throw new Refusal("PNP.Refused.FightMovedOn");
    if (!context.byGM && (to === "round" || !fight.round)) throw new Refusal("PNP.Refused.GMOnly");
    GAME_PROCEDURES[fight.game].advance(context, fight, { to: fight.round ? to : "round", actor });
  },
});

/** P7: for those in one fight, or with no fight named, for everyone. */
export const endScene = defineAction({
  kind: "scene.end",
  by: "gm",
  card: "action",
  args: v.object({ fight: v.optional(ref) }),
  run(context, { fight }) {
    context.title = text("PNP.Scene.Ends");
    // The card outlives the fight, which is deleted straight after it.
    const present = context.once("present", () =>
      fight ? context.fighters(context.fight(fight)).map(({ actor }) => actor) : null,
    );
    for (const game of GAME_IDS) {
      const characters = present
        ? [...new Set(present)].flatMap((uuid) => context.find(uuid, game) ?? [])
        : context.everyone(game);
      if (characters.length) GAME_PROCEDURES[game].endScene(context, characters);
    }
    if (!context.lines.length) context.note(text("PNP.Scene.NothingToClear"));
  },
});

/** P1, C5. Drama that the GM has awarded beyond the starting amount is kept. */
export const refillDrama = defineAction({
  kind: "drama.refill",
  by: "gm",
  card: "step",
  args: v.object({}),
  run(context) {
    context.title = text("PNP.Scene.DramaRefilled");
    context.announced = true;
    for (const character of GAME_IDS.flatMap((game) => context.everyone(game))) {
      const drama = GAMES[character.game].fullDrama(character.system, context);
      if (character.system.drama < drama) context.change(character, { system: { drama } });
    }
  },
});
