/** The part of Foundry's Roll that we use, with typed options. */
export declare class FoundryRoll<Options> {
  static CHAT_TEMPLATE: string;
  constructor(formula: string, data?: object, options?: Options);
  options: Options;
  get dice(): { faces: number; results: { result: number; active: boolean }[] }[];
  get total(): number | undefined;
  evaluate(options?: { allowInteractive?: boolean }): Promise<this>;
  protected _prepareChatRenderContext(options?: { isPrivate?: boolean }): Promise<object>;
}

// Foundry keeps any plain JSON in a roll's options, but its types allow only core's own.
const Base = foundry.dice.Roll as unknown as typeof FoundryRoll;

/** A roll that draws itself when a macro posts it on its own. An exchange's card draws its rolls from its record. */
export abstract class SystemRoll<Options> extends Base<Options> {
  protected abstract templateData(): object;

  protected override async _prepareChatRenderContext(options: { isPrivate?: boolean } = {}): Promise<object> {
    const context = await super._prepareChatRenderContext(options);
    return { ...context, shown: options.isPrivate ? null : this.templateData() };
  }
}
