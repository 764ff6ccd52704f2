// What is wrong with the words of a screen that is in the generated language.
import { FILLER, readable } from "./generated-language.js";

/** Runs on an element: all that our part of it says, to the eye or to a screen reader, on show or not. */
function wordsOn(root) {
  const { getComputedStyle, Node } = globalThis;
  const { game } = globalThis.top;
  const ours = ":is(.pnp, .pnp-hud, .window-title, .message-sender, .tour > :is(h2, p), .setting)";
  // The self-check's report is written for us, to be pasted into a bug report.
  const report = "#pnp-self-check textarea";
  const said = ["aria-label", "aria-description", "aria-valuetext", "placeholder", "alt", "label", "title"];
  const elements = [root, ...root.querySelectorAll("*")].filter((each) => each.closest(ours) && !each.matches(report));
  return elements.flatMap((element) => {
    const { tooltip = "", tooltipText } = element.dataset;
    const drawn = ["::before", "::after"].map((part) => /"(.*?)"/.exec(getComputedStyle(element, part).content)?.[1]);
    const isTyped = element.matches("input[type=text], textarea, datalist option:empty");
    return [
      ...[...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data),
      ...said.map((name) => element.getAttribute(name)),
      game.i18n.has(tooltip) ? game.i18n.localize(tooltip) : tooltip.replace(/<[^>]*>|&#?\w+;/g, ""),
      tooltipText,
      isTyped && element.value,
      ...drawn,
    ].flatMap((words) => {
      if (!words?.trim?.()) return [];
      // In a character's text, the comma is part of the format.
      return element.closest(".pnp-text-box") ? words.replaceAll(",", "") : words;
    });
  });
}

/** The practice table's own words, and what is the same in every language: paths, and the code of links. */
const NOT_OURS = /Gamemaster|Player \d|Practice scene|Combat tracker|Edit text|\.csv|systems\/\S+|@\w+\[[^\]]*\]/g;

const FAULTS = {
  "a raw key": /\b(PNP|TYPES)\.[\w.]+/g,
  "an unfilled placeholder": /\{\w+\}/g,
  English: /[a-z]+( [a-z]+)*/gi,
  "an English number": /\d\.\d|\d%/g,
  "an English list": /, /g,
};

/** One line for each text that has not come, whole, from the language file, a user or a compendium. */
export function untranslated(texts) {
  return [...new Set(texts)].flatMap((words) => {
    const ours = words.replace(NOT_OURS, "");
    const [fault, pattern] = Object.entries(FAULTS).find(([, each]) => ours.match(each)) ?? [];
    return fault ? `${fault}: “${ours.match(pattern).join("”, “")}” in “${readable(words.trim()).slice(0, 150)}”` : [];
  });
}

export const untranslatedOn = async (screen) => untranslated(await screen.evaluate(wordsOn));

/** Runs on an element: each of our words that cannot be read whole. A user's long name may be cut short. */
async function misfits(root, filler) {
  const { document, getComputedStyle, NodeFilter } = globalThis;
  await document.fonts.ready;
  const isOurs = (words) => words.includes(filler);
  const isShown = (element) =>
    element.closest(".pnp") &&
    !element.closest(".pnp-unseen, textarea, option") &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const around = (element) => (element === root ? [root] : [element, ...around(element.parentElement)]);
  const found = [];
  const note = (fault, element, words) => {
    const place = element.closest("[class*=pnp-]") ?? element;
    found.push(`${fault} in ${element.localName} of .${[...place.classList].join(".")}: ${words.trim().slice(0, 80)}`);
  };

  const words = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.data.trim() || !isShown(node.parentElement)) continue;
    // The map can be moved, so nothing is outside it.
    const all = around(node.parentElement);
    const map = all.findIndex((each) => each.matches(".pnp-map-view"));
    const frames = (map < 0 ? all : all.slice(0, map))
      .map((element) => ({ element, style: getComputedStyle(element), box: element.getBoundingClientRect() }))
      .filter(({ style }) => !["inline", "contents"].includes(style.display));
    const scrolls = ({ style }) => /auto|scroll/.test(style.overflowY) || style.position === "sticky";
    const layer = frames.find(scrolls)?.element ?? all[map];
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = document.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      const middle = (box.top + box.bottom) / 2;
      const isBeside = (frame) => box.left < frame.box.left - 1 || box.right > frame.box.right + 1;
      const isBelow = (frame) => middle < frame.box.top || middle > frame.box.bottom;
      const inLayer = frames.slice(0, frames.findIndex(scrolls) < 0 ? undefined : frames.findIndex(scrolls));
      const isCut =
        frames.some((each) => /hidden|clip/.test(each.style.overflowX) && isBeside(each)) ||
        inLayer.some((each) => /hidden|clip/.test(each.style.overflowY) && isBelow(each));
      const isDrawn = ({ element, style }) =>
        [root, frames[0].element].includes(element) ||
        style.overflowX !== "visible" ||
        parseFloat(style.borderRightWidth) > 0;
      const isBroken = new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1;
      const isOutside =
        frames.some((each) => isDrawn(each) && isBeside(each)) ||
        inLayer.some((each) => each.element.matches("button") && isBelow(each));
      const fault = (isCut && "cut off") || (isOutside && "outside its box") || (isBroken && "broken in two");
      if (fault && isOurs(word)) note(fault, node.parentElement, node.data);
      if (!isCut && !isBroken) words.push({ word, box, node, layer });
    }
  }

  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  for (const one of words.filter(({ word }) => isOurs(word))) {
    const other = words.find(
      ({ box, node, layer }) =>
        node !== one.node &&
        layer === one.layer &&
        shared(one.box, box, "left", "right") > 1 &&
        shared(one.box, box, "top", "bottom") > Math.min(one.box.height, box.height) / 2,
    );
    if (other) note("overlapping", one.node.parentElement, `${one.word} and ${other.word}`);
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const control of [...root.querySelectorAll("select, input[placeholder]")].filter(isShown)) {
    const choices = control.options
      ? [...control.options].map(({ label }) => label.split(": ")[0])
      : [control.value ? "" : control.placeholder];
    const style = getComputedStyle(control);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    // Chromium keeps this much for the arrow of a list, and a margin before its text.
    const arrow = control.options && style.appearance !== "none" ? 20 : 0;
    const room = control.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - arrow;
    // A choice that holds a user's words may be of any length. So may what follows a colon, which the open list shows.
    const ours = choices.filter((each) => each.match(/\p{L}+/gu)?.every(isOurs));
    const [widest] = ours.sort((a, b) => pen.measureText(b).width - pen.measureText(a).width);
    const excess = widest ? pen.measureText(widest).width - room : 0;
    if (excess > 1) note(`cut off by ${Math.round(excess)} px`, control, widest);
  }
  return [...new Set(found)];
}

export async function misfitsOn(screen) {
  const found = await screen.evaluate(misfits, FILLER);
  return found.map((line) => line.replace(/(?<=: ).*/s, readable));
}
