import * as v from "valibot";
import { GAMES } from "./character";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import { ref } from "../../engine/intent";
import { procedure } from "../../engine/action";
import type { Stage } from "../../engine/world-reader";
import type { Fight } from "../../engine/world";
import { GAME_PROCEDURES } from "../game-procedures";
import { GAME_PLAY } from "../index";

/** Where a fight stands. An intent to move on names it, so that a second click cannot move on twice. */
export function momentOf(fight: Fight, stage: Stage): string {
  return `${fight.round} ${(fight.game && GAME_PLAY[fight.game].active(fight, stage)) ?? ""}`;
}

export const advance = procedure({
  kind: "fight.advance",
  by: "owner",
  card: "step",
  args: v.object({ fight: ref, to: v.picklist(["turn", "round"]), from: ref, actor: v.optional(ref) }),
  run(play, { fight: uuid, to, from, actor }) {
    const fight = play.fight(uuid);
    if (!fight.game) throw new Refusal("PNP.Refused.NobodyFights");
    if (from !== momentOf(fight, play)) throw new Refusal("PNP.Refused.FightMovedOn");
    if (!play.byGM && (to === "round" || !fight.round)) throw new Refusal("PNP.Refused.GMOnly");
    GAME_PROCEDURES[fight.game].advance(play, fight, { to: fight.round ? to : "round", actor });
  },
});

/** P7: for those in one fight, or with no fight named, for everyone. */
export const endScene = procedure({
  kind: "scene.end",
  by: "gm",
  card: "action",
  args: v.object({ fight: v.optional(ref) }),
  run(play, { fight }) {
    play.title = text("PNP.Scene.Ends");
    // The card outlives the fight, which is deleted straight after it.
    const present = play.once("present", () =>
      fight ? play.fighters(play.fight(fight)).map(({ actor }) => actor) : null,
    );
    for (const game of GAMES) {
      const characters = present
        ? [...new Set(present)].flatMap((uuid) => play.find(uuid, game) ?? [])
        : play.everyone(game);
      if (characters.length) GAME_PROCEDURES[game].endScene(play, characters);
    }
    if (!play.lines.length) play.note(text("PNP.Scene.NothingToClear"));
  },
});

/** P1, C5. Drama that the GM has awarded beyond the starting amount is kept. */
export const refillDrama = procedure({
  kind: "drama.refill",
  by: "gm",
  card: "step",
  args: v.object({}),
  run(play) {
    play.title = text("PNP.Scene.DramaRefilled");
    play.announced = true;
    for (const character of GAMES.flatMap((game) => play.everyone(game))) {
      const drama = GAME_PLAY[character.game].fullDrama(character.system, play);
      if (character.system.drama < drama) play.change(character, { system: { drama } });
    }
  },
});
