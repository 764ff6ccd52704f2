// What the Forecast window's templates see.
import { groupBy, sortBy } from "es-toolkit";
import { cachedByIdentity, type Fight, mention, text, type TextArg, WorldReader } from "../../engine";
import { formats, icon, localize } from "../../foundry";
import { fightResult, GAMES } from "../../games";
import { groupName } from "../../games/common/groups";
import { withoutNumber } from "../../games/common/numbering";
import { tacticChoices, tacticOf, usualTactic } from "../../games/common/tactics/registry";
import { SIDES } from "../../sim/encounter";
import { restore, roundsOver, type Snapshot } from "../../sim/snapshot";
import type { Forecast, Tally } from "../../sim/tally";
import { percent } from "../base/helpers";
import { LEVELS } from "./balance";
import { type ForecastSession, PLAYS } from "./session";
import { storyView } from "./story-view";
import { type Column, columnsOf, EXAMPLES, verdictOf } from "./verdict";
import { CARELESS, countOf, type Member, membersOf, SKILLED } from "./what-if";

/** The chart of those at risk has room for this many. */
const AT_RISK = 5;

const formatted = (count: number): string => count.toLocaleString(formats().locale);
const pictureOf = ({ character }: Member): string => character.img || icon("cloak-dagger");
const tacticNamed = (id: string): TextArg | undefined => tacticChoices().find((each) => each.id === id)?.name;

/** A snapshot, ready to be described. */
function castOf(snapshot: Snapshot) {
  const members = membersOf(snapshot);
  const byUuid = new Map(members.map((member) => [member.character.uuid, member]));
  const world = new WorldReader(restore(snapshot).world);
  const say = (words: TextArg) => localize(words, (uuid) => byUuid.get(uuid)?.character.name);
  return { members, byUuid, say, world, fight: world.fight(snapshot.fight) };
}
type Cast = ReturnType<typeof castOf>;

function chanceView(tally: Tally | undefined) {
  const figures = tally?.forecast();
  if (!figures) return undefined;
  const { heroesWin, undecided, foesWin, margin } = figures;
  const shares = { heroes: percent(heroesWin), undecided: percent(undecided), foes: percent(foesWin) };
  const hint = localize(text("PNP.Forecast.Shares", shares));
  return { heroesWin, undecided, chance: shares.heroes, margin: Math.max(1, Math.round(margin * 100)), hint };
}

function chartView(columns: Column[], key: string) {
  const tallest = Math.max(...columns.map(({ share }) => share));
  return columns.map(({ from, to, share }) => {
    const several = to === Infinity ? "PNP.Forecast.OrMore" : "PNP.Forecast.Range";
    const label = from === to ? String(from) : localize(text(several, { from, to }));
    const hint = localize(text(key, { count: label, share: percent(share) }));
    return { label, hint, share: share ? percent(share) : "", height: share / tallest };
  });
}

function chartsView(tally: Tally, { rounds, heroesOut, cast }: Forecast, { members }: Cast) {
  const heroes = members.flatMap((member, at) => {
    const { side, out = 0 } = cast[at] ?? {};
    return side === "heroes" && !member.isBeaten ? { label: member.character.name, chance: out } : [];
  });
  const fallen = tally.countsBy("heroesOut", heroesOut.length);
  const lengths = columnsOf(tally.countsBy("rounds"), 1, Math.max(5, rounds.p90 + 1));
  return {
    rounds: { ...rounds, columns: chartView(lengths, "PNP.Forecast.Length.Column") },
    fallen: {
      anyone: percent(1 - (heroesOut[0] ?? 0)),
      columns: chartView(columnsOf(fallen, 0, heroesOut.length - 1), "PNP.Forecast.Fallen.Column"),
    },
    atRisk: sortBy(heroes, [({ chance }) => -chance]).slice(0, AT_RISK),
  };
}

function whatIfView(session: ForecastSession, figures: Forecast | undefined) {
  const { kinds, steps, room, foeCount, proposed, seeking, play } = session;
  const heroes = text(`PNP.Forecast.Heroes.${play}.InSentence`);
  const foes = kinds.map((kind) => {
    const [count, step] = [countOf(kind, steps), steps.get(kind.name) ?? 0];
    const at =
      session.figures?.skilled.job.start.cast.findIndex(({ uuid }) => uuid === kind.model.character.uuid) ?? -1;
    const early = kind.isLeader && !kind.model.isBeaten ? figures?.cast[at]?.outBeforeActing : undefined;
    const limits = { mayAdd: room > 0, mayRemove: count > 0 && foeCount > 1 };
    const { name, label, model } = kind;
    return { name, label, img: pictureOf(model), count, step, early: early && percent(early), ...limits };
  });
  const levels = Object.entries(LEVELS).map(([id, chance]) => {
    const hint = localize(text("PNP.Forecast.Balance.Hint", { chance: percent(chance), heroes }));
    return { id, hint, isOn: id === (seeking?.level ?? proposed) };
  });
  const proposal =
    proposed &&
    text(`PNP.Forecast.Balance.${steps.size ? "Proposed" : "Already"}`, { chance: percent(LEVELS[proposed]), heroes });
  return { foes, levels, proposal, isChanged: steps.size > 0 };
}

