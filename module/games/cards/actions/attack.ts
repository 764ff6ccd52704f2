import { type ActionContext, characterAction, mention, objectUnless, text, type WorldReader } from "../../../engine";
import { UNARMED } from "../../common/weapons";
import { attackArgs } from "../attack/args";
import { askPermission, checkComplications, showComplications } from "../attack/complications";
import { type Defender, termFor } from "../attack/defense";
import { type AttackAttempt, defenderBumps } from "../attack/pricing";
import { type AttackProfile, attackProfile, bystanders, isMelee, targetProfile } from "../attack/profile";
import { resolveAgainstDefenders, resolveUnopposed } from "../attack/resolution";
import { otherThan, statedBumps } from "../contests";
import { addRepullOdds, pullCard } from "../pulls";
import { FRAME_COLUMNS } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import { isOut, setConditions, weaponsInHand } from "../status";
import { beginAction, finishAction, onTurn, passOverFallen } from "../take-turn";

const inHand = (attacker: CardCharacter, { weapon }: AttackProfile): boolean =>
  !weapon || weaponsInHand(attacker).some(({ id }) => id === weapon);

const targetObjections = (world: WorldReader, target: CardCharacter) =>
  objectUnless(!isOut(target, world), "PNP.Cards.Refused.Out", { who: mention(target) });

function declare(context: ActionContext, attempt: AttackAttempt) {
  const { attacker, targets, blow } = attempt;
  context.require(inHand(attacker, blow), "PNP.Cards.Refused.NotInHand", { who: mention(attacker), weapon: blow.name });
  context.check(targets.flatMap((target) => targetObjections(context, target)));
  return checkComplications(context, attempt);
}

/** C14: who is really struck, where a shot goes into a melee. */
function struck(context: ActionContext, { attacker, targets, blow }: AttackAttempt): CardCharacter[] {
  const taken = targets.map(({ uuid }) => uuid);
  return targets.map((target) => {
    const key = `stray ${target.uuid}`;
    const { crowd, drawn } = context.once(key, () => {
      const crowd = [target, ...bystanders(context, blow, attacker, target, taken)].map(({ uuid }) => uuid);
      return { crowd, drawn: crowd.length > 1 ? Math.floor(context.random() * crowd.length) : 0 };
    });
    if (crowd.length === 1) return target;
    const options = crowd.map((uuid) => ({ value: uuid, label: { who: uuid } }));
    const uuid = context.choice(key, text("PNP.Cards.Attack.IntoMelee"), crowd[drawn] ?? target.uuid, options);
    taken.push(uuid);
    return context.find(uuid, "cards") ?? target;
  });
}

/** Each weapon in hand, bare hands and a grab, at nobody and at each target who is not out. */
function* attackChoices(world: WorldReader, attacker: CardCharacter, byGM: boolean) {
  const ways = [...weaponsInHand(attacker).map(({ id }) => ({ weapon: id })), { weapon: UNARMED }, { grab: true }];
  for (const way of ways) {
    yield way;
    for (const target of world.targetsOf(attacker, "cards", byGM)) {
      if (!targetObjections(world, target).length) yield { ...way, targets: [target.uuid] };
    }
  }
}

/** C17: hit or miss, a melee attack engages its targets. No target stays unaware. */
function engage(context: ActionContext, { attacker, blow }: AttackAttempt, targets: CardCharacter[]): void {
  for (const target of targets) setConditions(context, target, { unaware: false });
  if (!isMelee(blow)) return;
  const engaging = new Set([...attacker.system.conditions.engaging, ...targets.map(({ uuid }) => uuid)]);
  setConditions(context, attacker, { engaging: [...engaging] });
}

/** C12-C20 */
export const attack = characterAction("cards", {
  kind: "cards.attack",
  card: "attack",
  args: attackArgs,
  button: { label: "PNP.Cards.Term.physical.attack", icon: "crossed-swords", places: ["row"], style: "primary" },
  options: onTurn(attackChoices),
  run(context, attacker, args) {
    const targets = [...new Set(args.targets)].map((uuid) => otherThan(context, attacker, uuid));
    const stated = statedBumps(args.bumps);
    const blow = context.once("blow", () => attackProfile(context, attacker, args));
    const asked = { attacker, targets, blow, args, byGM: context.run.byGM };
    const { frame } = blow;
    context.title = text("PNP.Cards.Attack.Title", { attack: termFor(frame, "attack"), weapon: blow.name });
    if (targets.length) context.subtitle = text("PNP.Cards.Against", { who: targets.map(mention) });
    if (args.description) context.note(text("PNP.Cards.Attack.Described", { words: args.description }));

    const carried = context.once("declared", () => declare(context, asked));
    const turn = beginAction(context, attacker, {
      targets: args.targets,
      stillCan: () => inHand(attacker, blow) && (!targets.length || targets.some((each) => !isOut(each, context))),
    });
    if (!turn) return;
    const attempt = askPermission(context, asked, carried);
    const costed = showComplications(context, attempt);

    const defenders = struck(context, attempt).map((target, index): Defender => {
      const aim = context.once(`aim ${target.uuid}`, () => targetProfile(context, blow, args, target));
      return { target, aim, frame, parts: [...aim.defenseBumps, ...defenderBumps(costed, index, targets.length)] };
    });
    const pull = pullCard(context, attacker, {
      key: "attack",
      label: termFor(frame, "attack"),
      column: FRAME_COLUMNS[frame].attack,
      use: "attack",
      ticks: args.ticks,
      weapon: blow.weapon,
      parts: [...stated, ...(defenders.length === 1 ? defenders.flatMap(({ aim }) => aim.attackBumps) : [])],
    });

    const faced = defenders.map(({ target }) => target);
    // While results wait for the GM's click, a miss must not need one.
    if (context.run.applies) engage(context, attempt, faced);
    else context.once(`close in ${args.targets.join(" ")}`, () => engage(context, attempt, faced));

    const landed = defenders.length > 0 && resolveAgainstDefenders(context, pull, attempt, defenders, costed);
    if (!defenders.length) resolveUnopposed(context, pull, attempt, costed);
    addRepullOdds(context);
    if (context.run.applies || !landed) finishAction(context, attacker, turn);
    if (context.run.applies && landed && !turn.interrupts) passOverFallen(context, faced);
  },
});
