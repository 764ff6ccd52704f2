// P24: the part of the roll dialog in which the targets of an area attack are picked.
import { text, type WorldReader } from "../../engine";
import { currentUser } from "../../foundry";
import { attack } from "../../games/pool/actions/attack";
import { everyoneIn, canBeCaught, knownAreas } from "../../games/pool/area-targeting";
import { currentArea, publicName } from "../../games/pool/areas/location";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import type { FormValues } from "../base/controls";
import { areOpposed } from "../targets";
import { rollTargets, targetsIn } from "./pool-fields";

/** The Area that the ticks were last drawn for. It is kept among the form's values, and has no control. */
const DRAWN = "drawnArea";

/** Ticks everyone in an Area that has just been picked. Otherwise the Area follows the targets. */
function followArea(values: FormValues, character: PoolCharacter, world: WorldReader, known: string[]): string {
  const picked = known.find((id) => id === values.text("area")) ?? "";
  const isNew = values.get(DRAWN) !== undefined && picked !== values.text(DRAWN);
  const inArea = () => (picked ? everyoneIn(world, character, picked, currentUser().isGM) : []);
  if (isNew)
    values.set(
      "target",
      inArea().map(({ uuid }) => uuid),
    );
  const areasOfTargets = targetsIn(values).flatMap(
    (uuid) => known.find((id) => id === currentArea(world, { uuid })?.id) ?? [],
  );
  const area = areasOfTargets.includes(picked) ? picked : (areasOfTargets[0] ?? picked);
  for (const name of ["area", DRAWN]) values.set(name, area);
  return area;
}

/** Those who have a box: whoever is ticked, and the rest of the Area. With no Area, it is everyone. */
function listed(values: FormValues, character: PoolCharacter, world: WorldReader) {
  const [chosen, area] = [targetsIn(values), values.text("area")];
  const isThere = (uuid: string) =>
    (!area || currentArea(world, { uuid })?.id === area) && canBeCaught(world, world.character(uuid, "pool"));
  return rollTargets(attack, character, world, chosen).flatMap(({ uuid, name }) => {
    const ticked = chosen.includes(uuid);
    return ticked || isThere(uuid) ? { uuid, name, ticked, isAlly: !areOpposed(world, character.uuid, uuid) } : [];
  });
}

export function tickEveryone(values: FormValues, character: PoolCharacter, world: WorldReader): void {
  values.set(
    "target",
    listed(values, character, world).map(({ uuid }) => uuid),
  );
}

/** The template's context for the list of Areas, which is left out if there is no map, and for the boxes. */
export function areaFields(values: FormValues, character: PoolCharacter, world: WorldReader): object {
  const { isGM } = currentUser();
  const areas = knownAreas(world, character, isGM);
  const area = followArea(
    values,
    character,
    world,
    areas.map(({ id }) => id),
  );
  const targets = listed(values, character, world);
  // A target who has been deleted or hidden since has no box to untick.
  values.set(
    "target",
    targets.flatMap(({ uuid, ticked }) => (ticked ? uuid : [])),
  );
  const options = areas.map((each) => ({
    id: each.id,
    name: isGM ? each.name : publicName(each),
    selected: each.id === area,
  }));
  return {
    options: areas.length > 0 && [...(area ? [] : [{ id: "", name: text("PNP.Pool.Form.NoArea") }]), ...options],
    targets,
    offersEveryone: (Boolean(area) || !areas.length) && targets.some(({ ticked }) => !ticked),
  };
}
