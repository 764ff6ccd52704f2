import { preferences } from "../../data/settings";
import type { Figure, Line, Pull, Question, TextArg } from "../../engine";
import { localize } from "../../foundry";
import { type ExchangeView, WITHHELD } from "../../referee/view";

interface CardControls {
  /** The card is trusted, and has not been undone. */
  live: boolean;
  /** It is live, and the viewer is a GM. */
  mayAmend: boolean;
  mayRepull(pull: Pull): boolean;
  /** An offer is identified by its index in these, because a view leaves some lines out. */
  storedLines: Line[];
}

const oddsOf = (chance: number | undefined) => chance !== undefined && preferences().showOdds && { chance };

/** Localizes a view for the templates. It is given nothing that the viewer may not know. */
export class Presenter {
  constructor(
    private readonly cast: ExchangeView["cast"],
    private readonly controls?: CardControls,
  ) {}

  localize(words: TextArg | null | undefined): string {
    return localize(words ?? "", (uuid) => this.cast.get(uuid)?.name);
  }

  /** Consecutive figures share a row. */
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

  question({ key, text, options }: Question): object {
    const answers = options.map((option) => ({ ...this.#labelled(option), odds: oddsOf(option.odds) }));
    return { key, text: this.localize(text), options: answers };
  }

  #labelled<T extends { label: TextArg }>(item: T) {
    return { ...item, label: this.localize(item.label) };
  }

  #line(line: Exclude<Line, { type: "figure" }>): object {
    switch (line.type) {
      case "dice": {
        const [pool, successes] = [this.#figure(line.pool), this.#figure(line.successes)];
        return { ...this.#labelled(line), pool, successes, against: line.against && this.#figure(line.against) };
      }
      case "pulls":
        return { ...line, pulls: line.pulls.map((pull) => this.#pull(pull)) };
      case "note":
        return { ...line, text: this.localize(line.text) };
      case "odds":
        return preferences().showOdds ? this.#labelled(line) : {};
      case "outcome":
        return { ...line, text: this.localize(line.text), detail: this.localize(line.detail) };
      case "choice": {
        const options = line.options.map((each) => ({ ...this.#labelled(each), selected: each.value === line.value }));
        return { ...this.#labelled(line), options, changeable: this.controls?.mayAmend };
      }
      case "offer":
        return this.controls?.live ? { ...this.#labelled(line), index: this.controls.storedLines.indexOf(line) } : {};
    }
  }

  #figure(figure: Figure): object {
    return {
      ...this.#labelled(figure),
      overruled: figure.value !== figure.computed,
      mayOverrule: this.controls?.mayAmend,
      parts: figure.parts.map((part) => ({ ...this.#labelled(part), withheld: part === WITHHELD })),
    };
  }

  #pull(pull: Pull): object {
    return {
      ...this.#labelled(pull),
      name: this.localize({ who: pull.who }),
      replacedResult: pull.replaced?.[pull.column],
      bumps: this.#figure(pull.bumps),
      result: this.#figure(pull.result),
      repull: this.controls?.mayRepull(pull) && { odds: oddsOf(pull.betterOdds) },
    };
  }
}
