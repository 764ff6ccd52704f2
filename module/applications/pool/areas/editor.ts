import { undoWithLater } from "../../../documents/confirm";
import { type IntentType, Refusal, text } from "../../../engine";
import { messageIndex } from "../../../foundry/live/chat";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
import { translate } from "../../../foundry/notices";
import { queueOf } from "../../../foundry/queue";
import {
  addArea,
  addLink,
  arrange,
  changeArea,
  changeLink,
  removeLink,
  typeMap,
} from "../../../games/pool/areas/actions/edit-map";
import { dissolve, fallbackAreas, occupants, removeArea, split } from "../../../games/pool/areas/actions/reshape-map";
import { areaIdOf } from "../../../games/pool/areas/location";
import { areaIdGenerator } from "../../../games/pool/areas/rules/edit";
import { areaOf, linkOf, touches } from "../../../games/pool/areas/rules/graph";
import type { Area, Complication } from "../../../games/pool/areas/rules/map";
import type { StoredMap } from "../../../games/pool/schema/map";
import { newestOf } from "../../../referee/message-index";
import { act } from "../../base/act";
import { askForm } from "../../base/form";
import { areaChanges, type Control, linkChanges } from "./form-changes";
import type { Point } from "./geometry";
import { asPins, positionsOf, savePins } from "./pins";

type Done = Promise<ChatMessage | undefined>;

/** A GM's edits of one encounter's map, with the questions that some of them need. */
export class Editor {
  constructor(private readonly combat: Combat) {}

  get fight(): string {
    return this.combat.uuid ?? "";
  }

  get map(): StoredMap {
    return liveWorld().fight(this.fight).system.map;
  }

