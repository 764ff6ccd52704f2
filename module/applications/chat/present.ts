import { say } from "../../foundry/notices";
import type { Figure, Line, Pull, Question } from "../../engine/lines";
import { type View, WITHHELD } from "../../referee/view";
import type { Blank } from "../../engine/text";

export interface Abilities {
  /** The card is in force. */
  live: boolean;
  /** It is in force, and the viewer is a GM. */
  overrules: boolean;
  showOdds: boolean;
  mayRepull(pull: Pull): boolean;
  /** Where a line is in the record. Its place in a view shifts with what the viewer may know. */
  placeOf(line: Line): number;
}

export const NO_ABILITIES: Abilities = {
  live: false,
  overrules: false,
  showOdds: false,
  mayRepull: () => false,
  placeOf: () => -1,
};

/** Puts a view into words for the template. It is given nothing that the viewer may not know. */
export class Presenter {
  constructor(
    private readonly cast: View["cast"],
    private readonly abilities = NO_ABILITIES,
  ) {}

  say(words: Blank | null | undefined): string {
    return say(words ?? "", (uuid) => this.cast.get(uuid)?.name);
  }

  /** Numbers that follow one another share a row. */
  lines(lines: Line[]): object[] {
    const drawn: object[] = [];
    let row: object[] | undefined;
    for (const line of lines) {
      if (line.type !== "figure") {
        row = undefined;
        drawn.push(this.#line(line));
        continue;
      }
      if (!row) drawn.push({ type: "figures", figures: (row = []) });
      row.push(this.#figure(line.figure));
    }
    return drawn;
  }

  #line(line: Exclude<Line, { type: "figure" }>): object {
    const { type } = line;
    switch (type) {
      case "dice": {
        const { pool, successes, against } = line;
        const sums = {
          pool: this.#figure(pool),
          successes: this.#figure(successes),
          against: against && this.#figure(against),
        };
        return { type, dice: line.dice, sides: line.sides, label: this.say(line.label), ...sums };
      }
      case "pulls":
        return { type, pulls: line.pulls.map((pull) => this.#pull(pull)) };
      case "note":
        return { type, text: this.say(line.text), warning: line.warning };
      case "odds":
        return this.abilities.showOdds ? { type, label: this.say(line.label), chance: line.chance } : {};
      case "outcome":
        return { type, tone: line.tone, text: this.say(line.text), detail: this.say(line.detail) };
      case "choice": {
        const options = line.options.map(({ value, label }) => ({
          value,
          label: this.say(label),
          selected: value === line.value,
        }));
        return { type, key: line.key, label: this.say(line.label), options, changeable: this.abilities.overrules };
      }
      case "offer":
        return this.abilities.live ? { type, index: this.abilities.placeOf(line), label: this.say(line.label) } : {};
    }
  }

  question({ key, text, options }: Question): object {
    const drawn = options.map(({ value, label, odds }) => ({ value, label: this.say(label), odds: this.#odds(odds) }));
    return { key, text: this.say(text), options: drawn };
  }

  #odds(chance: number | undefined): { chance: number } | undefined {
    return this.abilities.showOdds && chance !== undefined ? { chance } : undefined;
  }

  #figure({ key, label, value, computed, parts }: Figure): object {
    return {
      ...{
        key,
        value,
        computed,
        label: this.say(label),
        overruled: value !== computed,
        overrules: this.abilities.overrules,
      },
      parts: parts.map((part) => {
        return { label: this.say(part.label), value: part.value, withheld: part === WITHHELD };
      }),
    };
  }

  #pull(pull: Pull): object {
    const { key, column, card, replaced, bumps, result } = pull;
    return {
      ...{ key, column, card, replaced, label: this.say(pull.label), name: this.say({ who: pull.who }) },
      ...{ drawn: card[column], replacedResult: replaced?.[column], moved: result.value !== card[column] },
      ...{ bumps: this.#figure(bumps), result: this.#figure(result) },
      repull: this.abilities.mayRepull(pull) && { odds: this.#odds(pull.betterOdds) },
    };
  }
}