/** Each side's members, with copies counted together, by the tactic that plays them. */
function countedView({ members, say }: Cast) {
  // A tactic that no module has registered is played as the side's usual one.
  const tacticName = ({ character, fighter }: Member) =>
    say(tacticNamed(tacticOf(character, fighter)) ?? tacticNamed(usualTactic(fighter)) ?? "");
  const named = (same: Member[]) => {
    const names = same.map(({ character }) => character.name);
    return same.length > 1
      ? text("PNP.Forecast.Counted.Copies", { name: groupName(names), count: same.length })
      : names;
  };
  const listed = (some: Member[]) =>
    say(Object.values(groupBy(some, ({ character }) => `name ${withoutNumber(character.name)}`)).map(named));
  return SIDES.map((side) => {
    const own = members.filter(({ fighter }) => fighter.friendly === (side === "heroes"));
    const [standing, beaten] = [own.filter(({ isBeaten }) => !isBeaten), own.filter(({ isBeaten }) => isBeaten)];
    const byTactic = Object.values(groupBy(standing, (member) => `tactic ${tacticName(member)}`));
    const lines = byTactic.flatMap((some) =>
      some[0] ? text("PNP.Forecast.Counted.Played", { names: listed(some), tactic: tacticName(some[0]) }) : [],
    );
    const out = beaten.length ? [text("PNP.Forecast.Counted.Beaten", { names: listed(beaten) })] : [];
    return { side, lines: [...lines, ...out].map(say) };
  });
}

const offMap = ({ system }: Fight, members: Member[]): Member[] =>
  system.map.areas.length
    ? members.filter(
        ({ fighter, isBeaten }) => !isBeaten && !system.map.areas.some(({ id }) => id === fighter.system.place.area),
      )
    : [];

function notesView({ reading }: ForecastSession, { fight, members, say }: Cast) {
  const tactics = { skilled: tacticNamed(SKILLED) ?? "", careless: tacticNamed(CARELESS) ?? "" };
  const nowhere = offMap(fight, members).map(({ character }) => mention(character));
  // These notes can name someone whom a What if has taken away.
  const nameOf = (uuid: string) => reading?.snapshot.cast.find((each) => each.uuid === uuid)?.name;
  const warnings = (reading?.notes ?? []).map((note) => localize(note, nameOf));
  if (nowhere.length) warnings.push(say(text("PNP.Forecast.Note.OffMap", { who: nowhere })));
  const assumed = [
    text("PNP.Forecast.Note.Heroes", tactics),
    text(fight.round ? "PNP.Forecast.Note.FromRound" : "PNP.Forecast.Note.FromStart", { round: fight.round }),
    text(`PNP.Forecast.Note.Game.${fight.game}`),
  ];
  return { warnings, assumed: assumed.map(say) };
}

function exampleView({ example }: ForecastSession, { byUuid, say, fight }: Cast) {
  if (!example?.story) return undefined;
  const { winner, rounds, heroesOut } = example.ending;
  const lookOf = (uuid: string) => {
    const member = byUuid.get(uuid);
    return member && { img: pictureOf(member), side: member.fighter.friendly ? "heroes" : "foes" };
  };
  const round = roundsOver(fight) + rounds;
  return {
    ending: text(`PNP.Forecast.Story.Ending.${winner ?? "nobody"}`, { round, heroesOut }),
    rounds: storyView(example.story, fight.round, { say, lookOf }),
  };
}

function statusOf({ seeking, isRunning, isOutOfDate, figures, progress, play, wanted }: ForecastSession): TextArg {
  if (seeking) return text("PNP.Forecast.Status.Seeking", { foes: seeking.foes || "…" });
  const fights = formatted(isOutOfDate ? 0 : (figures?.[play].tally?.fights ?? 0));
  if (isRunning) return text("PNP.Forecast.Status.Running", { fights, all: formatted(wanted) });
  if (isOutOfDate && figures) return text("PNP.Forecast.Status.Old");
  return text(progress < 1 ? "PNP.Forecast.Status.Stopped" : "PNP.Forecast.Status.Done", { fights });
}

const knownCastOf = cachedByIdentity(castOf);

export function forecastView(session: ForecastSession): object {
  const { problem, figures, reading, isRunning, isOutOfDate, progress, seeking, example, play } = session;
  const { job, tally } = figures?.[play] ?? {};
  const snapshot = job?.start ?? reading?.snapshot;
  if (!snapshot) return { problem };
  const cast = knownCastOf(snapshot);
  const forecast = tally?.forecast();
  const verdict = forecast ? verdictOf(forecast) : "early";
  const result = fightResult(GAMES, cast.fight, cast.world);
  return {
    game: cast.fight.game,
    isBegun: cast.fight.round > 0,
    isOutOfDate: isOutOfDate && figures !== undefined,
    verdict,
    name: `PNP.Forecast.Verdict.${result ? "over" : verdict}.Name`,
    result: result && `PNP.Tracker.Result.${result.winner ?? "nobody"}`,
    lead: chanceView(tally),
    plays: PLAYS.map((id) => ({ id, isOn: id === play, ...chanceView(figures?.[id].tally) })),
    status: { words: statusOf(session), isRunning, isSeeking: Boolean(seeking), progress, isDone: progress === 1 },
    charts: tally && forecast && chartsView(tally, forecast, cast),
    whatIf: whatIfView(session, isOutOfDate ? undefined : forecast),
    counted: countedView(cast),
    ...notesView(session, cast),
    examples: EXAMPLES.map((id) => ({ id, isOn: id === example?.which })),
    example: exampleView(session, cast),
  };
}
