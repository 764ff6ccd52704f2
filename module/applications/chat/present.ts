import { preferences } from "../../data/settings";
import { type Figure, type Line, type Pull, pullsIn, type Question, type TextArg } from "../../engine";
import { localize } from "../../foundry";
import { hasFaceDown } from "../../foundry/live/face-down";
import { isSummaryNote } from "../../games/common/summary-notes";
import { type ExchangeView, WITHHELD } from "../../referee/view";
import { withLikeNotesJoined } from "./like-notes";

interface CardControls {
  /** The viewer is a GM, and the card is trusted, not undone and not final. */
  mayCorrect: boolean;
  /** Given for a pull that the viewer may repull, with the chance of doing better. */
  repullOf(pull: Pull): { chance?: number } | undefined;
  /** Those whose buttons work. */
  offers: Line[];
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
    for (const line of withLikeNotesJoined(lines, (who) => this.localize({ who }))) {
      if (isSummaryNote(line)) continue;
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

  /** The buttons that a folded line keeps: its offers, and the repulls of those whom it hit. Like offers share a `same`. */
  shortcuts(lines: Line[]): { same?: string; isOneOfSeveral?: boolean }[] {
    const hit = lines.flatMap((line) => (line.type === "outcome" && line.strike?.hit ? line.strike.targets : []));
    const offers = lines.filter((line) => line.type === "offer").filter((line) => this.controls?.offers.includes(line));
    const repulls = pullsIn(lines).filter((pull) => hit.includes(pull.who) && this.controls?.repullOf(pull));
    const buttons = offers.map((line) => ({ ...this.#line(line), same: JSON.stringify([line.kind, line.args]) }));
    const isOneOfSeveral = (pull: Pull) => repulls.some((other) => other !== pull && other.who === pull.who);
    return [...buttons, ...repulls.map((pull) => ({ ...this.#pull(pull), isOneOfSeveral: isOneOfSeveral(pull) }))];
  }

  question({ key, who, text, options }: Question): object {
    const mayKnow = !who || !hasFaceDown(who);
    const answers = options.map((option) => ({ ...this.#labelled(option), odds: mayKnow && oddsOf(option.odds) }));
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
        return { ...this.#labelled(line), options, changeable: this.controls?.mayCorrect };
      }
      case "offer":
        return this.controls?.offers.includes(line)
          ? { ...this.#labelled(line), index: this.controls.storedLines.indexOf(line) }
          : {};
    }
  }

  #figure(figure: Figure): object {
    return {
      ...this.#labelled(figure),
      overruled: figure.value !== figure.computed,
      mayOverrule: this.controls?.mayCorrect,
      parts: figure.parts.map((part) => ({ ...this.#labelled(part), withheld: part === WITHHELD })),
    };
  }

  #pull(pull: Pull): object {
    const repull = this.controls?.repullOf(pull);
    return {
      ...this.#labelled(pull),
      name: this.localize({ who: pull.who }),
      replacedResult: pull.replaced?.[pull.column],
      bumps: this.#figure(pull.bumps),
      result: this.#figure(pull.result),
      repull: repull && { odds: oddsOf(repull.chance) },
    };
  }
}
