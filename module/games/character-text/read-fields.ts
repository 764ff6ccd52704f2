// Reads the fields of a character, of an item or of an entry in one of their lists, by their own descriptions.
import { isEqual, upperFirst } from "es-toolkit";
import { keysOf, valueAt, withValue } from "../../engine/changes";
import { completed, type Field, type Fields, group } from "../../engine/fields";
import { Refusal, wholeNumber } from "../../engine/refusal";
import { modifiers } from "../common/items";
import { textToHtml } from "../common/text-to-html";
import { TEMPERAMENTS } from "../common/tactics/temperaments";
import { tacticChoices } from "../custom-tactics";
import { readModifier, withModifiers } from "./modifiers";
import type { Phrase } from "./phrases";
import { isFlag, propertiesOf, type Property, speaksForItself } from "./properties";
import { notUnderstood, type Reading } from "./reading";
import { isNumber, keyOf, keyOfTokens, type Token } from "./tokens";

/** What some tokens say of a property, and the tokens that come after. */
interface Statement {
  property: Property;
  /** For a list, one more entry, or undefined if it is to start empty. */
  value: unknown;
  rest: Token[];
}

export class FieldReader {
  readonly #properties: Property[];
  readonly #values = new Map<string, unknown>();
  readonly #entries = new Map<string, unknown[]>();

  constructor(
    private readonly fields: Fields,
    private readonly reading: Reading,
  ) {
    this.#properties = propertiesOf(fields);
  }

  get(path: string): unknown {
    return this.#values.get(path);
  }

  /** Refuses a second value that differs from the first, which stays. */
  set(path: string, value: unknown): void {
    if (this.#values.has(path) && !isEqual(this.get(path), value)) throw new Refusal("PNP.Text.Bad.Twice");
    this.#values.set(path, value);
  }

  setNumber(path: string, token: Token): void {
    for (const property of this.#properties) if (property.path === path) this.set(path, this.#number(property, token));
  }

  add(path: string, entry: unknown): void {
    const { element, maxLength = Infinity } = this.#properties.find((each) => each.path === path)?.field ?? {};
    const entries = this.#entries.get(path) ?? [];
    if (entries.length >= maxLength) throw new Refusal("PNP.Text.Bad.TooMany", { max: maxLength });
    entries.push(element?.fields?.id ? withValue(entry, ["id"], `t${entries.length + 1}`) : entry);
    this.#entries.set(path, entries);
  }

  /** False if the phrase is not about these fields. If it is, and cannot be stored, it is refused. */
  read({ tokens, details }: Phrase): boolean {
    const statements: Statement[] = [];
    for (let rest = tokens; rest.length;) {
      const statement = statements.length < this.#properties.length && this.#statement(rest, details);
      if (!statement) return false;
      statements.push(statement);
      rest = statement.rest;
    }
    if (!statements.length || (details.length && !statements.at(-1)?.property.field.element?.fields)) return false;
    for (const { property, value } of statements) {
      if (property.field.element && value !== undefined) this.add(property.path, value);
      else this.set(property.path, property.field.element ? [] : value);
    }
    return true;
  }

  /** What has been read, laid over `base`. */
  #over(base: unknown): unknown {
    let result = [...this.#values].reduce((data, [path, value]) => withValue(data, keysOf(path), value), base);
    for (const [path, entries] of this.#entries) {
      const asModifiers = (list: unknown) => completed(modifiers, list, path);
      const all =
        path === "modifiers" ? withModifiers(asModifiers(valueAt(result, path)), asModifiers(entries)) : entries;
      result = withValue(result, keysOf(path), all);
    }
    return result;
  }

  #named(tokens: readonly Token[], among = this.#properties): Omit<Statement, "value"> | undefined {
    const { id, rest = [] } =
      this.reading.vocabulary.words.start(
        tokens,
        among.map(({ word }) => word),
      ) ?? {};
    const property = among.find(({ word }) => word === id);
    return property && { property, rest };
  }

  #statement(tokens: Token[], details: Phrase[]): Statement | undefined {
    const { words } = this.reading.vocabulary;
    const list = this.#properties.find(({ path }) => path === "modifiers");
    const modifier = list && readModifier(tokens, this.reading);
    if (list && modifier) return { property: list, value: modifier, rest: [] };

    const named = this.#named(tokens);
    const stated = named && this.#withValue(named, details);
    if (stated) return stated;
    const [first, ...after] = tokens;
    const counted =
      isNumber(first) &&
      this.#named(
        after,
        this.#properties.filter(({ field }) => field.range),
      );
    if (counted) return { ...counted, value: this.#number(counted.property, first) };
    const denied = this.#named(words.start(tokens, ["not", "no"])?.rest ?? []);
    if (denied && isFlag(denied.property)) return { ...denied, value: false };
    if (denied?.property.field.element) return { ...denied, value: undefined };
    for (const property of this.#properties.filter(speaksForItself)) {
      const choice = words.start(tokens, property.field.choices ?? []);
      if (choice) return { property, value: choice.id, rest: choice.rest };
    }
    return undefined;
  }

