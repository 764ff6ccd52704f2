// Asks how many of an actor join a fight, and where.
import { countBy, maxBy } from "es-toolkit";
import { type Game, Refusal, text, wholeNumber } from "../../engine";
import { currentUser, isA, SYSTEM_ID, translate } from "../../foundry";
import { gameOf, gameOfCombat, isFriendly, liveWorld } from "../../foundry/live/world";
import { GAME_IDS } from "../../games/common/character";
import { MAX_COPIES } from "../../games/saved-encounter";
import { requireGM } from "../../referee/permissions";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import { joiningTactics } from "../sheets/tactics";
import { addToFight, areasOf, sceneOf } from "./add-to-fight";
import { checkParts, isIn, type Part } from "./members";
import { copiedFrom, findActor } from "./originals";

/** The world's characters who are not in the fight in person, and then the bundled foes. */
async function choicesFor(combat: Combat | undefined): Promise<{ label: string; actors: Actor[] }[]> {
  const played = combat && gameOfCombat(combat);
  const games: readonly Game[] = played ? [played] : GAME_IDS;
  const byName = (actors: Actor[]) => actors.sort((a, b) => a.name.localeCompare(b.name));
  const isFree = (actor: Actor) => !copiedFrom(actor) && !isIn(combat, actor);
  const own = game.actors?.filter((actor) => games.some((each) => each === gameOf(actor)) && isFree(actor)) ?? [];
  const packs = games.flatMap((each) => game.packs?.get(`${SYSTEM_ID}.${each}-foes`) ?? []);
  const packed = packs.map(async (pack) => {
    const documents: unknown[] = await pack.getDocuments();
    return { label: pack.title, actors: byName(documents.filter((each) => isA("Actor", each))) };
  });
  const groups = [{ label: translate("PNP.Encounter.Add.World"), actors: byName(own) }, ...(await Promise.all(packed))];
  return groups.filter(({ actors }) => actors.length);
}

/** Where most of a side stands. */
export function usualArea(combat: Combat | undefined, isHero: boolean): string {
  const world = liveWorld();
  const fight = world.findFight(combat?.uuid ?? "");
  const side = fight ? world.fighters(fight).filter(({ friendly }) => friendly === isHero) : [];
  const counts = countBy(side, ({ system }) => system.place.area);
  const occupied = areasOf(combat).filter(({ id }) => counts[id]);
  return maxBy(occupied, ({ id }) => counts[id] ?? 0)?.id ?? "";
}

function partFrom(actor: Actor, values: FormValues): Part {
  const otherSide = isFriendly(actor, undefined) ? "foes" : "heroes";
  return {
    actor,
    copies: wholeNumber(text("PNP.Encounter.HowMany"), values.number("copies") ?? 1, 1, MAX_COPIES),
    side: values.flag("otherSide") ? otherSide : undefined,
    area: values.text("area"),
    tactic: values.text("tactic"),
    // Left unticked, a token that the GM has hidden stays so.
    hidden: values.flag("hidden") || undefined,
  };
}

/** With no `dropped` actor, the form has a list to pick from. A player's character joins without a question. */
export async function promptAdd(combat: Combat | undefined, dropped?: Actor, droppedOn?: string) {
  requireGM(currentUser());
  const area = droppedOn ?? usualArea(combat, !!dropped && isFriendly(dropped, undefined));
  if (dropped) checkParts([{ actor: dropped }], combat);
  if (dropped?.hasPlayerOwner && dropped.prototypeToken.actorLink)
    return addToFight(combat, [{ actor: dropped, area }]);

  const groups = dropped ? [] : await choicesFor(combat);
  const listed = groups.flatMap(({ actors }) => actors);
  const firstFoe = listed.find((actor) => !isFriendly(actor, undefined));
  const actorIn = (values: FormValues) => {
    const actor = dropped ?? listed.find(({ uuid }) => uuid === values.text("actor")) ?? firstFoe;
    if (!actor) throw new Refusal("PNP.Refused.CharacterGone");
    return actor;
  };
  return promptForm({
    title: dropped ? text("PNP.Encounter.Add.Named", { name: dropped.name }) : translate("PNP.Encounter.Add.Title"),
    submitLabel: translate("PNP.Encounter.Add.Submit"),
    partial: "pnp-add-to-fight-form",
    initial: { area, tokens: true },
    context(values) {
      const actor = actorIn(values);
      const isFriend = isFriendly(actor, undefined);
      const option = ({ uuid, name }: Actor) => ({ uuid, name, selected: uuid === actor.uuid });
      return {
        game: gameOf(actor),
        img: actor.img,
        name: actor.name,
        groups: groups.map(({ label, actors }) => ({ label, options: actors.map(option) })),
        copies: values.text("copies"),
        max: MAX_COPIES,
        areas: areasOf(combat).map(({ id, name }) => ({ id, name, selected: id === values.text("area") })),
        tactics: joiningTactics(actor, isFriend !== values.flag("otherSide"), values.text("tactic")),
        otherSide: !actor.hasPlayerOwner && { id: isFriend ? "foes" : "heroes", ticked: values.flag("otherSide") },
        hidden: values.flag("hidden"),
        scene: sceneOf(combat)?.name,
        tokens: values.flag("tokens"),
      };
    },
    async submit(values) {
      // The actor may have been deleted while the form was open.
      const actor = await findActor(actorIn(values).uuid ?? "");
      if (!actor) throw new Refusal("PNP.Refused.CharacterGone");
      return addToFight(combat, [partFrom(actor, values)], values.flag("tokens") ? {} : { scene: null });
    },
  });
}
