import { xor } from "es-toolkit";
import { itemsOf, mention, parse, Refusal, text, type WorldReader } from "../../engine";
import { currentUser, openWindow, translate } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { attack } from "../../games/cards/actions/attack";
import { type AttackArgs, attackArgs } from "../../games/cards/attack/args";
import { attackChance, attackPull } from "../../games/cards/attack/odds";
import type { FinalComplication } from "../../games/cards/attack/pricing";
import { complicationsOf, previewComplications, remainingMix, totalOf } from "../../games/cards/attack/pricing";
import type { AttackAttempt } from "../../games/cards/attack/profile";
import {
  attackProfile,
  attackPurpose,
  bystanders,
  harmModifiers,
  targetProfile,
} from "../../games/cards/attack/profile";
import { modifiersFor } from "../../games/cards/pulls";
import { DIFFICULTIES } from "../../games/cards/rules/complications";
import { FRAMES } from "../../games/cards/rules/frames";
import { LADDER } from "../../games/cards/rules/ladder";
import { hitChance } from "../../games/cards/rules/odds";
import { frameOf, isOut, weaponsInHand } from "../../games/cards/status";
import { UNARMED } from "../../games/common/weapons";
import { submitFromClick, withViewedFight } from "../base/click";
import { closestData, type FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import type { Handlers } from "../base/windows";
import { targetChoices, validChosenTargets } from "../targets";
import { BarredWindow } from "./barred";
import { withKnownDeck } from "./decks/known";
import { asUserSees, isGuessed, tickBoxes, tickedIn } from "./form-parts";
import { picker } from "./picker";

const GRAB = "grab";

interface InitialAttack {
  actor: string;
  targets: string[];
  /** With none, the first in hand. */
  weapon?: string;
  grab?: boolean;
  against?: number | undefined;
}

/** What the dialog keeps outside its inputs. The order of targets and complications matters, and inputs would lose it. */
type Chosen = Pick<AttackArgs, "actor" | "targets" | "complications"> & Pick<SubmitOptions, "fight">;

function read(chosen: Chosen, values: FormValues) {
  const world = liveWorld(chosen.fight);
  const attacker = withKnownDeck(world.character(chosen.actor, "cards"));
  const targets = chosen.targets.flatMap((uuid) => world.find(uuid, "cards") ?? []);
  const entered = parse(attackArgs, {
    ...chosen,
    targets: targets.map(({ uuid }) => uuid),
    grab: values.text("weapon") === GRAB,
    weapon: values.text("weapon") || undefined,
    frame: values.text("frame") || undefined,
    against: targets.length ? undefined : values.number("against"),
    bumps: values.number("bumps"),
    unaware: values.flag("unaware"),
    description: values.text("description"),
  });
  const unticked = attackProfile(world, attacker, entered);
  const modifiers = [...modifiersFor(attacker, attackPurpose(unticked)), ...harmModifiers(attacker, unticked.weapon)];
  const boxes = tickBoxes(modifiers, values);
  const args = { ...entered, ticks: tickedIn(boxes) };
  const attempt = { attacker, targets, args, profile: attackProfile(world, attacker, args), byGM: currentUser().isGM };
  const { offsets, ...picks } = picker(world, attempt, values);
  return { world, boxes, picks, attempt: { ...attempt, args: { ...args, offsets } } };
}

function context(chosen: Chosen, values: FormValues): object {
  const { world, boxes, picks, attempt } = read(chosen, values);
  const { attacker, args, profile } = attempt;
  const inHand = weaponsInHand(attacker);
  const weapons = itemsOf(attacker, "weapon").filter((each) => inHand.includes(each) || each.id === profile.weapon);
  const targets = targetChoices(world, attacker.uuid, "cards", args.targets).flatMap(({ uuid, name }) => {
    const place = args.targets.indexOf(uuid) + 1;
    if (!place && isOut(world.character(uuid, "cards"), world)) return [];
    return { uuid, name, on: place > 0, place: args.targets.length > 1 && place };
  });
  return {
    ...picks,
    boxes,
    targets,
    isGM: attempt.byGM,
    unaware: args.unaware,
    description: args.description,
    weapons: [
      ...weapons.map(({ id, name }) => ({ id, name })),
      { id: UNARMED, name: translate("PNP.Cards.Attack.Unarmed") },
      { id: GRAB, name: translate("PNP.Cards.Hold.Grab") },
    ],
    weapon: args.grab ? GRAB : profile.weapon || UNARMED,
    frames: !frameOf(attacker, world) && FRAMES.map((value) => ({ value, selected: value === args.frame })),
    ladder: !args.targets.length && LADDER.map(({ result }) => ({ result, selected: result === args.against })),
    bumps: values.text("bumps"),
  };
}

/** The chance to hit each target: as it stands, and as it would be with no complication picked. */
function oddsOf(world: WorldReader, attempt: AttackAttempt) {
  const { args, targets } = attempt;
  const picked = previewComplications(world, attempt);
  const unpicked = { ...attempt, args: { ...args, complications: [], offsets: [] } };
  const plain = args.complications.length ? previewComplications(world, unpicked) : undefined;
  const bars = (label: string, chance: (complications: FinalComplication[]) => number) => [
    { label, chance: chance(picked) },
    ...(plain ? [{ label: translate("PNP.Cards.Form.Without"), chance: chance(plain) }] : []),
  ];
  if (!targets.length) {
    return bars(translate("PNP.Cards.Form.ToHit"), (complications) => {
      const bumps = totalOf(complications, "bumps");
      return hitChance(attackPull(attempt), typeof args.against === "number" ? { result: args.against, bumps } : null);
    });
  }
  return targets.flatMap((target, index) =>
    bars(localizeForViewer(text("PNP.Cards.Form.ToHitNamed", { who: mention(target) }), world), (complications) =>
      attackChance(world, attempt, complications, asUserSees(target, world), index),
    ),
  );
}

function preview(chosen: Chosen, values: FormValues): object {
  const { world, attempt } = read(chosen, values);
  const { targets, args } = attempt;
  const [only] = targets.length === 1 ? targets : [];
  const { parts, pile } = attackPull(attempt, only && targetProfile(world, attempt, only).attackBumps);
  if (!pile.length) throw new Refusal("PNP.Bad.EmptyDeck");
  const odds = world.preferences.showOdds ? oddsOf(world, attempt) : [];
  return {
    parts,
    odds,
    left: pile.length,
    guessed: odds.length > 0 && targets.some((target) => isGuessed(target, world)),
    intoMelee: targets.some((target) => bystanders(world, attempt, target, args.targets).length),
  };
}

function actions(chosen: Chosen, values: FormValues): Handlers {
  const idOf = (button: HTMLElement) => closestData(button, "complication");
  const setPick = (pick: Chosen["complications"][number]) => {
    const index = chosen.complications.findIndex(({ id }) => id === pick.id);
    if (index < 0) chosen.complications.push(pick);
    else chosen.complications[index] = pick;
  };
  return {
    target({ dataset: { uuid = "" } }) {
      chosen.targets = xor(chosen.targets, [uuid]);
    },
    pick(button) {
      const others = chosen.complications.filter(({ id }) => id !== idOf(button));
      if (others.length < chosen.complications.length) chosen.complications = others;
      else setPick({ id: idOf(button), grade: 0 });
    },
    grade: (button) => setPick({ id: idOf(button), grade: Number(button.dataset.grade) }),
    mix(button) {
      const { world, attempt } = read(chosen, values);
      const priced = complicationsOf(world, attempt).find(({ id }) => id === idOf(button));
      const kind = DIFFICULTIES.find((each) => each === button.dataset.kind);
      if (!priced || !kind) return;
      const mix = remainingMix(priced);
      const grade = chosen.complications.find(({ id }) => id === priced.id)?.grade ?? 0;
      setPick({ id: priced.id, grade, mix: { ...mix, [kind]: mix[kind] + Number(button.dataset.by) } });
    },
    bar: () => openWindow(new BarredWindow()),
  };
}

export function promptAttack(initial: InitialAttack, given?: SubmitOptions): Promise<ChatMessage | undefined> {
  const options = withViewedFight(given);
  const { actor, weapon, grab, against } = initial;
  const world = liveWorld(options.fight);
  const targets = initial.targets.filter((uuid) => uuid !== actor).map((uuid) => world.character(uuid, "cards").uuid);
  const chosen: Chosen = { actor, targets, complications: [], fight: options.fight };
  return promptForm({
    title: text("PNP.Cards.Form.Title.attack", { who: { who: actor } }),
    submitLabel: translate("PNP.Cards.Term.physical.attack"),
    partial: "pnp-cards-attack-form",
    width: 440,
    initial: { weapon: grab ? GRAB : weapon, bumps: 0, against },
    context: (values) => context(chosen, values),
    preview: (values) => preview(chosen, values),
    actions: (values) => actions(chosen, values),
    retarget() {
      const picked = validChosenTargets(liveWorld(options.fight), actor, "cards");
      if (picked.length) chosen.targets = picked;
    },
    submit: (values) => submitFromClick(attack, read(chosen, values).attempt.args, options),
  });
}
