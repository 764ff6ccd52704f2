import { undoWithLater } from "../../../documents/confirm";
import { type IntentType, Refusal, text } from "../../../engine";
import { messageIndex } from "../../../foundry/live/chat";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
import { queueOf, translate } from "../../../foundry";
import { addArea, addLink, arrange, changeArea } from "../../../games/pool/areas/actions/edit-map";
import { dissolve, fallbackAreas, removeArea, split } from "../../../games/pool/areas/actions/reshape-map";
import { locationOf } from "../../../games/pool/areas/location";
import { type AreaChanges, areaIdGenerator } from "../../../games/pool/areas/rules/edit";
import { type Area, areaOf, linkOf, touches } from "../../../games/pool/areas/rules/map";
import type { StoredMap } from "../../../games/pool/schema/map";
import { newestOf } from "../../../referee/message-index";
import { submitFromClick } from "../../base/click";
import type { FormValues } from "../../base/controls";
import { promptForm } from "../../base/form";
import type { Point } from "./geometry";
import { namedOptions } from "./options";
import { mapOf, savePins, withAllPinned } from "./pins";

type Submitted = Promise<ChatMessage | undefined>;

/** Submits a GM's edits of one encounter's map, and shows the dialogs that some of them need. */
export class MapEditor {
  constructor(private readonly combat: Combat) {}

  get fight(): string {
    return this.combat.uuid ?? "";
  }

  get map(): StoredMap {
    return mapOf(this.combat);
  }

  /** Queues an edit. Its arguments are computed when its turn comes, from the map as the edit before it left it. */
  edit<Args>(action: IntentType<Args>, argsFor: (map: StoredMap) => NoInfer<Args> | Promise<NoInfer<Args>>): Submitted {
    return queueOf(this).add(async () => submitFromClick(action, await argsFor(this.map)));
  }

  changeArea(area: string, changes: (old: Area) => AreaChanges): Submitted {
    return this.edit(changeArea, (map) => ({ fight: this.fight, area, changes: changes(areaOf(map, area)) }));
  }

  /** Queues an edit that adds or removes something. Pinning before and after it keeps the rest where it is drawn. */
  reshape<Args extends { fight: string }>(action: IntentType<Args>, args: Omit<Args, "fight">, at?: Point): Submitted {
    return queueOf(this).add(async () => {
      await savePins(this.combat, { prune: true });
      if (at) await savePins(this.combat, { moved: new Map([[areaIdGenerator(this.map)(), at]]) });
      // The compiler cannot see that putting the omitted key back gives `Args`.
      const message = await submitFromClick(action, { ...args, fight: this.fight } as Args);
      await savePins(this.combat);
      return message;
    });
  }

  pin(area: string, at: Point): Promise<void> {
    return queueOf(this).add(() => savePins(this.combat, { moved: new Map([[area, at]]) }));
  }

  addLink(from: string, to: string): Submitted {
    return this.reshape(addLink, { from, to });
  }

  tidy(): Submitted {
    return this.edit(arrange, async (map) => {
      const { pins } = await withAllPinned({ ...map, pins: [] });
      return { fight: this.fight, pins };
    });
  }

  /** The combatants in the Areas that `isWanted` accepts. */
  #occupants(isWanted: (area: string) => boolean) {
    const world = liveWorld(this.fight);
    const fight = world.fight(this.fight);
    const { map } = fight.system;
    return world.fighters(fight).flatMap((fighter) => {
      const { actor, system } = fighter;
      const { area } = locationOf(map, fighter);
      if (!area || !isWanted(area.id)) return [];
      const name = localizeForViewer({ who: actor }, world);
      return { actor, name, area: area.name, blockedLink: system.place.block.link };
    });
  }

  /** Undoes the newest edit or placement that has not been undone yet. */
  undo(): Submitted {
    const world = liveWorld(this.fight);
    const documents = [this.fight, ...world.fighters(world.fight(this.fight)).map(({ uuid }) => uuid)];
    const cards = documents.flatMap((uuid) => messageIndex().thatUse(uuid));
    const last = newestOf(cards, ({ intent, state }) => intent.kind.startsWith("map.") && state !== "undone");
    if (!last) throw new Refusal("PNP.Map.NothingToUndo");
    return undoWithLater(last);
  }

  askNewArea(at: Point, linkTo?: string): Submitted {
    const fields = (values: FormValues) => ({ name: values.text("name"), hidden: values.flag("hidden") });
    return promptForm({
      title: translate("PNP.Map.NewArea"),
      submitLabel: translate("PNP.Map.Add"),
      partial: "pnp-map-area-form",
      width: 320,
      context: fields,
      submit: (values) => this.reshape(addArea, { ...fields(values), linkTo }, at),
    });
  }

  /** A6: asks for a name, who steps in, and which side keeps the obstacle. */
  askSplit(id: string): Submitted {
    const link = linkOf(this.map, id);
    const hasObstacle = link.shut || link.test || link.extraCost || !link.move || !link.sight;
    const near = () => this.#occupants((area) => touches(link, area));
    const blockers = near().flatMap(({ actor, blockedLink }) => (blockedLink === id ? actor : []));
    const ends = () => [areaOf(this.map, link.from), areaOf(this.map, link.to)];
    return promptForm({
      title: translate("PNP.Map.Split.Title"),
      submitLabel: translate("PNP.Map.Split.Do"),
      partial: "pnp-map-split-form",
      initial: { name: link.name || translate("PNP.Map.Split.Name"), side: link.from, actors: blockers },
      context: (values) => ({
        name: values.text("name"),
        near: near().map((each) => ({ ...each, ticked: values.all("actors").includes(each.actor) })),
        sides: hasObstacle && namedOptions(ends(), values.text("side")),
      }),
      submit: (values) => {
        const [name, obstacleSide, actors] = [values.text("name"), values.text("side"), values.all("actors")];
        return this.reshape(split, { link: id, name, obstacleSide, actors });
      },
    });
  }

  /** A6: dissolves or deletes an Area, and asks where its occupants go if it has any. */
  askRemove(area: string, how: "dissolve" | "delete"): Submitted {
    const action = how === "dissolve" ? dissolve : removeArea;
    const inside = () => this.#occupants((id) => id === area);
    if (!inside().length || this.map.areas.length < 2) return this.reshape(action, { area });
    return promptForm({
      title: localizeForViewer(text(`PNP.Map.Remove.${how}`, { name: areaOf(this.map, area).name })),
      submitLabel: translate(how === "dissolve" ? "PNP.Map.Dissolve" : "PNP.Map.Delete"),
      partial: "pnp-map-relocate-form",
      context: (values) => {
        const areas = fallbackAreas(this.map, area);
        return {
          occupants: inside().map((each) => ({ ...each, options: namedOptions(areas, values.text(each.actor)) })),
        };
      },
      submit: (values) =>
        this.reshape(action, { area, places: inside().map(({ actor }) => ({ actor, area: values.text(actor) })) }),
    });
  }
}
