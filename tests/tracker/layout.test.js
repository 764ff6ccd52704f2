import { describe, expect, it } from "vitest";
import { Folds } from "../../module/applications/tracker/folds";
import { layOut } from "../../module/applications/tracker/layout";

const entry = (id, more) => ({
  id,
  group: id,
  friendly: false,
  state: "up",
  staysOpen: false,
  urgent: false,
  isMine: false,
  ...more,
});
const heroes = (more) => ["Ann", "Bo", "Cy", "Di"].map((id) => entry(id, { friendly: true, ...more }));
const rats = (count, more = {}) =>
  Array.from({ length: count }, (_, at) => entry(`rat${at + 1}`, { group: "rat", ...more[at + 1] }));
const strangers = (count) => Array.from({ length: count }, (_, at) => entry(`foe${at + 1}`, { isMine: true }));

/** Each row or group in order, with a + if it is open. */
function shown(entries, folds = new Folds(), isGM = true) {
  folds.follow(entries);
  const { heroes, foes } = layOut(entries, folds, isGM);
  const label = ({ entry, members, open }) => `${entry?.id ?? `×${members.length}`}${open ? "+" : ""}`;
  return [...heroes, ...foes].map(label).join(" ");
}

describe("the rows that start open", () => {
  it("are those still to act in a fight of eight, where a group of three is open too", () => {
    const small = [entry("Vex", { state: "done" }), ...rats(3, { 2: { state: "out" } }), ...heroes()];
    expect(shown(small)).toBe("Ann+ Bo+ Cy+ Di+ Vex ×3+ rat1+ rat2 rat3+");
    expect(shown([...small, entry("Zog")])).toBe("Ann Bo Cy Di Vex ×3 Zog");
    expect(shown([...heroes(), ...rats(4)])).toBe("Ann+ Bo+ Cy+ Di+ ×4");
  });

  it("are as many of the user's own as fit in a larger one, and always one of a player's", () => {
    const open = (...args) => shown(...args).match(/\w+(?=\+)/g);
    expect(open([...heroes({ isMine: true }), ...strangers(9)])).toEqual(["foe1"]);
    expect(open([...heroes({ isMine: true }), ...strangers(1), ...rats(8)])).toEqual(["Ann", "Bo", "foe1"]);
    expect(open([...heroes(), ...strangers(30)])).toBe(null);
    expect(open([...heroes({ isMine: true }), ...strangers(30)], new Folds(), false)).toEqual(["Ann"]);
  });

  it("are the urgent ones before the user's own, unless there is no room for all of those", () => {
    const hit = (count) => heroes().map((hero, at) => ({ ...hero, urgent: at < count }));
    expect(shown([...hit(2), ...strangers(1), ...rats(8)])).toBe("Ann+ Bo+ Cy Di foe1 ×8");
    expect(shown([...hit(4), ...strangers(1), ...rats(8)])).toBe("Ann Bo Cy Di foe1+ ×8");
  });
});

describe("what the user opens or folds", () => {
  it("never folds a row that is acting, nor hides an urgent one in a closed group", () => {
    const folds = new Folds();
    folds.setRow("rat5", false);
    folds.setGroup(["rat5"], false);
    const more = { 5: { urgent: true, staysOpen: true }, 7: { urgent: true, state: "out" } };
    folds.setRow("rat7", false);
    expect(shown(rats(9, more), folds)).toBe("×9 rat5+ rat7");
  });

  it("moves no other row", () => {
    const folds = new Folds();
    const entries = [...heroes(), ...strangers(1), ...rats(8)];
    folds.setGroup(["rat1"], true);
    folds.setRow("Ann", true);
    expect(shown(entries, folds)).toBe("Ann+ Bo Cy Di foe1+ ×8+ rat1 rat2 rat3 rat4 rat5 rat6 rat7 rat8");
  });

  it("K28: outlasts a group's first member, a newcomer and a new key", () => {
    const folds = new Folds();
    folds.setGroup(["rat1", "rat2", "rat3", "rat4"], true);
    const later = [entry("new"), ...rats(4).slice(1)].map((each) => ({ ...each, group: "hidden mouse" }));
    expect(shown(later, folds)).toBe("×4+ new+ rat2+ rat3+ rat4+");
  });

  it("lasts until that character is next done", () => {
    const folds = new Folds();
    const vex = (state) => shown([entry("Vex", { state })], folds);
    vex("up");
    folds.setRow("Vex", true);
    expect([vex("up"), vex("done")]).toEqual(["Vex+", "Vex"]);
    folds.setRow("Vex", true);
    expect([vex("done"), vex("out"), vex("up"), vex("done")]).toEqual(["Vex+", "Vex+", "Vex+", "Vex"]);
  });
});
