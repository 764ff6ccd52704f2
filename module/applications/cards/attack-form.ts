import { xor } from "es-toolkit";
import { itemsOf, parse, Refusal, text } from "../../engine";
import { currentUser, translate } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { attack, targetObjections } from "../../games/cards/actions/attack";
import { type AttackArgs, attackArgs } from "../../games/cards/attack/args";
import { describeEffects } from "../../games/cards/attack/effects-left";
import { frameName, picksOutside, termFor, unarmedName, withoutPicks } from "../../games/cards/attack/frame";
import { lacksDescription } from "../../games/cards/attack/permission";
import { complicationsOf, remainingMix } from "../../games/cards/attack/pricing";
import { attackProfile, attackPurpose, harmModifiers } from "../../games/cards/attack/profile";
import { modifiersFor } from "../../games/cards/pulls";
import { DIFFICULTIES } from "../../games/cards/rules/complications";
import { FRAMES, isPhysical } from "../../games/cards/rules/frames";
import { LADDER } from "../../games/cards/rules/ladder";
import { frameOf, weaponsInHand } from "../../games/cards/status";
import { UNARMED } from "../../games/common/weapons";
import { submitFromClick, withViewedFight } from "../base/click";
import { closestData, FormValues } from "../base/controls";
import { listedName } from "../base/field-view";
import { promptForm } from "../base/form";
import type { Handlers } from "../base/windows";
import { targetChoices, validChosenTargets } from "../targets";
import { frameOfForm, givenFrame, GRAB, termsOf, weaponIn } from "./attack-frame";
import { attackPreview } from "./attack-preview";
import { openBarred } from "./barred";
import { withKnownDeck } from "./decks/known";
import { tickBoxes, tickedIn } from "./form-parts";
import { picker } from "./picker";

interface InitialAttack {
  actor: string;
  targets: string[];
  /** With none, the first in hand. */
  weapon?: string;
  grab?: boolean;
  against?: number | undefined;
  complications?: AttackArgs["complications"] | undefined;
}

/** What the dialog keeps outside its inputs. The order of targets and complications matters, and inputs would lose it. */
type Chosen = Pick<AttackArgs, "actor" | "targets" | "complications"> & Pick<SubmitOptions, "fight">;

function read(chosen: Chosen, values: FormValues) {
  const world = liveWorld(chosen.fight);
  const attacker = withKnownDeck(world.character(chosen.actor, "cards"));
  const frame = givenFrame(attacker, world, values);
  const targets = chosen.targets.flatMap((uuid) => world.find(uuid, "cards") ?? []);
  const entered = parse(attackArgs, {
    ...chosen,
    targets: targets.map(({ uuid }) => uuid),
    ...weaponIn(attacker, frame, values.text("weapon")),
    frame: values.text("frame") || undefined,
    against: targets.length ? undefined : values.number("against"),
    bumps: values.number("bumps"),
    unaware: values.flag("unaware"),
    description: values.text("description"),
  });
  const unticked = attackProfile(world, attacker, entered);
  const modifiers = [...modifiersFor(attacker, attackPurpose(unticked)), ...harmModifiers(attacker, unticked)];
  const boxes = tickBoxes(modifiers, values);
  // A complication that was picked before the frame changed drops out if the new frame does not have it.
  const args = {
    ...withoutPicks(entered, picksOutside(unticked.frame, world, attacker, entered)),
    ticks: tickedIn(boxes),
  };
  const attempt = { attacker, targets, args, profile: attackProfile(world, attacker, args), byGM: currentUser().isGM };
  const { offsets, ...picks } = picker(world, attempt, values);
  return { world, frame, boxes, picks, attempt: { ...attempt, args: { ...args, offsets } } };
}

/** The attack as it stands in the dialog. Refuses if there is still something to fill in. */
function readComplete(chosen: Chosen, values: FormValues) {
  const { world, attempt } = read(chosen, values);
  if (lacksDescription(attempt)) throw new Refusal("PNP.Cards.Form.NeedsDescription");
  return { world, attempt };
}

function context(chosen: Chosen, values: FormValues): object {
  const { world, frame, boxes, picks, attempt } = read(chosen, values);
  const { attacker, args, profile } = attempt;
  const inHand = weaponsInHand(attacker, frame);
  const weapons = itemsOf(attacker, "weapon").filter((each) => inHand.includes(each) || each.id === profile.weapon);
  const targets = targetChoices(world, attacker.uuid, "cards", args.targets).flatMap(({ uuid, name }) => {
    const place = args.targets.indexOf(uuid) + 1;
    if (!place && targetObjections(world, world.character(uuid, "cards")).length) return [];
    return { uuid, name, on: place > 0, place: args.targets.length > 1 && place };
  });
  return {
    ...picks,
    boxes,
    targets,
    terms: termsOf(profile),
    leaves: describeEffects(profile.effects),
    isGM: attempt.byGM,
    unaware: args.unaware,
    description: args.description,
    weapons: [
      ...weapons.map((each) => ({ id: each.id, name: listedName(each, weapons) })),
      { id: UNARMED, name: localizeForViewer(unarmedName(frame ?? "physical")) },
      ...(isPhysical(frame ?? "physical") ? [{ id: GRAB, name: translate("PNP.Cards.Hold.Grab") }] : []),
    ],
    weapon: args.grab ? GRAB : profile.weapon || UNARMED,
    frames: !frameOf(attacker, world) && FRAMES.map((value) => ({ value, selected: value === args.frame })),
    ladder: !args.targets.length && LADDER.map(({ result }) => ({ result, selected: result === args.against })),
    bumps: values.text("bumps"),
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
      else setPick({ id: idOf(button), grade: Number(button.dataset.grade) });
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
    bar: openBarred,
  };
}

export function promptAttack(initial: InitialAttack, given?: SubmitOptions): Promise<ChatMessage | undefined> {
  const options = withViewedFight(given);
  const { actor, weapon, grab, against, complications = [] } = initial;
  const world = liveWorld(options.fight);
  const targets = initial.targets.filter((uuid) => uuid !== actor).map((uuid) => world.character(uuid, "cards").uuid);
  const chosen: Chosen = { actor, targets, complications, fight: options.fight };
  const start = { weapon: grab ? GRAB : weapon, bumps: 0, against };
  // The title and the button follow the frame, which can change while the dialog is open.
  let shown = new FormValues(start);
  return promptForm({
    get title() {
      const [frame, who] = [frameOfForm(actor, liveWorld(options.fight), shown), { who: actor }];
      if (isPhysical(frame)) return text("PNP.Cards.Form.Title.attack", { who });
      return text("PNP.Cards.Form.Title.attackIn", { who, attack: termFor(frame, "attack"), frame: frameName(frame) });
    },
    get submitLabel() {
      return localizeForViewer(termFor(frameOfForm(actor, liveWorld(options.fight), shown), "attack"));
    },
    partial: "pnp-cards-attack-form",
    width: 440,
    initial: start,
    context: (values) => context(chosen, (shown = values)),
    preview(values) {
      const { world, attempt } = readComplete(chosen, values);
      return attackPreview(world, attempt);
    },
    actions: (values) => actions(chosen, values),
    retarget() {
      const picked = validChosenTargets(liveWorld(options.fight), actor, "cards");
      if (picked.length) chosen.targets = picked;
    },
    submit: (values) => submitFromClick(attack, readComplete(chosen, values).attempt.args, options),
  });
}
