import { text } from "../../shared/objects";
import { getDragEventData } from "../apps/drag-drop";
import { toggleHud } from "../canvas/token-hud";
import type { Actor } from "../documents/actor";
import type { Combat } from "../documents/combat";
import { type Bar, GRID, type Scene, type TokenDocument } from "../documents/scene";
import { Hooks } from "../hooks";
import { localize } from "../i18n";
import { announce, canvas, CONFIG, configOf, CONST, game } from "../state";
import { askToDelete } from "./create";
import { imported } from "./directory";
import { dropZone, h, iconButton, live, type Child } from "./dom";

let menuFor: string | undefined;

export async function placeToken(actor: Actor): Promise<void> {
  const token = await actor.getTokenDocument({ x: (canvas.scene?.tokens.size ?? 0) * GRID });
  await canvas.scene?.createEmbeddedDocuments("Token", [token.toObject()]);
}

async function toggleCombat(token: TokenDocument): Promise<unknown> {
  if (token.combatant) return token.combatant.delete();
  const combat =
    game.combats.viewed ??
    ((await configOf("Combat").documentClass.create({ scene: token.parent?.id, active: true })) as Combat);
  const { id: tokenId, actorId, hidden } = token;
  return combat.createEmbeddedDocuments("Combatant", [{ tokenId, sceneId: token.parent?.id, actorId, hidden }]);
}

