import { union, uniq } from "es-toolkit";
import {
  answer,
  type OpenExchange,
  type Order,
  type Plan,
  repull,
  text,
  type Text,
  type TextArg,
  type World,
  WorldReader,
} from "../../engine";
import { messageIndex } from "../../foundry/live/chat";
import { localizeForViewer } from "../../foundry/live/viewer";
import { LiveWorld } from "../../foundry/live/world";
import { WITHDRAWALS } from "../../games/common/character";
import { listNames } from "../../games/common/name-ranges";
import { tacticChoices } from "../../games/common/tactics/registry";
import { nextChoice, type PlanLine, previewPlan } from "../../games/tactics";
import { openExchanges } from "../../referee/plans/open-exchanges";
import { percent } from "../base/helpers";
import { areOpposed } from "../targets";

/** An order, without whom it is for. */
export type Instruction = Omit<Order, "actors">;

const valueFor = ({ action, target, area }: Instruction): string => JSON.stringify({ action, target, area });

function stepText({ label, odds }: PlanLine["steps"][number]): TextArg {
  return odds
    ? text("PNP.Plan.WithOdds", { step: label, odds: text(odds.label, { chance: percent(odds.chance) }) })
    : label;
}

function waitingFor(open: OpenExchange[]): Text {
  const asked = uniq(open.flatMap(({ questions }) => questions.map(({ who }) => who)));
  const who = asked.map((each) => (each ? { who: each } : text("PNP.Waiting.GM")));
  return who.length ? text("PNP.Plan.WaitsFor", { who }) : text("PNP.Plan.WaitsForApply");
}

/** What comes before any line: a foe's answer or repull, or else a wait for someone's. */
function firstOfAll(world: World, plan: Plan, open: OpenExchange[]): { first?: Text; waits?: boolean } {
  const choice = open.length ? nextChoice(world, plan, { open, finished: new Set() }) : undefined;
  if (typeof choice !== "object") return choice ? { first: waitingFor(open), waits: true } : {};
  const args = { who: { who: choice.actor }, reason: choice.reason };
  if (choice.kind === answer.kind) return { first: text("PNP.Plan.FirstAnswers", args) };
  return choice.kind === repull.kind ? { first: text("PNP.Plan.FirstRepulls", args) } : {};
}

/** What the plan's template sees. Those in `apart` each get a line of their own. */
export function planContext(plan: Plan, apart: ReadonlySet<string>) {
  const live = new LiveWorld(plan.fight);
  const world = new WorldReader(live);
  const localize = (words: TextArg) => localizeForViewer(words, world);
  const fight = world.findFight(plan.fight);
  const open = openExchanges(live, plan.fight, [messageIndex()]);
  // A plan that is under way keeps its own orders, so there is nothing to show or to change.
  if (messageIndex().isPlaying(plan.fight)) {
    const first = localize(text("PNP.Plan.UnderWay", { waits: waitingFor(open) }));
    return { game: fight?.game, first, waits: true, lines: [] };
  }
  const { lines, targets, areas } = previewPlan(live, plan);
  const tactics = tacticChoices();

  function optionsFor(actor: string, order: Instruction | undefined) {
    const option = (label: TextArg, instruction: Instruction) => {
      const value = valueFor(instruction);
      return { value, label: localize(label), selected: value === (order && valueFor(order)) };
    };
    const plain = (action: Order["action"]) => option(text(`PNP.Plan.Order.${action}`), { action });
    // The target of an order stays listed after they have fallen.
    const enemies = union(
      targets.filter((target) => areOpposed(world, actor, target)),
      order?.target ? [order.target] : [],
    );
    const attacks = enemies.map((target) =>
      option(text("PNP.Plan.AttackOn", { who: { who: target } }), { action: "attack", target }),
    );
    const moves = areas.map(({ id, name }) =>
      option(text("PNP.Plan.MoveTo", { area: name }), { action: "move", area: id }),
    );
    const others = (["pass", ...WITHDRAWALS] as const).map(plain);
    // Someone who is hidden stays so unless they are told to act.
    const acts = world.findCharacter(actor)?.hidden || order?.action === "tactic" ? [plain("tactic")] : [];
    return [...acts, plain("attack"), ...attacks, ...(areas.length ? [plain("move"), ...moves] : []), ...others];
  }

  function lineContext({ actors, round, tactic, order, steps, reason, isAfterSkip }: PlanLine) {
    const characters = actors.flatMap((uuid) => world.findCharacter(uuid) ?? []);
    const [first] = actors;
    const isSkipped = order?.action === "skip";
    return {
      key: first,
      actors: JSON.stringify(actors),
      names: localizeForViewer(listNames(characters.map(({ name }) => name))),
      img: characters[0]?.img,
      tactic: localize(tactics.find(({ id }) => id === tactic)?.name ?? tactic),
      steps: localize(
        isSkipped ? text("PNP.Plan.Skipped") : steps.length ? steps.map(stepText) : text("PNP.Plan.Stays"),
      ),
      nextRound: round !== fight?.round && localize(text("PNP.Plan.Round", { round })),
      reason: isSkipped ? "" : localize(isAfterSkip ? text("PNP.Plan.AfterSkip") : reason),
      isIdle: isSkipped || isAfterSkip,
      isSkipped,
      isSeveral: actors.length > 1,
      // With no order of its own, a line is as planned.
      isPlanned: !order || isSkipped,
      options: optionsFor(first ?? "", order),
    };
  }

  const shown = lines.flatMap((line) => {
    const together = line.actors.filter((actor) => !apart.has(actor));
    const alone = line.actors.filter((actor) => apart.has(actor)).map((actor) => ({ ...line, actors: [actor] }));
    return together.length ? [{ ...line, actors: together }, ...alone] : alone;
  });
  const { first, waits } = firstOfAll(live, plan, open);
  return { game: fight?.game, first: first && localize(first), waits, lines: shown.map(lineContext) };
}
