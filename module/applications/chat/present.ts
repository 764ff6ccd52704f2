import type { Figure, Line, Pull, Question, TextArg } from "../../engine";
import { localize } from "../../foundry/notices";
import { type ExchangeView, WITHHELD } from "../../referee/view";

export interface CardPermissions {
  /** The card is in force. */
  live: boolean;
  /** It is in force, and the viewer is a GM. */
  overrules: boolean;
  showOdds: boolean;
  mayRepull(pull: Pull): boolean;
  /** Where a line is in the record. Its place in a view shifts with what the viewer may know. */
  placeOf(line: Line): number;
}

export const NO_PERMISSIONS: CardPermissions = {
  live: false,
  overrules: false,
  showOdds: false,
  mayRepull: () => false,
  placeOf: () => -1,
};

/** Puts a view into words for the template. It is given nothing that the viewer may not know. */
export class Presenter {
  constructor(
    private readonly cast: ExchangeView["cast"],
    private readonly permissions = NO_PERMISSIONS,
  ) {}

  localize(words: TextArg | null | undefined): string {
    return localize(words ?? "", (uuid) => this.cast.get(uuid)?.name);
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
        return { type, dice: line.dice, sides: line.sides, label: this.localize(line.label), ...sums };
      }
      case "pulls":
        return { type, pulls: line.pulls.map((pull) => this.#pull(pull)) };
      case "note":
        return { type, text: this.localize(line.text), warning: line.warning };
      case "odds":
        return this.permissions.showOdds ? { type, label: this.localize(line.label), chance: line.chance } : {};
      case "outcome":
        return { type, tone: line.tone, text: this.localize(line.text), detail: this.localize(line.detail) };
      case "choice": {
        const options = line.options.map(({ value, label }) => ({
          value,
          label: this.localize(label),
          selected: value === line.value,
        }));
        return {
          type,
          key: line.key,
          label: this.localize(line.label),
          options,
          changeable: this.permissions.overrules,
        };
      }
      case "offer":
        return this.permissions.live
          ? { type, index: this.permissions.placeOf(line), label: this.localize(line.label) }
          : {};
    }
  }

  question({ key, text, options }: Question): object {
    const drawn = options.map(({ value, label, odds }) => ({
      value,
      label: this.localize(label),
      odds: this.#odds(odds),
    }));
    return { key, text: this.localize(text), options: drawn };
  }

  #odds(chance: number | undefined): { chance: number } | undefined {
    return this.permissions.showOdds && chance !== undefined ? { chance } : undefined;
  }

  #figure({ key, label, value, computed, parts }: Figure): object {
    return {
      key,
      value,
      computed,
      label: this.localize(label),
      overruled: value !== computed,
      overrules: this.permissions.overrules,
      parts: parts.map((part) => {
        return { label: this.localize(part.label), value: part.value, withheld: part === WITHHELD };
      }),
    };
  }

  #pull(pull: Pull): object {
    const { key, column, card, replaced, bumps, result } = pull;
    return {
      key,
      column,
      card,
      replaced,
      label: this.localize(pull.label),
      name: this.localize({ who: pull.who }),
      drawn: card[column],
      replacedResult: replaced?.[column],
      moved: result.value !== card[column],
      bumps: this.#figure(bumps),
      result: this.#figure(result),
      repull: this.permissions.mayRepull(pull) && { odds: this.#odds(pull.betterOdds) },
    };
  }
}
