import { type IntentType, mention, Refusal, text, type WorldReader } from "../../../engine";
import { currentUser, translate } from "../../../foundry";
import { localizeForViewer, viewerOf } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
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
import { blockersOn, describeObstacle, linkName, positionOf, routeTo } from "../../../games/pool/areas/position";
import { type MoveMode, neighbours } from "../../../games/pool/areas/rules/map";
import type { Obstacle } from "../../../games/pool/areas/rules/move";
import { type Attempt, type Choices, poolFor, rollObjections } from "../../../games/pool/dice-pool";
import { successChance } from "../../../games/pool/rules/odds";
import { skillKey, skillsOf } from "../../../games/pool/traits";
import { submitFromClick } from "../../base/click";
import type { FormValues } from "../../base/controls";
import { type FormSpec, promptForm } from "../../base/form";
import {
  asksCount,
  countFollower,
  countHandlers,
  initialChoices,
  inputValues,
  poolView,
  readChoices,
  withShownValues,
} from "../pool-fields";
import { routeWarnings } from "./contents-view";
import { byName, modeOptions, namedOptions, toMoveMode } from "./options";
import { stopsOf } from "./route-preview";

/** A character and the fight whose map they move on, by uuid. */
interface Mover {
  actor: string;
  fight: string | undefined;
}

function locate({ actor, fight }: Mover): { world: WorldReader; position: Position } {
  const world = liveWorld(fight);
  return { world, position: positionOf(world, world.character(actor, "pool"), currentUser().isGM) };
}

/** The roll that a form's values describe. */
interface PlannedRoll<Args> {
  args: Args;
  /** The arguments that say what the form showed, so that the referee can refuse a roll that has changed since. */
  shown: Partial<Args>;
  attempt: Attempt;
  chanceWith(dice: number): number | undefined;
  /** What the preview shows besides the pool. */
  details(dice: number): object;
}

interface RollForm<Args> extends Pick<FormSpec<unknown>, "title" | "partial" | "initial"> {
  fields(position: Position, values: FormValues): object;
  plan(world: WorldReader, position: Position, choices: Choices, values: FormValues): PlannedRoll<NoInfer<Args>>;
}

/** Shows a roll's itemised pool, and its chance with one, two or three actions, and then submits it. */
function askRoll<Args>(action: IntentType<Args>, mover: Mover, form: RollForm<Args>) {
  const start = locate(mover);
  const planned = (values: FormValues) => {
    const { world, position } = locate(mover);
    const { character } = position;
    const roll = form.plan(world, position, readChoices(values, world, character), values);
    const pool = poolFor(world, character, roll.attempt);
    return { ...roll, world, character, pool, shown: { previewed: pool.dice, ...roll.shown } };
  };
  let last: ReturnType<typeof planned> | undefined;
  const followCount = countFollower();

  return promptForm({
    ...form,
    submitLabel: translate("PNP.Map.Move.Roll"),
    width: 420,
    initial: { ...initialChoices(start.world, start.position.character), ...form.initial },
    actions: countHandlers,
    context(values) {
      const { world, position } = locate(mover);
      followCount(values, world, position.character);
      return {
        ...form.fields(position, values),
        counts: asksCount(world, position.character),
        typed: inputValues(values),
      };
    },
    preview(values) {
      const { world, character, attempt, pool, ...roll } = (last = planned(values));
      const counts = world.preferences.showOdds && asksCount(world, character) ? [1, 2, 3] : [];
      const actionCounts = counts.flatMap((actions) => {
        const { dice } = poolFor(world, character, { ...attempt, choices: { ...attempt.choices, actions } });
        const chance = roll.chanceWith(dice);
        const label = actions > 1 ? text("PNP.Pool.Part.Actions", { actions }) : text("PNP.Pool.Form.OneAction");
        return chance === undefined ? [] : { count: actions, label, chance, selected: actions === pool.actions };
      });
      return { ...poolView(pool, attempt.choices?.ticks), actionCounts, ...roll.details(pool.dice) };
    },
    submit: (values) => submitFromClick(action, withShownValues(planned(values), last), { fight: mover.fight }),
  });
}