/** Whether a name or a bar with this display mode shows to this user, at least under the pointer. */
function isDisplayed(token: TokenDocument, mode: number): boolean {
  const { NONE, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return mode === HOVER || mode === ALWAYS || (mode !== NONE && token.isOwner);
}

/** The gauge is what the canvas would draw, and the box is the one in an owner's token menu. */
function bar(token: TokenDocument, data: Bar | null, index: number): Child {
  if (!data) return null;
  function onchange({ target }: Event): unknown {
    const typed = (target as HTMLInputElement).value.trim();
    if (!data || !/^[+-]?\d+$/.test(typed)) return ((target as HTMLInputElement).value = String(data?.value));
    return token.actor?.modifyTokenAttribute(data.attribute, Number(typed), /^[+-]/.test(typed), data.type === "bar");
  }
  const label = `${data.attribute} of ${token.name}`;
  const state = { value: data.value, disabled: !data.editable, "aria-label": label, "data-key": `bar${index + 1}` };
  const box = [
    h("input", { type: "text", onchange, ...state }),
    data.max !== undefined && h("span", {}, `/ ${data.max}`),
  ];
  const gauge = h("span.gauge", { style: `--filled: ${data.max ? Math.min(data.value / data.max, 1) : 0}` });
  return h("div.token-bar", {}, isDisplayed(token, token.displayBars) && gauge, token.isOwner && box);
}

function statusMenu(actor: Actor): HTMLElement {
  const offered = CONFIG.statusEffects.filter(
    ({ hud = true }) => hud === true || (hud && (hud.actorTypes?.includes(actor.type) ?? true)),
  );
  const buttons = offered.map(({ id, name, img }) => {
    const state = { "aria-pressed": String(actor.statuses.has(id)), "data-key": id, "data-status-id": id };
    const onclick = () => actor.toggleStatusEffect(id, { overlay: false });
    return h("button", { ...state, onclick }, h("img", { src: img, alt: "" }), localize(name));
  });
  return h("div.status-menu", { role: "group", "aria-label": "Status effects" }, buttons);
}

function controls(token: TokenDocument): Child {
  const { name, actor, object, isOwner, id } = token;
  const pressed = (state: unknown) => ({ "aria-pressed": String(Boolean(state)) });
  const target = ({ shiftKey }: MouseEvent) => object?.setTarget(!object.isTargeted, { releaseOthers: !shiftKey });
  const toggleMenu = () => ((menuFor = menuFor === id ? undefined : id), announce("selection"));
  const mayFight = game.user.isGM || (isOwner && game.combats.viewed && !token.inCombat);
  return [
    iconButton("target", `Target ${name}`, target, pressed(object?.isTargeted)),
    actor?.visible && iconButton("sheet", `Open the sheet of ${name}`, () => token.actor?.sheet?.render(true)),
    actor &&
      isOwner &&
      iconButton("status", `Status of ${name}`, toggleMenu, { "aria-expanded": String(menuFor === id) }),
    mayFight && iconButton("fight", `${name} is in the encounter`, () => toggleCombat(token), pressed(token.inCombat)),
    game.user.isGM && [
      iconButton("hide", `Hide ${name}`, () => token.update({ hidden: !token.hidden }), pressed(token.hidden)),
      iconButton("trash", `Remove the token of ${name}`, () => askToDelete(token)),
    ],
  ];
}

function card(token: TokenDocument): HTMLElement {
  const { actor, object, isOwner } = token;
  const select = ({ shiftKey, detail }: MouseEvent) => {
    if (detail === 2) return token.actor?.sheet?.render(true);
    return object?.controlled ? object.release() : object?.control({ releaseOthers: !shiftKey });
  };
  const side = Object.entries(CONST.TOKEN_DISPOSITIONS).find(([, value]) => value === token.disposition)?.[0];
  const shown = actor?.appliedEffects.filter((effect) => effect._hasIcon) ?? [];
  const marks = shown.map(({ name, img }) => h("img", { src: img, alt: name, title: name }));
  const name = isDisplayed(token, token.displayName) && h("span.token-name", {}, token.name);
  const face = [h("img", { src: token.texture.src, alt: name ? "" : token.name, draggable: "false" }), name];
  const oncontextmenu = (event: MouseEvent) => {
    const shown = (event.currentTarget as Element).closest(".token");
    if (object && shown) toggleHud(object, shown, event);
  };
  const selector = { onclick: select, oncontextmenu, "data-key": "select", "aria-pressed": String(object?.controlled) };
  const states = [
    side?.toLowerCase(),
    object?.isTargeted && "targeted",
    token.hidden && "unseen",
    object?.turnMarker?.isDrawn && "turn",
  ];
  return h(
    "li.token",
    { class: states.filter(Boolean).join(" "), "data-key": token.id, "data-token-id": token.id },
    isOwner ? h("button.token-face", selector, face) : h("div.token-face", {}, face),
    h("div.token-marks", {}, marks),
    object?._bars.map((data, index) => bar(token, data, index)),
    h("div.token-controls", {}, controls(token)),
    actor && isOwner && menuFor === token.id && statusMenu(actor),
  );
}

function sceneButton(scene: Scene): Child {
  const state = { "data-key": scene.id, "aria-pressed": String(scene.isView) };
  return (game.user.isGM || scene.active) && h("button", { ...state, onclick: () => scene.view() }, scene.name);
}

const DARKNESS = "The scene is black: you own no token here that has sight.";

export function roster(): HTMLElement {
  async function take(event: DragEvent): Promise<void> {
    const data = getDragEventData(event);
    const under = (event.target as Element).closest<HTMLElement>("[data-token-id]")?.dataset.tokenId;
    const point = canvas.scene?.tokens.get(under)?._centre ?? { x: -GRID, y: -GRID };
    if (!Hooks.call("dropCanvasData", canvas, { ...data, ...point }, event)) return;
    const { type, uuid } = data;
    const actor = game.user.isGM && type === "Actor" && (await imported(text(uuid)));
    if (actor) await placeToken(actor as Actor);
  }
  const root = h("section", { id: "roster", "aria-label": "Tokens", ...dropZone(take) });
  return live(root, ["Scene", "Actor", "Combat", "selection"], () => {
    const tokens = canvas.scene?.tokens.filter((token) => token.object?.visible) ?? [];
    const fighting = tokens.filter((token) => token.inCombat);
    const others = tokens.filter((token) => !token.inCombat);
    const help = tokens.length
      ? "Click a portrait to select it, twice for its sheet, and right-click it for more. The sight marks your target. Shift adds more."
      : "No tokens yet. A GM drags an actor here, or uses its pin in the list of actors.";
    return [
      h("h2", {}, canvas.scene?.name ?? "No scene", game.paused && " (paused)"),
      game.scenes.size > 1 && h("nav.scenes", { "aria-label": "Scenes" }, game.scenes.map(sceneButton)),
      canvas.scene?._isSeen === false ? h("p.darkness", {}, DARKNESS) : h("p.hint", {}, help),
      fighting.length > 0 && [h("h3", {}, "In this encounter"), h("ul.tokens.plain", {}, fighting.map(card))],
      others.length > 0 && [fighting.length > 0 && h("h3", {}, "Others"), h("ul.tokens.plain", {}, others.map(card))],
    ];
  });
}
