import { mention, type Text, text } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { localizeForViewer } from "../../foundry/live/viewer";
import { letGo } from "../../games/pool/actions/grapple";
import { shakeOff } from "../../games/pool/actions/recovery";
import { decideFate, openSurvivalRoll, owesRoll, survivalOptions, survive } from "../../games/pool/actions/survival";
import { fateOfCharacter, grappledBy, grapplerOf, isOut, isStunned } from "../../games/pool/status";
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

function urgesOf(character: PoolCharacter, world: WorldReader, { isGM, acts }: Looker): Urge[] {
  const actor = character.uuid;
  const able = !isOut(character, world);
  const words = (id: string) => text(`PNP.Pool.Urge.${id}`);
  const way = (open: boolean, id: string, run: Way["run"]): Way[] => (open ? [{ id, label: words(id), run }] : []);
  const stunned = able && isStunned(character);
  const doomed = isGM && fateOfCharacter(character, world) === "doomed";
  const goal = openSurvivalRoll(character, world)?.goal ?? "live";
  const survival = survivalOptions(character, world).map(({ label, args }) => {
    const id = goal === "live" && !args.passOut ? "awake" : args.way;
    return { id, label: words(id), hint: label, run: () => act(survive, args) };
  });
  const recovery = [
    ...way(stunned && acts, "recover", (event) => clickRoll("recover", { actor }, event)),
    ...way(stunned && character.system.drama > 0, "shakeOff", () => act(shakeOff, { actor })),
  ];
  const held = able && acts && Boolean(grapplerOf(character, world));
  const holds = [
    ...way(held, "breakFree", (event) => clickRoll("breakFree", { actor }, event)),
    ...way(able && grappledBy(character, world).length > 0, "letGo", () => act(letGo, { actor })),
  ];
  const fates = [true, false].flatMap((dies) =>
    way(doomed, dies ? "kill" : "spare", () => act(decideFate, { actor, dies })),
  );
  return [
    { heading: words(goal), due: owesRoll(character, world), ways: survival },
    { heading: words("fate"), due: true, ways: fates },
    { heading: words("stun"), ways: recovery },
    { heading: words("hold"), ways: holds },
  ].filter(({ ways }) => ways.length);
}

/** What the `pnp-pool-urges` partial draws. */
export function urgesContext(character: PoolCharacter, world: WorldReader, looker: Looker): object[] {
  return urgesOf(character, world, looker).map(({ ways, ...urge }) => {
    return { ...urge, ways: ways.map(({ id, label, hint }) => ({ id, label, hint })) };
  });
}

export function followUrge(character: PoolCharacter, world: WorldReader, button: HTMLElement, event: Event): unknown {
  return urgesOf(character, world, { isGM: true, acts: true })
    .flatMap(({ ways }) => ways)
    .find(({ id }) => id === button.dataset.urge)
    ?.run(event);
}

/** What the markers do not say of a character's state. */
export function statesOf(character: PoolCharacter, world: WorldReader): string[] {
  const state = fateOfCharacter(character, world);
  const holder = grapplerOf(character, world);
  const { going, unconscious } = character.system.mortal;
  const alive = state === "dying" || state === "stable";
  return [
    (state === "stable" || state === "doomed" || state === "dead") && text(`PNP.Pool.Fate.${state}`),
    alive && going && text("PNP.Pool.Passed.keepGoing"),
    alive && unconscious && text("PNP.Pool.State.Unconscious"),
    owesRoll(character, world) && text("PNP.Pool.State.Owes"),
    holder && text("PNP.Pool.State.HeldBy", { who: mention(holder) }),
  ].flatMap((each) => (each ? localizeForViewer(each, world) : []));
}
