import { compact, flatMap, uniq } from "es-toolkit";
import {
  type ActionContext,
  type Button,
  characterAction,
  mention,
  type Text,
  text,
  type WorldReader,
} from "../../../engine";
import { UNARMED } from "../../common/weapons";
import { fledObjections } from "../../common/withdrawal";
import { attackArgs } from "../attack/args";
import { checkComplications, showComplications } from "../attack/complications";
import { defenderOf } from "../attack/defense";
import { frameName, picksOutside, termFor, withoutPicks } from "../attack/frame";
import { askPermission } from "../attack/permission";
import { withComplications } from "../attack/pricing";
import type { AttackAttempt, AttackProfile } from "../attack/profile";
import { attackProfile, attackPurpose, bystanders, isMelee, targetProfile } from "../attack/profile";
import { resolveOpposed, resolveUnopposed } from "../attack/resolution";
import { enteredBumps, requireOther } from "../contests";
import { pullCard } from "../pulls";
import { type Frame, isPhysical } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import { frameOf, setConditions, weaponsInHand } from "../status";
import { beginAction, optionsOnTurn, outObjections, skipTurnIfOut } from "../take-turn";

const inHand = ({ attacker, profile }: AttackAttempt): boolean =>
  !profile.weapon || weaponsInHand(attacker).some(({ id }) => id === profile.weapon);

/** C21: the attempt without the complications that its frame does not have. The card names them, and any such weapon. */
function withinFrame(context: ActionContext, attempt: AttackAttempt): AttackAttempt {
  const { attacker, args, profile } = attempt;
  const outside = context.once("outside", () =>
    context.run.isFirst ? picksOutside(profile.frame, context, attacker, args) : [],
  );
  if (!profile.unused && !outside.length) return attempt;
  for (const name of compact([profile.unused, ...outside.map((each) => each.name)])) {
    context.note(text("PNP.Cards.Attack.OtherFrame", { name, frame: frameName(profile.frame) }));
  }
  return { ...attempt, args: withoutPicks(args, outside) };
}

export const targetObjections = (world: WorldReader, target: CardCharacter) => [
  ...outObjections(world, target),
  ...fledObjections(target),
];

function checkAttempt(context: ActionContext, attempt: AttackAttempt) {
  const { attacker, targets, profile } = attempt;
  context.require(inHand(attempt), "PNP.Cards.Refused.NotInHand", { who: mention(attacker), weapon: profile.name });
  context.require(!profile.grab || isPhysical(profile.frame), "PNP.Cards.Refused.NoGrab");
  context.check(flatMap(targets, (target) => targetObjections(context, target)));
  return checkComplications(context, attempt);
}

/** C14: a shot into a melee hits a random one of those in it. */
function actualTargets(context: ActionContext, attempt: AttackAttempt): CardCharacter[] {
  const taken = attempt.targets.map(({ uuid }) => uuid);
  return attempt.targets.map((target) => {
    const key = `stray ${target.uuid}`;
    const { crowd, drawn } = context.once(key, () => {
      const crowd = [target.uuid, ...bystanders(context, attempt, target, taken).map(({ uuid }) => uuid)];
      const chance = crowd.length > 1 ? context.record(key, () => context.random()) : 0;
      return { crowd, drawn: Math.floor(chance * crowd.length) };
    });
    if (crowd.length === 1) return target;
    const options = crowd.map((uuid) => ({ value: uuid, label: { who: uuid } }));
    const uuid = context.choice(key, text("PNP.Cards.Attack.IntoMelee"), crowd[drawn] ?? target.uuid, options);
    taken.push(uuid);
    return context.find(uuid, "cards") ?? target;
  });
}

/** Each weapon in hand that counts in the frame, and bare hands. */
export const weaponChoices = (attacker: CardCharacter, frame: Frame | undefined): string[] => [
  ...weaponsInHand(attacker, frame).map(({ id }) => id),
  UNARMED,
];