  /** Edits wait their turn, and each is worked out from the map as the one before it left it. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return queueOf(this).add(work);
  }

  /** An edit that adds or removes something. Pinning before and after it keeps everything else where it is drawn. */
  #reshape<Args extends { fight: string }>(what: IntentType<Args>, args: Omit<Args, "fight">, at?: Point): Done {
    return this.#inTurn(async () => {
      await savePins(this.combat, this.map, { prune: true });
      if (at) await savePins(this.combat, this.map, { moved: new Map([[areaIdGenerator(this.map)(), at]]) });
      // The compiler cannot see that putting the omitted key back gives `Args`.
      const message = await act(what, { ...args, fight: this.fight } as Args);
      await savePins(this.combat, this.map);
      return message;
    });
  }

  pin(area: string, at: Point): Promise<void> {
    return this.#inTurn(() => savePins(this.combat, this.map, { moved: new Map([[area, at]]) }));
  }

  type(typed: string): Done {
    return this.#reshape(typeMap, { typed });
  }

  join(from: string, to: string): Done {
    return this.#reshape(addLink, { from, to });
  }

  removeLink(link: string): Done {
    return this.#reshape(removeLink, { link });
  }

  tidy(): Done {
    return this.#inTurn(async () => {
      return act(arrange, { fight: this.fight, pins: asPins(await positionsOf({ ...this.map, pins: [] })) });
    });
  }

  #changeArea(id: string, changes: (area: Area) => ReturnType<typeof areaChanges>): Done {
    return this.#inTurn(() => act(changeArea, { fight: this.fight, area: id, changes: changes(areaOf(this.map, id)) }));
  }

  setArea(id: string, control: Control): Done {
    return this.#changeArea(id, (area) => areaChanges(area, control));
  }

  setComplications(id: string, change: (list: Complication[]) => Complication[]): Done {
    return this.#changeArea(id, (area) => ({ complications: change(area.complications) }));
  }

  setLink(link: string, control: Control): Done {
    return this.#inTurn(() => {
      const changes = linkChanges(linkOf(this.map, link), control, translate("PNP.Pool.Attribute.finesse"));
      return act(changeLink, { fight: this.fight, link, changes });
    });
  }

  /** Undoes the newest edit or placing that still stands. */
  undo(): Done {
    const world = liveWorld(this.fight);
    const documents = [this.fight, ...world.fighters(world.fight(this.fight)).map(({ uuid }) => uuid)];
    const cards = documents.flatMap((uuid) => messageIndex().changing(uuid));
    const last = newestOf(cards, ({ intent, state }) => intent.kind.startsWith("map.") && state !== "undone");
    if (!last) throw new Refusal("PNP.Map.NothingToUndo");
    return undoWithLater(last);
  }

  askArea(at: Point, linkTo?: string): Done {
    return askForm({
      title: translate("PNP.Map.NewArea"),
      submitLabel: translate("PNP.Map.Add"),
      partial: "pnp-map-area-form",
      width: 320,
      context: (values) => ({ name: values.text("name"), hidden: values.flag("hidden") }),
      submit: (values) =>
        this.#reshape(addArea, { name: values.text("name"), hidden: values.flag("hidden"), linkTo }, at),
    });
  }

  /** A6: asks for a name, who steps in, and which side keeps the obstacle. */
  askSplit(id: string): Done {
    const link = linkOf(this.map, id);
    const hasObstacle = link.shut || link.test || link.extraCost || !link.move || !link.sight;
    const near = () => {
      const world = liveWorld(this.fight);
      const fight = world.fight(this.fight);
      const { map } = fight.system;
      return world.fighters(fight).flatMap((fighter) => {
        const area = areaIdOf(map, fighter);
        const { actor, system } = fighter;
        if (!area || !touches(link, area)) return [];
        return {
          actor,
          name: localizeForViewer({ who: actor }, world),
          area: areaOf(map, area).name,
          blocks: system.place.block.link === id,
        };
      });
    };
    const blockers = near().flatMap(({ actor, blocks }) => (blocks ? actor : []));
    return askForm({
      title: translate("PNP.Map.Split.Title"),
      submitLabel: translate("PNP.Map.Split.Do"),
      partial: "pnp-map-split-form",
      initial: { name: link.name || translate("PNP.Map.Split.Name"), side: link.from, actors: blockers },
      context: (values) => ({
        name: values.text("name"),
        near: near().map((each) => ({ ...each, ticked: values.all("actors").includes(each.actor) })),
        sides: hasObstacle
          ? [link.from, link.to].map((end) => ({
              id: end,
              name: areaOf(this.map, end).name,
              chosen: end === values.text("side"),
            }))
          : [],
      }),
      submit: (values) => {
        const [name, obstacleSide, actors] = [values.text("name"), values.text("side"), values.all("actors")];
        return this.#reshape(split, { link: id, name, obstacleSide, actors });
      },
    });
  }

  /** A6: dissolves or deletes an Area, and asks where its occupants go if it has any. */
  askRemove(area: string, how: "dissolve" | "delete"): Done {
    const what = how === "dissolve" ? dissolve : removeArea;
    const inside = () => {
      const world = liveWorld(this.fight);
      return occupants(world, world.fight(this.fight), area).map(({ actor }) => actor);
    };
    if (!inside().length || this.map.areas.length < 2) return this.#reshape(what, { area });
    return askForm({
      title: localizeForViewer(text(`PNP.Map.Remove.${how}`, { name: areaOf(this.map, area).name })),
      submitLabel: translate(how === "dissolve" ? "PNP.Map.Dissolve" : "PNP.Map.Delete"),
      partial: "pnp-map-vacate-form",
      context: (values) => {
        const options = fallbackAreas(this.map, area);
        const going = inside().map((actor) => ({
          actor,
          name: localizeForViewer({ who: actor }),
          options: options.map(({ id, name }) => ({ id, name, chosen: id === values.text(actor) })),
        }));
        return { going };
      },
      submit: (values) =>
        this.#reshape(what, { area, places: inside().map((actor) => ({ actor, area: values.text(actor) })) }),
    });
  }
}
