import * as v from "valibot";
import { create, currentUser, hooks, icon, isA, lookUp, SYSTEM_ID, translate } from "../../foundry";
import { usable, type Usable } from "./use";

const dropped = v.variant("type", [
  v.object({ type: v.literal("Item"), uuid: v.string() }),
  v.object({ type: v.literal(SYSTEM_ID), ...usable.entries }),
]);

interface MacroData {
  what: Usable;
  name: string;
  img: string | null;
}

function macroFor({ kind, key, actor }: v.InferOutput<typeof usable>): MacroData {
  const what = { kind, key, actor };
  if (kind === "attribute") return { what, name: translate(`PNP.Choice.attribute.${key}`), img: icon("rolling-dices") };
  if (kind === "column") return { what, name: translate(`PNP.Choice.column.${key}`), img: icon("card-draw") };
  if (kind === "unarmed") return { what, name: translate("PNP.Choice.kind.unarmed"), img: icon("fist") };
  const core = `PNP.Choice.countsAs.${key}`;
  return { what, name: game.i18n?.has(core) ? translate(core) : key, img: icon("skills") };
}

function macroForItem(uuid: string): MacroData | undefined {
  const item = lookUp(uuid);
  if (!isA("Item", item)) return undefined;
  const kind: string = item.type;
  if (kind !== "skill" && kind !== "weapon") return undefined;
  const owner = item.actor && { item: item.id ?? undefined, actor: item.actor.uuid ?? undefined };
  return { what: { kind, key: item.name, ...owner }, name: item.name, img: item.img };
}

async function assign({ what, name, img }: MacroData, slot: number): Promise<void> {
  // JSON keeps a name from being run as code.
  const command = `game.system.api.use(${JSON.stringify(what)}, { prompt: true });`;
  const existing = game.macros?.find((macro) => macro.command === command && macro.isOwner);
  const macro = existing ?? (await create("Macro", { name, img, command, type: "script" }));
  await currentUser().assignHotbarMacro(macro, slot);
}

export function registerHotbar(): void {
  hooks.on("hotbarDrop", (_bar: unknown, data: unknown, slot: number) => {
    const { success, output } = v.safeParse(dropped, data);
    const macro = success ? (output.type === "Item" ? macroForItem(output.uuid) : macroFor(output)) : undefined;
    if (macro) void assign(macro, slot);
    return !macro;
  });
}
