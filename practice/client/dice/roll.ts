import { deepClone, plain, rows, text, type Plain } from "../../shared/objects";
import { renderTemplate } from "../apps/handlebars";
import { fault } from "../faults";
import { currentMode, MODE_KEY, modeOption } from "../privacy";
import { CONFIG, configOf, game } from "../state";
import { Die, parse, termFromData, type Term } from "./terms";

interface RenderOptions {
  flavor?: string;
  template?: string;
  isPrivate?: boolean;
}

export class Roll {
  static CHAT_TEMPLATE = "templates/dice/roll.hbs";
  terms: Term[];
  _formula: string;
  _total: number | undefined;
  _evaluated = false;

  constructor(
    formula = "",
    public data: Plain = {},
    public options: Plain = {},
  ) {
    if (typeof formula !== "string") throw fault("A roll's formula must be a string.");
    this.terms = parse(formula);
    this._formula = this.formula;
  }

  static create(formula: string, data?: Plain, options?: Plain): Roll {
    return new (CONFIG.Dice.rolls[0] ?? Roll)(formula, data, options);
  }

  static fromData(data: Plain): Roll {
    const Class = CONFIG.Dice.rolls.find(({ name }) => name === data.class);
    if (!Class) throw fault(`The roll class "${text(data.class)}" is not in CONFIG.Dice.rolls.`);
    const roll = new Class(text(data.formula), undefined, deepClone(plain(data.options)));
    roll.terms = rows(data.terms).map(termFromData);
    roll._evaluated = data.evaluated === true;
    if (roll._evaluated) roll._total = Number(data.total);
    return roll;
  }

  static fromJSON(json: string): Roll {
    return this.fromData(plain(JSON.parse(json)));
  }

  get formula(): string {
    return this.terms.reduce((formula, term) => formula + term.formula, "").trim();
  }

  get dice(): Die[] {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total(): number | undefined {
    return this._total;
  }

  async evaluate(_options: Plain = {}): Promise<this> {
    if (this._evaluated) throw fault("This roll has already been evaluated.");
    this._evaluated = true;
    await Promise.resolve();
    let sign = 1;
    let total = 0;
    for (const term of this.terms) {
      if (term instanceof Die) term.roll();
      if ("operator" in term) sign = term.operator === "-" ? -1 : 1;
      else total += sign * term.total;
    }
    this._total = total;
    return this;
  }

  toJSON(): Plain {
    const { options, formula, _total: total, _evaluated: evaluated } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated };
  }

  async _prepareChatRenderContext({ flavor, isPrivate = false }: RenderOptions = {}): Promise<Plain> {
    const faces = this.dice.flatMap((die) => die.values.map((value) => `<li>${value}</li>`)).join("");
    return {
      user: game.userId,
      formula: isPrivate ? "???" : this._formula,
      flavor: isPrivate ? null : (flavor ?? this.options.flavor),
      tooltip: isPrivate || !faces ? "" : `<ol class="dice-rolls">${faces}</ol>`,
      total: isPrivate ? "?" : this.total,
    };
  }

  async render(options: RenderOptions = {}): Promise<string> {
    if (!this._evaluated) await this.evaluate();
    const template = options.template ?? (this.constructor as typeof Roll).CHAT_TEMPLATE;
    return renderTemplate(template, await this._prepareChatRenderContext({ isPrivate: false, ...options }));
  }

  async toMessage(data: Plain = {}, options: Plain = {}): Promise<unknown> {
    const mode = modeOption(options) ?? currentMode();
    if (options.create === false) throw fault("The practice table does not offer toMessage without creating.");
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return configOf("ChatMessage").documentClass.create(message, { [MODE_KEY]: mode });
  }
}
