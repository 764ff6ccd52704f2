// G6: what one user sees of a group check's card.
import { once } from "es-toolkit";
import { LEFT_OUT, pullsIn, text, type WorldReader } from "../../engine";
import { currentUser, documentHooks, listen, localize, translate } from "../../foundry";
import { exchangeOn, messageOf } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { type Exchange, exchangesIn } from "../../referee/exchange";
import { type CheckPart, checkParts } from "../../referee/group-check";
import { type ExchangeView, view, type Viewer } from "../../referee/view";
import { exchangeContext } from "../chat/contexts";
import { foldingOf } from "../chat/folding";
import { Presenter } from "../chat/present";
import { coreUI } from "../sidebar";
import { isAbsent } from "./check-buttons";
import { standingOf, tallyOf } from "./check-tally";

const TONES = { success: "good", failure: "bad", open: "plain", nobody: "plain" } as const;

/** Long enough for a batch of changes to end in one redraw. */
const BATCH_MS = 50;

function tallyView(parts: CheckPart[], world: WorldReader) {
  const tally = tallyOf(parts, world);
  const { passed, due, failed, result } = tally;
  const marks = Object.entries({ passed, due, failed }).flatMap(([each, count]) => Array<string>(count).fill(each));
  const brief = text("PNP.Check.Brief", { passed, size: marks.length, result: text(`PNP.Check.Result.${result}`) });
  return { ...tally, size: marks.length, marks, tone: TONES[result], brief: localize(brief) };
}

/** A hero's name, with the trait or column that they used if that is not one of those in `asked`. */
function nameWithTrait(name: string, { lines }: ExchangeView, asked: string): string {
  const [dice, [pull]] = [lines.find((line) => line.type === "dice"), pullsIn(lines)];
  const trait = localize(dice?.label ?? (pull ? text(`PNP.Choice.column.${pull.column}`) : ""));
  return asked.toLowerCase().includes(trait.toLowerCase()) ? name : localize(text("PNP.Check.Line", { name, trait }));
}

interface Drawing {
  call: Exchange;
  /** What the check asks for, in this user's words. */
  asked: string;
  cast: ExchangeView["cast"];
  viewer: Viewer;
  world: WorldReader;
  trusted: boolean;
}

/** A hero goes by their present name. One who is hidden from this user is "Someone", and shows no dice or card. */
function rowOf(part: CheckPart, { call, asked, cast, viewer, world, trusted }: Drawing) {
  const { hero, roll, offer } = part;
  const known = cast.get(hero);
  const shown = known?.name ? (world.findCharacter(hero) ?? known) : undefined;
  const name = shown?.name ?? translate("PNP.Card.Someone");
  const isLive = trusted && call.state !== "undone";
  const standing = standingOf(part, world);
  const counts = standing === "passed" || standing === "failed";
  const isSecret = counts && roll && !viewer.mayRead(roll);
  const row = { name, img: shown?.img, standing: isSecret ? "rolled" : standing };
  if (counts && roll && shown && !isSecret) {
    const line = exchangeContext(roll, trusted, false, true);
    const what = nameWithTrait(name, view(roll, viewer), asked);
    return { ...row, line: { ...line, brief: { ...line.brief, what, tone: standing === "passed" ? "good" : "bad" } } };
  }
  const mayRoll = isLive && standing === "due" && (viewer.isGM || viewer.owns(hero));
  const mayChoose = isLive && viewer.isGM && (standing === "due" || standing === "leftOut");
  const value = standing === "due" ? LEFT_OUT : "in";
  return {
    ...row,
    hero: shown && hero,
    isAbsent: mayRoll && viewer.isGM && isAbsent(hero),
    roll: mayRoll && {
      index: call.lines.indexOf(offer),
      game: world.findCharacter(hero)?.game,
      label: localize(offer.label, () => name),
    },
    choice: mayChoose && { value, label: localize(text(`PNP.Check.Choice.${value}`, { name })) },
  };
}

function contextOf(record: Exchange, trusted: boolean) {
  const world = liveWorld();
  const viewer = viewerOf(currentUser(), world);
  const [call = record] = exchangesIn(record);
  const { title, subtitle, cast, state } = view(call, viewer);
  const presenter = new Presenter(cast);
  const asked = presenter.localize(subtitle);
  // An undone check has no standing rolls to count.
  const parts = title && state !== "undone" ? checkParts(record) : [];
  const rows = parts.map((part) => rowOf(part, { call, asked, cast, viewer, world, trusted }));
  const tally = parts.length > 0 && viewer.mayRead(record) && tallyView(parts, world);
  const due = rows.filter((row) => "roll" in row && row.roll);
  const absent = due.filter((row) => "isAbsent" in row && row.isAbsent).length;
  const mayRepull = rows.some((row) => "line" in row && row.standing === "failed" && row.line.needsUser);
  return {
    id: record.intent.id,
    call: call.intent.id,
    state,
    isPrivate: !title,
    untrusted: !trusted,
    game: title && parts.some(({ offer }) => offer.kind.startsWith("cards.")) ? "cards" : "pool",
    title: presenter.localize(title),
    subtitle: asked,
    brief: {
      what: presenter.localize(title),
      result: tally && tally.brief,
      tone: tally && tally.tone,
    },
    ...foldingOf(record.intent.id, { needsUser: !title || mayRepull || rows.some((row) => row.standing === "due") }),
    rows,
    tally,
    isSecret: parts.length > 0 && !tally,
    rollAbsent: absent > 0 && { count: absent },
    rollAll: viewer.isGM && due.length > absent && { count: due.length },
    mayUndo: trusted && viewer.isGM && record.state !== "undone",
  };
}

/** By message id, the names, pictures and absences that each drawn check shows. */
const drawn = new Map<string, string>();

function livePartOf(record: Exchange | undefined, world: WorldReader): string {
  const heroes = checkParts(record).map(({ hero }) => {
    const { name, img, hidden } = world.findCharacter(hero) ?? {};
    return [name, img, hidden, isAbsent(hero)];
  });
  return JSON.stringify(heroes);
}

function redrawStale(): void {
  const [log, world] = [coreUI().chat, liveWorld()];
  for (const [id, was] of drawn) {
    const message = game.messages?.get(id);
    // The log would treat a message that it has not rendered as a new one.
    if (!message || !log?.element?.querySelector(`[data-message-id="${id}"]`)) drawn.delete(id);
    else if (livePartOf(exchangeOn(message), world) !== was) void log.updateMessage(message);
  }
}

const watch = once(() => {
  const hooks = [...documentHooks("Actor", "Token", "Combatant"), "userConnected"];
  listen(hooks, foundry.utils.debounce(redrawStale, BATCH_MS));
});

/** What the `pnp-check` partial draws. */
export function checkContext(record: Exchange, trusted: boolean): object {
  watch();
  drawn.set(messageOf(record)?.id ?? "", livePartOf(record, liveWorld()));
  return contextOf(record, trusted);
}