/** A2: shows the route and the pool, and rolls the move. A route that starts at an obstacle asks for that roll instead. */
export function promptMove(
  mover: Mover,
  wanted: { to?: string; mode?: MoveMode; actions?: number } = {},
): Promise<ChatMessage | undefined> {
  const { position: start } = locate(mover);
  const { mode = "foot" } = wanted;
  if (wanted.to) {
    const { legs, obstacle } = routeTo(start, wanted.to, mode);
    if (!legs.length && obstacle && canOvercome(obstacle)) return promptObstacle(mover, obstacle.link.id);
  }
  const to = wanted.to ?? neighbours(start.map, start.area.id)[0]?.id;
  if (!to) throw new Refusal("PNP.Map.NoWays");

  return askRoll(move, mover, {
    title: text("PNP.Map.Move.Title", { who: mention(start.character) }),
    partial: "pnp-map-move-form",
    initial: {
      to,
      mode,
      skill: skillKey(start.character, "athletics"),
      ...(wanted.actions && { actions: wanted.actions }),
    },
    fields({ character, map, area }, values) {
      const others = map.areas.filter(({ id }) => id !== area.id);
      return {
        options: namedOptions(others, values.text("to")).sort(byName),
        modes: modeOptions(values.text("mode")),
        skills: skillsOf(character).map(({ key, name }) => ({ id: key, name, selected: key === values.text("skill") })),
      };
    },
    plan(world, position, choices, values) {
      const args = { actor: mover.actor, to: values.text("to"), mode: toMoveMode(values.text("mode")) };
      const route = routeTo(position, args.to, args.mode);
      const withSkill = { ...choices, skill: values.text("skill") };
      const attempt = moveAttempt(world, position.character, withSkill);
      const obstacle = route.obstacle ? [describeObstacle(position, route.obstacle)] : [];
      const warnings = [
        ...routeWarnings(position, route.legs),
        ...obstacle,
        ...moveObjections(world, position, attempt),
      ];
      return {
        args: { ...args, ...withSkill },
        shown: { path: route.path },
        attempt,
        chanceWith: (dice) => stopsOf(world, position, route, dice).at(-1)?.chance,
        details: (dice) => ({ stops: stopsOf(world, position, route, dice), warnings }),
      };
    },
  });
}

/** If a blocker's ratings are secret and they have yet to roll, it gives a chance for each roll that they might make. */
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
export function promptObstacle(mover: Mover, link: string): Promise<ChatMessage | undefined> {
  const { position: start } = locate(mover);
  const first = requireObstacle(start, link);
  const way = linkName(start.map, first.link, first.to);

  return askRoll(overcomeObstacle, mover, {
    title: text(`PNP.Area.Tackle.Title.${first.kind}`, { who: mention(start.character), way }),
    partial: "pnp-map-obstacle-form",
    fields: (position) => ({ description: describeObstacle(position, requireObstacle(position, link)) }),
    plan(world, position, choices) {
      const obstacle = requireObstacle(position, link);
      const attempt = obstacleAttempt(world, position.character, obstacle, choices);
      const odds = (dice: number) => obstacleOdds(world, position, obstacle, dice);
      const beyond = routeWarnings(position, attempt.leaves ? [obstacle] : []);
      const warnings = [...beyond, ...rollObjections(world, position.character, attempt)];
      return {
        args: { actor: mover.actor, link, ...choices },
        shown: { obstacle: obstacle.kind },
        attempt,
        chanceWith(dice) {
          const [only, another] = odds(dice);
          return another ? undefined : only?.chance;
        },
        details: (dice) => ({ odds: odds(dice), warnings }),
      };
    },
  });
}
