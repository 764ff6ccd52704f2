import { currentUser } from "../../../foundry/documents";
import { translate } from "../../../foundry/notices";
import { move, moveAttempt, movedAlready } from "../../../games/pool/areas/actions/move";
import {
  canTackle,
  chanceToForce,
  obstacleToTackle,
  standingRoll,
  tackle,
  tackleAttempt,
  testOf,
} from "../../../games/pool/areas/actions/overcome-obstacle";
import {
  blockersOn,
  describeObstacle,
  type Standpoint,
  standpointOf,
  wayName,
  wayTo,
} from "../../../games/pool/areas/position";
import { same } from "../../../engine/changes";
import type { Stage } from "../../../engine/world-reader";
import { tell, viewerOf } from "../../../foundry/live/viewer";
import { liveStage } from "../../../foundry/live/world";
import { poolFor } from "../../../games/pool/dice-pool";
import { skillKey, skillsOf } from "../../../games/pool/traits";
import { neighbours } from "../../../games/pool/areas/rules/graph";
import { MOVE_MODES, type MoveMode } from "../../../games/pool/areas/rules/map";
import type { Obstacle } from "../../../games/pool/areas/rules/move";
import { successChance } from "../../../games/pool/rules/odds";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { act } from "../../base/act";
import type { FormValues } from "../../base/controls";
import { askForm } from "../../base/form";
import { areaOptions } from "./panel";
import { choicesIn, initialChoices, poolActions, poolFields, poolPreview } from "./pool-fields";
import { stopsOf } from "./route-preview";

/** A character and the fight whose map they move on, by uuid. */
export interface Mover {
  actor: string;
  fight: string | undefined;
}

function standing({ actor, fight }: Mover): { stage: Stage; standpoint: Standpoint } {
  const stage = liveStage(fight);
  return { stage, standpoint: standpointOf(stage, stage.character(actor, "pool"), currentUser().isGM) };
}

function planned(mover: Mover, values: FormValues) {
  const { actor } = mover;
  const { stage, standpoint } = standing(mover);
  const { character } = standpoint;
  const mode = MOVE_MODES.find((each) => each === values.text("mode")) ?? "foot";
  const choices = { ...choicesIn(values, stage, character), skill: values.text("skill") };
  const plan = wayTo(standpoint, values.text("to"), mode);
  const attempt = moveAttempt(stage, character, choices);
  const shown = { previewed: poolFor(stage, character, attempt).dice, path: plan.path };
  return { stage, standpoint, plan, attempt, shown, args: { actor, to: values.text("to"), mode, ...choices } };
}

/** What was on screen for these choices. Enter can outrun the redraw for the last keystroke. */
function asShown<Args, Shown>(now: { args: Args; shown: Shown }, last: typeof now | undefined): Args & Shown {
  return { ...now.args, ...(last && same(last.args, now.args) ? last : now).shown };
}

/** A2: shows the route and the pool, and rolls the move. A route that starts at an obstacle asks for that roll instead. */
export function askMove(mover: Mover, wanted: { to?: string; mode?: MoveMode } = {}): Promise<ChatMessage | undefined> {
  const { standpoint: start } = standing(mover);
  const { mode = "foot" } = wanted;
  if (wanted.to) {
    const { legs, obstacle } = wayTo(start, wanted.to, mode);
    if (!legs.length && obstacle && canTackle(obstacle)) return askTackle(mover, obstacle.link.id);
  }
  const to = wanted.to ?? neighbours(start.map, start.area.id)[0]?.id;
  if (!to) throw new Refusal("PNP.Map.NoWays");
  let last: ReturnType<typeof planned> | undefined;

  return askForm({
    title: text("PNP.Map.Move.Title", { who: named(start.character) }),
    submitLabel: translate("PNP.Map.Move.Roll"),
    partial: "pnp-map-move-form",
    width: 420,
    initial: {
      to,
      mode,
      skill: skillKey(start.character, "athletics"),
      ...initialChoices(liveStage(mover.fight), start.character),
    },
    actions: poolActions,
    context(values) {
      const { stage, standpoint } = standing(mover);
      const { character, map, area } = standpoint;
      const skill = values.text("skill");
      return {
        options: areaOptions({ areas: map.areas.filter((each) => each !== area) }, values.text("to")),
        modes: MOVE_MODES.map((id) => ({
          id,
          name: translate(`PNP.Map.Mode.${id}`),
          chosen: id === values.text("mode"),
        })),
        skills: skillsOf(character).map(({ key, name }) => ({ id: key, name, chosen: key === skill })),
        ...poolFields(values, stage, character),
      };
    },
    preview(values) {
      const { stage, standpoint, plan, attempt } = (last = planned(mover, values));
      const whole = (dice: number) => stopsOf(stage, standpoint, plan, dice).at(-1)?.chance;
      const pool = poolPreview(stage, standpoint.character, attempt, whole);
      const obstacle = plan.obstacle ? [describeObstacle(standpoint, plan.obstacle)] : [];
      const warnings = [...obstacle, ...movedAlready(standpoint), ...pool.objections];
      return { ...pool, stops: stopsOf(stage, standpoint, plan, pool.dice), warnings };
    },
    submit: (values) => act(move, asShown(planned(mover, values), last), { fight: mover.fight }),
  });
}