/** Each of those and any grab, at nobody and at each target who is not out. */
function* attackChoices(world: WorldReader, attacker: CardCharacter, byGM: boolean) {
  const frame = frameOf(attacker, world);
  const grab = isPhysical(frame ?? "physical") ? [{ grab: true }] : [];
  const weapons = [...weaponChoices(attacker, frame).map((weapon) => ({ weapon })), ...grab];
  for (const weapon of weapons) {
    yield weapon;
    for (const target of world.targetsOf(attacker, "cards", byGM)) {
      if (!targetObjections(world, target).length) yield { ...weapon, targets: [target.uuid] };
    }
  }
}

/** C17: hit or miss, a melee attack engages its targets. No target stays unaware. */
function engage(context: ActionContext, { attacker, profile }: AttackAttempt, targets: CardCharacter[]): void {
  for (const target of targets) setConditions(context, target, { unaware: false });
  if (!isMelee(profile)) return;
  const { engaging } = attacker.system.conditions;
  const added = targets.map(({ uuid }) => uuid).filter((uuid) => !engaging.includes(uuid));
  if (added.length) setConditions(context, attacker, { engaging: [...engaging, ...uniq(added)] });
}

const ICONS: Record<Frame, Pick<Button, "icon">> = {
  physical: { icon: "crossed-swords" },
  social: { icon: "lips" },
  magical: { icon: "crystal-wand" },
  psychic: { icon: "psychic-waves" },
  mass: { icon: "crossed-swords" },
};

function buttonIn(frame: Frame): Button {
  return { label: termFor(frame, "attack").key, ...ICONS[frame], places: ["row"], style: "primary" };
}

/** Only a physical attack is called unarmed when it has no weapon. */
function titleOf({ frame, weapon, name }: AttackProfile): Text {
  const attack = termFor(frame, "attack");
  return weapon || isPhysical(frame) ? text("PNP.Cards.Attack.Title", { attack, weapon: name }) : attack;
}

/** C12-C21 */
export const attack = characterAction("cards", {
  kind: "cards.attack",
  card: "attack",
  args: attackArgs,
  button: buttonIn("physical"),
  *options(world, attacker, byGM) {
    const button = buttonIn(frameOf(attacker, world) ?? "physical");
    for (const { args } of optionsOnTurn(attackChoices)(world, attacker, byGM)) yield { args, button };
  },
  run(context, attacker, args) {
    const targets = uniq(args.targets).map((uuid) => requireOther(context, attacker, uuid));
    const entered = enteredBumps(args.bumps);
    const profile = context.once("blow", () => attackProfile(context, attacker, args));
    const asked = withinFrame(context, { attacker, targets, profile, args, byGM: context.run.byGM });
    const label = termFor(profile.frame, "attack");
    context.title = titleOf(profile);
    if (targets.length) context.subtitle = text("PNP.Cards.Against", { who: targets.map(mention) });
    if (args.description.trim()) context.note(text("PNP.Cards.Attack.Described", { words: args.description }));

    const carried = context.once("declared", () => checkAttempt(context, asked));
    const turn = beginAction(context, attacker, {
      targets: args.targets,
      isPossible: () =>
        inHand(asked) && (!targets.length || targets.some((each) => !targetObjections(context, each).length)),
    });
    if (!turn) return;
    const allowed = askPermission(context, asked, carried);
    const attempt = withComplications(allowed, showComplications(context, allowed));

    const attacked = actualTargets(context, attempt);
    const defenders = attacked.map((target, index) => {
      const circumstances = context.once(`aim ${target.uuid}`, () => targetProfile(context, attempt, target));
      return defenderOf(attempt, target, circumstances, index);
    });
    const parts = [...entered, ...(defenders.length === 1 ? (defenders[0]?.attackBumps ?? []) : [])];
    const pull = pullCard(context, attacker, { key: "attack", label, parts, ...attackPurpose(profile, args.ticks) });

    // Engaging counts at once, so that a miss leaves nothing for the GM's Apply.
    context.once(`close in ${args.targets.join(" ")}`, () => engage(context, attempt, attacked));

    const hasHit = defenders.length > 0 && resolveOpposed(context, pull, attempt, defenders);
    if (!defenders.length) resolveUnopposed(context, pull, attempt);
    if (context.run.applies || !hasHit) turn.finish();
    if (context.run.applies && hasHit && !turn.interrupts) skipTurnIfOut(context, attacked);
  },
});
