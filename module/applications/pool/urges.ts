import type { Stage } from "../../engine/world-reader";
import type { PoolCharacter } from "../../engine/world";
import { tell } from "../../foundry/live/viewer";
import { fate, heldBy, holderOf, isOut, isStunned } from "../../games/pool/status";
import { letGo } from "../../games/pool/actions/grapple";
import { shakeOff } from "../../games/pool/actions/recovery";
import { owesRoll, settle, survivalOptions, survive, trialOf } from "../../games/pool/actions/survival";
import { named, type Text, text } from "../../engine/text";
import { act } from "../base/act";
import { clickRoll } from "./start-roll";

interface Way {
  id: string;
  label: Text;
  hint?: Text;
  run(event: Event): unknown;
}

/** Something that a character's state calls for, and the ways to go about it. */
interface Urge {
  heading: Text;
  /** It is owed, not merely open to them. */
  due?: boolean;
  ways: Way[];
}

interface Looker {
  isGM: boolean;
  /** Whether to list the ways that take an action. */
  acts: boolean;
}

function urgesOf(character: PoolCharacter, stage: Stage, { isGM, acts }: Looker): Urge[] {
  const actor = character.uuid;
  const able = !isOut(character, stage);
  const words = (id: string) => text(`PNP.Pool.Urge.${id}`);
  const way = (open: boolean, id: string, run: Way["run"]): Way[] => (open ? [{ id, label: words(id), run }] : []);
  const stunned = able && isStunned(character);
  const doomed = isGM && fate(character, stage) === "doomed";
  const goal = trialOf(character, stage)?.goal ?? "live";
  const survival = survivalOptions(character, stage).map(({ label, args }) => {
    const id = goal === "live" && !args.passOut ? "awake" : args.way;
    return { id, label: words(id), hint: label, run: () => act(survive, args) };
  });
  const recovery = [
    ...way(stunned && acts, "recover", (event) => clickRoll("recover", { actor }, event)),
    ...way(stunned && character.system.drama > 0, "shakeOff", () => act(shakeOff, { actor })),
  ];
  const held = able && acts && Boolean(holderOf(character, stage));
  const holds = [
    ...way(held, "breakFree", (event) => clickRoll("breakFree", { actor }, event)),
    ...way(able && heldBy(character, stage).length > 0, "letGo", () => act(letGo, { actor })),
  ];
  const fates = [true, false].flatMap((dies) =>
    way(doomed, dies ? "kill" : "spare", () => act(settle, { actor, dies })),
  );
  return [
    { heading: words(goal), due: owesRoll(character, stage), ways: survival },
    { heading: words("fate"), due: true, ways: fates },
    { heading: words("stun"), ways: recovery },
    { heading: words("hold"), ways: holds },
  ].filter(({ ways }) => ways.length);
}

/** What the `pnp-pool-urges` partial draws. */
export function urgesContext(character: PoolCharacter, stage: Stage, looker: Looker): object[] {
  return urgesOf(character, stage, looker).map(({ ways, ...urge }) => {
    return { ...urge, ways: ways.map(({ id, label, hint }) => ({ id, label, hint })) };
  });
}

export function followUrge(character: PoolCharacter, stage: Stage, button: HTMLElement, event: Event): unknown {
  return urgesOf(character, stage, { isGM: true, acts: true })
    .flatMap(({ ways }) => ways)
    .find(({ id }) => id === button.dataset.urge)
    ?.run(event);
}

/** What the markers do not say of a character's state. */
export function statesOf(character: PoolCharacter, stage: Stage): string[] {
  const state = fate(character, stage);
  const holder = holderOf(character, stage);
  const { going, unconscious } = character.system.mortal;
  const alive = state === "dying" || state === "stable";
  return [
    (state === "stable" || state === "doomed" || state === "dead") && text(`PNP.Pool.Fate.${state}`),
    alive && going && text("PNP.Pool.Passed.keepGoing"),
    alive && unconscious && text("PNP.Pool.State.Unconscious"),
    owesRoll(character, stage) && text("PNP.Pool.State.Owes"),
    holder && text("PNP.Pool.State.HeldBy", { who: named(holder) }),
  ].flatMap((each) => (each ? tell(each, stage) : []));
}
