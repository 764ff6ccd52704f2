import { deepClone, plain, rows, type Plain } from "../../shared/objects";
import { fault } from "../faults";
import { CONFIG } from "../state";

const MAX_DICE = 999;

export class Die {
  number: number;
  faces: number;
  results: { result: number; active: boolean }[];
  options: Plain;

  constructor(data: Plain) {
    this.number = Number(data.number ?? 1);
    this.faces = Number(data.faces ?? 6);
    this.results = deepClone(rows(data.results)) as Die["results"];
    this.options = deepClone(plain(data.options));
  }

  get formula(): string {
    return `${this.number}d${this.faces}`;
  }

  get values(): number[] {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total(): number {
    return this.values.reduce((sum, value) => sum + value, 0);
  }

  roll(): void {
    if (this.number > MAX_DICE) throw new Error(`No more than ${MAX_DICE} dice can be rolled at once.`);
    if (this.number === 0) fault(`${this.formula} is unreliable in Foundry: handle an empty pool without dice.`);
    while (this.results.length < this.number) {
      this.results.push({ result: Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces), active: true });
    }
  }

  toJSON(): Plain {
    return { class: "Die", number: this.number, faces: this.faces, results: this.results, options: this.options };
  }
}

const constant = (number: number) => ({
  number,
  total: number,
  formula: String(number),
  toJSON: (): Plain => ({ class: "NumericTerm", number }),
});

const operator = (sign: string) => ({
  operator: sign,
  formula: ` ${sign} `,
  toJSON: (): Plain => ({ class: "OperatorTerm", operator: sign }),
});

export type Term = Die | ReturnType<typeof constant> | ReturnType<typeof operator>;

export function termFromData(data: Plain): Term {
  if (data.class === "Die") return new Die(data);
  return data.class === "OperatorTerm" ? operator(String(data.operator)) : constant(Number(data.number));
}

const OPERAND = /^(?:(\d*)d([1-9]\d*)|\d+(?:\.\d+)?)$/i;

export function parse(formula: string): Term[] {
  if (!formula.trim()) return [];
  const pieces = formula.split(/([+-])/).map((piece) => piece.trim());
  // A leading sign leaves an empty piece before it.
  return pieces.flatMap((piece, index): Term[] => {
    if (index % 2) return [operator(piece)];
    if (index === 0 && !piece) return [];
    const match = OPERAND.exec(piece);
    if (!match) throw new Error(`The practice table rolls only dice and numbers joined by + and -, not "${formula}".`);
    return [match[2] ? new Die({ number: match[1] || 1, faces: match[2] }) : constant(Number(piece))];
  });
}
