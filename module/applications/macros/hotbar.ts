import * as v from "valibot";
import { create, currentUser, isA, lookUp } from "../../foundry/documents";
import { hooks } from "../../foundry/hooks";
import { translate } from "../../foundry/notices";
import { icon, SYSTEM_ID } from "../../foundry/system";
import { usable, type Usable } from "./use";

const dropped = v.variant("type", [
  v.object({ type: v.literal("Item"), uuid: v.string() }),
  v.object({ type: v.literal(SYSTEM_ID), ...usable.entries }),
]);

interface Slot {
  what: Usable;
  name: string;
  img: string | null;
}

function slotFor({ kind, key, actor }: v.InferOutput<typeof usable>): Slot {
  const what = { kind, key, actor };
  if (kind === "attribute") return { what, name: translate(`PNP.Choice.attribute.${key}`), img: icon("rolling-dices") };
  if (kind === "column") return { what, name: translate(`PNP.Choice.column.${key}`), img: icon("card-draw") };
  if (kind === "unarmed") return { what, name: translate("PNP.Choice.kind.unarmed"), img: icon("fist") };
  const core = `PNP.Choice.countsAs.${key}`;
  return { what, name: game.i18n?.has(core) ? translate(core) : key, img: icon("skills") };
}

function slotForItem(uuid: string): Slot | undefined {
  const item = lookUp(uuid);
  if (!isA("Item", item)) return undefined;
  const kind: string = item.type;
  if (kind !== "skill" && kind !== "weapon") return undefined;
  return { what: { kind, key: item.name, actor: item.actor?.uuid ?? undefined }, name: item.name, img: item.img };
}

async function assign({ what, name, img }: Slot, slot: number): Promise<void> {
  // As JSON, a name is only ever a string, whatever it holds.
  const command = `game.system.api.use(${JSON.stringify(what)}, { prompt: true });`;
  const known = game.macros?.find((macro) => macro.command === command && macro.isOwner);
  await currentUser().assignHotbarMacro(known ?? (await create("Macro", { name, img, command, type: "script" })), slot);
}

export function registerHotbar(): void {
  hooks.on("hotbarDrop", (_bar: unknown, data: unknown, slot: number) => {
    const { success, output } = v.safeParse(dropped, data);
    const made = success ? (output.type === "Item" ? slotForItem(output.uuid) : slotFor(output)) : undefined;
    if (made) void assign(made, slot);
    return !made;
  });
}