/** Where a blocker's ratings are secret and they have yet to roll, the chance is given against each roll instead. */
function tackleOdds(stage: Stage, standpoint: Standpoint, obstacle: Obstacle, dice: number) {
  if (!stage.preferences.showOdds) return [];
  const at = (difficulty: number) => successChance({ dice, difficulty }, stage.rulings.pool);
  const label = translate("PNP.Pool.Odds.ToSucceed");
  const test = testOf(obstacle);
  if (test) return [{ label, chance: at(test.difficulty) }];
  const viewer = viewerOf(undefined, stage);
  const known = blockersOn(standpoint, obstacle.link).every(
    ({ fighter }) => viewer.knows(fighter.actor) || standingRoll(standpoint.fight, fighter) !== null,
  );
  if (known) return [{ label, chance: chanceToForce(stage, standpoint, obstacle, dice) }];
  return [0, 1, 2, 3, 4].map((best) => ({ label: tell(text("PNP.Map.Move.IfBest", { best })), chance: at(best + 1) }));
}

/** A4: shows what an obstacle takes, and rolls to open it, force it or get through it. */
export function askTackle(mover: Mover, link: string): Promise<ChatMessage | undefined> {
  const { actor, fight } = mover;
  const facing = (values: FormValues) => {
    const { stage, standpoint } = standing(mover);
    const { character } = standpoint;
    const obstacle = obstacleToTackle(standpoint, link);
    const choices = choicesIn(values, stage, character);
    const attempt = tackleAttempt(stage, character, obstacle, choices);
    const shown = { previewed: poolFor(stage, character, attempt).dice, obstacle: obstacle.kind };
    return { stage, standpoint, obstacle, attempt, shown, args: { actor, link, ...choices } };
  };
  const { stage, standpoint: start } = standing(mover);
  const first = obstacleToTackle(start, link);
  const way = wayName(start.map, first.link, first.to);
  let last: ReturnType<typeof facing> | undefined;

  return askForm({
    title: text(`PNP.Area.Tackle.Title.${first.kind}`, { who: named(start.character), way }),
    submitLabel: translate("PNP.Map.Move.Roll"),
    partial: "pnp-map-tackle-form",
    width: 420,
    initial: initialChoices(stage, start.character),
    actions: poolActions,
    context(values) {
      const { stage, standpoint } = standing(mover);
      const about = describeObstacle(standpoint, obstacleToTackle(standpoint, link));
      return { about, ...poolFields(values, stage, standpoint.character) };
    },
    preview(values) {
      const { stage, standpoint, obstacle, attempt } = (last = facing(values));
      const odds = (dice: number) => tackleOdds(stage, standpoint, obstacle, dice);
      const pool = poolPreview(stage, standpoint.character, attempt, (dice) => {
        const [only, another] = odds(dice);
        return another ? undefined : only?.chance;
      });
      return { ...pool, odds: odds(pool.dice), warnings: pool.objections };
    },
    submit: (values) => act(tackle, asShown(facing(values), last), { fight }),
  });
}