  #withValue({ property, rest }: Omit<Statement, "value">, details: Phrase[]): Statement | undefined {
    const { words } = this.reading.vocabulary;
    const { range, choices, element } = property.field;
    const [next, ...after] = rest;
    const name = upperFirst(words.write(property.word));
    if (isFlag(property)) return { property, value: true, rest };
    if (range) {
      if (isNumber(next)) return { property, value: this.#number(property, next), rest: after };
      if (rest.length > 1 || details.length) return undefined;
      throw new Refusal("PNP.Text.Bad.NeedsNumber", { name, ...range });
    }
    if (choices) {
      const choice = words.start(rest, choices);
      if (choice) return { property, value: choice.id, rest: choice.rest };
      throw new Refusal("PNP.Text.Bad.NotChoice", { name, choices: choices.map((each) => words.write(each)) });
    }
    const value = element?.fields ? this.#entry(element, rest, details) : this.#text(property, rest);
    return value === undefined ? undefined : { property, value, rest: [] };
  }

  #number({ word, field }: Property, { text }: Token): number {
    const { min = 0, max = 0 } = field.range ?? {};
    const name = upperFirst(this.reading.vocabulary.words.write(word));
    if (/[.,]/.test(text)) throw new Refusal("PNP.Text.Bad.NeedsNumber", { name, min, max });
    const value = wholeNumber(name, Number(text), min, max);
    field.check(value, name);
    return value || 0;
  }

  #text({ path, field }: Property, tokens: Token[]): string | undefined {
    const { words } = this.reading.vocabulary;
    if (!tokens.length) return undefined;
    if (path === "tactic" && tokens[0]?.kind !== "quoted") return this.#tactic(tokens);
    const [html] = words.start(tokens, ["html"])?.rest ?? [];
    if (field.isRichText && html?.kind === "quoted" && html === tokens.at(-1)) return html.text;
    return field.isRichText ? textToHtml(this.reading.textOf(tokens)) : this.reading.textOf(tokens);
  }

  #tactic(tokens: Token[]): string {
    const { words } = this.reading.vocabulary;
    const own = Object.keys(TEMPERAMENTS);
    const key = keyOfTokens(tokens);
    const custom = tacticChoices().find(({ name }) => typeof name === "string" && keyOf(name) === key);
    const id = words.whole(tokens, own) ?? custom?.id;
    if (id) return id;
    throw new Refusal("PNP.Text.Bad.NotChoice", {
      name: upperFirst(words.write("tactic")),
      choices: own.map((each) => words.write(each)),
    });
  }

  /** An entry is its word, its name in quotes if it has one, and its fields in brackets. */
  #entry(element: Field<unknown>, name: Token[], details: Phrase[]): unknown {
    const { fields = {} } = element;
    if (name.length > (fields.name && name[0]?.kind === "quoted" ? 1 : 0)) return undefined;
    const reader = new FieldReader(fields, this.reading);
    if (name.length) reader.set("name", this.reading.textOf(name));
    reader.readDetails(details);
    return reader.result(element.initial());
  }

  /** Reads phrases that can only be about these fields, and lists any that are not. */
  readDetails(details: readonly Phrase[]): void {
    for (const detail of details) {
      this.reading.attempt(detail, () => {
        if (!this.read(detail)) throw notUnderstood();
      });
    }
  }

  /** Whole data, with what has been read laid over `base`. */
  result(base: unknown): object {
    return completed(group(this.fields), this.#over(base), "system");
  }
}
