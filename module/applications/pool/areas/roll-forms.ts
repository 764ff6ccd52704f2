import { mention, Refusal, text, type WorldReader } from "../../../engine";
import { currentUser } from "../../../foundry/documents";
import { localizeForViewer, viewerOf } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
import { translate } from "../../../foundry/notices";
import { move, moveAttempt, moveObjections } from "../../../games/pool/areas/actions/move";
import {
  blockRollOf,
  canOvercome,
  chanceToForce,
  obstacleAttempt,
  overcomeObstacle,
  requireObstacle,
  testOf,
} from "../../../games/pool/areas/actions/overcome-obstacle";
import type { Position } from "../../../games/pool/areas/position";
import { blockersOn, describeObstacle, positionOf, routeTo, linkName } from "../../../games/pool/areas/position";
import { neighbours } from "../../../games/pool/areas/rules/graph";
import { MOVE_MODES, type MoveMode } from "../../../games/pool/areas/rules/map";
import type { Obstacle } from "../../../games/pool/areas/rules/move";
import { type Attempt, poolFor, rollObjections } from "../../../games/pool/dice-pool";
import { successChance } from "../../../games/pool/rules/odds";
import type { PoolCharacter } from "../../../games/pool/schema/actor";
import { skillKey, skillsOf } from "../../../games/pool/traits";
import { act } from "../../base/act";
import type { FormValues } from "../../base/controls";
import { askForm } from "../../base/form";
import { asksCount, asShown, choicesIn, countHandlers, initialChoices, poolView, typedIn } from "../pool-fields";
import { areaOptions } from "./panel";
import { stopsOf } from "./route-preview";

/** A character and the fight whose map they move on, by uuid. */
export interface Mover {
  actor: string;
  fight: string | undefined;
}

function standing({ actor, fight }: Mover): { world: WorldReader; position: Position } {
  const world = liveWorld(fight);
  return { world, position: positionOf(world, world.character(actor, "pool"), currentUser().isGM) };
}

function planned(mover: Mover, values: FormValues) {
  const { actor } = mover;
  const { world, position } = standing(mover);
  const { character } = position;
  const mode = MOVE_MODES.find((each) => each === values.text("mode")) ?? "foot";
  const choices = { ...choicesIn(values, world, character), skill: values.text("skill") };
  const plan = routeTo(position, values.text("to"), mode);
  const attempt = moveAttempt(world, character, choices);
  const shown = { previewed: poolFor(world, character, attempt).dice, path: plan.path };
  return { world, position, plan, attempt, shown, args: { actor, to: values.text("to"), mode, ...choices } };
}

function poolFields(values: FormValues, world: WorldReader, character: PoolCharacter) {
  return { counts: asksCount(world, character), typed: typedIn(values) };
}

/** The itemised pool, and what `chanceWith` makes of it as one, two or three actions. */
function poolPreview(
  world: WorldReader,
  character: PoolCharacter,
  attempt: Attempt,
  chanceWith: (dice: number) => number | undefined,
) {
  const pool = poolFor(world, character, attempt);
  const counts = world.preferences.showOdds && asksCount(world, character) ? [1, 2, 3] : [];
  const gambles = counts.flatMap((actions) => {
    const chance = chanceWith(poolFor(world, character, { ...attempt, choices: { ...attempt.choices, actions } }).dice);
    const label = actions > 1 ? text("PNP.Pool.Part.Actions", { actions }) : text("PNP.Pool.Form.OneAction");
    return chance === undefined ? [] : { count: actions, label, chance, chosen: actions === pool.actions };
  });
  return { ...poolView(pool, attempt.choices?.ticks), gambles };
}

