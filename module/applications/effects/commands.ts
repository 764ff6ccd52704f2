// What the buttons, drops, links and macros for effects, hazards and leaving a fight come to.
import { uniq } from "es-toolkit";
import { unlinkedCopies } from "../../documents/token";
import { type Game, Refusal, text } from "../../engine";
import { actorAt, currentUser, localize, notify, translate } from "../../foundry";
import { fightInView, liveWorld } from "../../foundry/live/world";
import type { SubmitOptions } from "../../foundry/socket/submit";
import type { WITHDRAWALS } from "../../games/common/character";
import type { EffectData } from "../../games/common/effect-fields";
import { loadActions } from "../../games/on-demand";
import { requireGM } from "../../referee/permissions";
import { startAction, type StartOptions, submitFromClick, withViewedFight } from "../base/click";
import { loadGameUI } from "../games";
import { promptEffectForm } from "./effect-form";
import { type HazardData, promptHazardForm } from "./hazard-form";
import { effectDataOf } from "./ready";
import { candidates, whoBoxes } from "./selection";

function gamesOf(uuids: string[]): Game[] {
  const world = liveWorld();
  return uniq(uuids.flatMap((uuid) => world.findCharacter(uuid)?.game ?? []));
}

function requireSome(targets: string[]): string[] {
  if (!targets.length) throw new Refusal("PNP.Effect.Nobody");
  return targets;
}

/** Passes on the result of a command, and warns if it changed an actor whose unlinked tokens inherit the change. */
export function withCopiesWarning<T>(uuids: string[], done: T): T {
  const originals = uuids.flatMap((uuid) => actorAt(uuid) ?? []).filter((actor) => unlinkedCopies(actor).length);
  if (done && originals.length)
    notify("warn", localize(text("PNP.Effect.HasCopies", { names: originals.map(({ name }) => name) })));
  return done;
}

async function giveTo(targets: string[], effect: EffectData, options?: SubmitOptions) {
  const { addEffect } = await loadActions();
  return withCopiesWarning(
    targets,
    await submitFromClick(addEffect, { targets: requireSome(targets), effect }, options),
  );
}

/** G2: asks for an effect, and whom it is for. */
export async function addEffectTo(uuids: string[], initial?: Partial<EffectData>, options?: SubmitOptions) {
  const [games, withFight] = [gamesOf(requireSome(uuids)), withViewedFight(options)];
  return promptEffectForm({
    title: translate("PNP.Effect.Add"),
    submitLabel: translate("PNP.Effect.Add"),
    games,
    initial,
    who: { targets: uuids, boxes: (values) => whoBoxes(candidates(liveWorld(), games, uuids), values) },
    submit: (effect, values) => giveTo(values.all("targets"), effect, withFight),
  });
}

/** G2: gives the effect of an item that was dropped. Any other item does nothing. */
export async function dropEffect(uuids: string[], item: Item): Promise<ChatMessage | undefined> {
  const effect = effectDataOf(item);
  return effect && giveTo(uuids, effect);
}

export async function removeEffectFrom(actor: string, effect: string): Promise<ChatMessage | undefined> {
  return submitFromClick((await loadActions()).removeEffect, { actor, effect });
}

/** G3: lets a hazard loose, or first asks about it. */
export async function startHazard(game: Game, uuids: string[], hazard: Partial<HazardData>, options: StartOptions) {
  requireGM(currentUser());
  const { action, ...ui } = (await loadGameUI(game)).hazards;
  const save = hazard.save ? (await ui.saveChoice(hazard.save)).save : undefined;
  const args = { ...hazard, save, targets: options.prompt ? uuids : requireSome(uuids) };
  return startAction(action, args, { ...options, ...withViewedFight(options) }, (rest) =>
    promptHazardForm({
      title: translate("PNP.Hazard.Name"),
      submitLabel: translate("PNP.Hazard.Form.Submit"),
      game,
      initial: hazard,
      targets: uuids,
      submit: (data, targets) => submitFromClick(action, { ...data, targets: requireSome(targets) }, rest),
    }),
  );
}

/** G3: asks for a hazard. It is of the first character's game, or with nobody given, of the fight's. */
export function hazardFor(uuids: string[]): Promise<ChatMessage | undefined> {
  const world = liveWorld();
  const [game = world.findFight(fightInView() ?? "")?.game] = gamesOf(uuids);
  if (!game) throw new Refusal("PNP.Effect.Nobody");
  return startHazard(
    game,
    uuids.filter((uuid) => world.find(uuid, game)),
    {},
    { prompt: true },
  );
}

/** G4. With `how` null, they come back. */
export async function withdrawAll(uuids: string[], how: (typeof WITHDRAWALS)[number] | null) {
  return withCopiesWarning(uuids, await submitFromClick((await loadActions()).withdraw, { targets: uuids, how }));
}
