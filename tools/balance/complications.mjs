// For each complication whose effect the rules play out, a fight in which it pays and one in which it does not.

/** @import { Actor, Script } from "./scripted-fight.mjs" */

/** @type {(weight: string, kind?: string) => object} */
const weapon = (weight, kind = "melee") => ({ name: "Weapon", type: "weapon", system: { weight, kind } });
/** @type {(target: string, value: number) => object} */
const modifier = (target, value) => ({ name: "Ability", type: "ability", system: { modifiers: [{ target, value }] } });
/** @type {(items: object[], system?: object) => Actor} */
const fighter = (items, system = {}) => ({ name: "Fighter", items, system });

const boxer = fighter([]);
const swordsman = fighter([weapon("medium")]);
const hitter = fighter([weapon("heavy"), modifier("harm", 1)]);
const archer = fighter([weapon("heavy", "muscle")]);
const mook = fighter([weapon("light")], { rank: "mook" });

/** @type {Record<string, Script>} */
export const FIGHTS = {
  Equals: { heroes: [swordsman, swordsman], foes: [swordsman, swordsman] },
  Mooks: { heroes: [swordsman], foes: [mook, mook, mook, mook] },
  Giant: { heroes: [boxer, hitter, hitter, hitter], foes: [fighter([weapon("heavy")], { harmLimit: 40, turns: 2 })] },
  Champion: {
    heroes: [boxer, hitter, hitter, hitter],
    foes: [fighter([weapon("heavy"), modifier("attack", 2), modifier("harm", 2)], { harmLimit: 32 })],
  },
  Duelist: {
    heroes: [boxer, hitter],
    foes: [fighter([weapon("heavy"), modifier("parry", 1), modifier("dodge", 1)], { harmLimit: 10 })],
  },
  Armor: { heroes: [swordsman], foes: [fighter([weapon("light"), modifier("armor", 4)])] },
  Archers: { heroes: [boxer, archer, archer], foes: [fighter([weapon("heavy")], { harmLimit: 16 })] },
};

/** `pays` and `fails` name fights. */
export const CASES = [
  { name: "Called shot, major", complication: { id: "calledShot", grade: 2 }, pays: "Armor", fails: "Equals" },
  { name: "Disabling", complication: { id: "disabling" }, pays: "Giant", fails: "Equals" },
  { name: "Disarm", complication: { id: "disarm" }, pays: "Champion", fails: "Equals" },
  { name: "Distraction", complication: { id: "distraction" }, pays: "Duelist", fails: "Equals" },
  { name: "Grab and throw", complication: { id: "grabAndThrow" }, pays: "Giant", fails: "Equals" },
  { name: "Knockback", complication: { id: "knockback" }, pays: "Archers", fails: "Equals" },
  { name: "Pinning", complication: { id: "pinning" }, pays: "Giant", fails: "Equals" },
  { name: "Subdual, knockout", complication: { id: "subdual", grade: 1 }, pays: "Armor", fails: "Equals" },
  { name: "Sweep", complication: { id: "sweep" }, pays: "Mooks", fails: "Equals" },
  { name: "Trip", complication: { id: "trip" }, pays: "Giant", fails: "Equals" },
];