/** A2: shows the route and the pool, and rolls the move. A route that starts at an obstacle asks for that roll instead. */
export function askMove(mover: Mover, wanted: { to?: string; mode?: MoveMode } = {}): Promise<ChatMessage | undefined> {
  const { position: start } = standing(mover);
  const { mode = "foot" } = wanted;
  if (wanted.to) {
    const { legs, obstacle } = routeTo(start, wanted.to, mode);
    if (!legs.length && obstacle && canOvercome(obstacle)) return askObstacle(mover, obstacle.link.id);
  }
  const to = wanted.to ?? neighbours(start.map, start.area.id)[0]?.id;
  if (!to) throw new Refusal("PNP.Map.NoWays");
  let last: ReturnType<typeof planned> | undefined;

  return askForm({
    title: text("PNP.Map.Move.Title", { who: mention(start.character) }),
    submitLabel: translate("PNP.Map.Move.Roll"),
    partial: "pnp-map-move-form",
    width: 420,
    initial: {
      to,
      mode,
      skill: skillKey(start.character, "athletics"),
      ...initialChoices(liveWorld(mover.fight), start.character),
    },
    actions: countHandlers,
    context(values) {
      const { world, position } = standing(mover);
      const { character, map, area } = position;
      const skill = values.text("skill");
      return {
        options: areaOptions({ areas: map.areas.filter(({ id }) => id !== area.id) }, values.text("to")),
        modes: MOVE_MODES.map((id) => ({
          id,
          name: translate(`PNP.Map.Mode.${id}`),
          chosen: id === values.text("mode"),
        })),
        skills: skillsOf(character).map(({ key, name }) => ({ id: key, name, chosen: key === skill })),
        ...poolFields(values, world, character),
      };
    },
    preview(values) {
      const { world, position, plan, attempt } = (last = planned(mover, values));
      const whole = (dice: number) => stopsOf(world, position, plan, dice).at(-1)?.chance;
      const pool = poolPreview(world, position.character, attempt, whole);
      const obstacle = plan.obstacle ? [describeObstacle(position, plan.obstacle)] : [];
      const warnings = [...obstacle, ...moveObjections(world, position, attempt)];
      return { ...pool, stops: stopsOf(world, position, plan, pool.dice), warnings };
    },
    submit: (values) => act(move, asShown(planned(mover, values), last), { fight: mover.fight }),
  });
}

/** Where a blocker's ratings are secret and they have yet to roll, the chance is given against each roll instead. */
function obstacleOdds(world: WorldReader, position: Position, obstacle: Obstacle, dice: number) {
  if (!world.preferences.showOdds) return [];
  const at = (difficulty: number) => successChance({ dice, difficulty }, world.rulings.pool);
  const label = translate("PNP.Pool.Odds.ToSucceed");
  const test = testOf(obstacle);
  if (test) return [{ label, chance: at(test.difficulty) }];
  const viewer = viewerOf(undefined, world);
  const known = blockersOn(position, obstacle.link).every(
    ({ fighter }) => viewer.knows(fighter.actor) || blockRollOf(position.fight, fighter) !== null,
  );
  if (known) return [{ label, chance: chanceToForce(world, position, obstacle, dice) }];
  return [0, 1, 2, 3, 4].map((best) => ({
    label: localizeForViewer(text("PNP.Map.Move.IfBest", { best })),
    chance: at(best + 1),
  }));
}

/** A4: shows what an obstacle takes, and rolls to open it, force it or get through it. */
export function askObstacle(mover: Mover, link: string): Promise<ChatMessage | undefined> {
  const { actor, fight } = mover;
  const facing = (values: FormValues) => {
    const { world, position } = standing(mover);
    const { character } = position;
    const obstacle = requireObstacle(position, link);
    const choices = choicesIn(values, world, character);
    const attempt = obstacleAttempt(world, character, obstacle, choices);
    const shown = { previewed: poolFor(world, character, attempt).dice, obstacle: obstacle.kind };
    return { world, position, obstacle, attempt, shown, args: { actor, link, ...choices } };
  };
  const { world, position: start } = standing(mover);
  const first = requireObstacle(start, link);
  const way = linkName(start.map, first.link, first.to);
  let last: ReturnType<typeof facing> | undefined;

  return askForm({
    title: text(`PNP.Area.Tackle.Title.${first.kind}`, { who: mention(start.character), way }),
    submitLabel: translate("PNP.Map.Move.Roll"),
    partial: "pnp-map-tackle-form",
    width: 420,
    initial: initialChoices(world, start.character),
    actions: countHandlers,
    context(values) {
      const { world, position } = standing(mover);
      const about = describeObstacle(position, requireObstacle(position, link));
      return { about, ...poolFields(values, world, position.character) };
    },
    preview(values) {
      const { world, position, obstacle, attempt } = (last = facing(values));
      const odds = (dice: number) => obstacleOdds(world, position, obstacle, dice);
      const pool = poolPreview(world, position.character, attempt, (dice) => {
        const [only, another] = odds(dice);
        return another ? undefined : only?.chance;
      });
      return { ...pool, odds: odds(pool.dice), warnings: rollObjections(world, position.character, attempt) };
    },
    submit: (values) => act(overcomeObstacle, asShown(facing(values), last), { fight }),
  });
}
