import * as v from "valibot";
import type { ActionContext } from "./action-context";
import type { Character, Fight, Game } from "./entities";
import { parserOf } from "./parser";
import { type IntentType, subjectsOf } from "./intent";
import type { Pull } from "./lines";
import { type Objection, objectUnless } from "./objections";
import type { Text } from "./text";
import type { WorldReader } from "./world-reader";

/** How an action is offered on sheets and in the tracker. Its words are translation keys. */
export interface Button {
  label: string;
  hint?: string | Text;
  /** The name of a game-icons icon. */
  icon?: string;
  /** The character sheet, the character's row in the tracker, and the menu that folds out of that row. */
  places: readonly ("sheet" | "row" | "menu")[];
  /** Buttons that answer one state, such as a Stun, stand together under this heading. */
  heading?: string;
  /** `primary` is the usual thing to do, `warning` answers a hindrance, and `due` cannot be put off. */
  style?: "primary" | "warning" | "due";
  /** With no legal option it stays on the sheet and in the menu, dimmed, so that the GM can overrule the refusal. */
  stays?: boolean;
}

/** One legal way to take an action now. */
export interface ActionOption<Args = unknown> {
  args: Args;
  /** For an action that has `buttonPerOption`. Otherwise the first option's takes the place of the action's own. */
  button?: Button;
}

interface Description {
  /** Stored on cards, so it never changes. */
  kind: string;
  /**
   * Who may submit it. By default it is the owner of the character in `args.actor`. With `targets`, it is someone who
   * owns every character in `args.targets`. A GM may submit anything.
   */
  by?: "owner" | "targets" | "gm" | "anyone";
  /**
   * - `action`: a full card. With no GM online it waits in chat as a request.
   * - `attack`: an action whose results can wait for the GM's click, and whose `args.targets` the GM can change.
   * - `plain`: an action that needs no GM, since it changes nobody else.
   * - `step`: one line of bookkeeping, which does not close anyone's repull.
   * - `none`: no card. All that the action does is to `follow` with one amendment of another card.
   */
  card: "action" | "attack" | "plain" | "step" | "none";
  /** It only tells the users something, so a forecast leaves it out. */
  isReminder?: boolean;
  /** The keys of the numbers and choices that are about its target. A new target drops the GM's rulings on them. */
  targetKeys?: readonly string[];
  button?: Button;
  buttonPerOption?: boolean;
}

/** Something that a character or the GM can do. `subject` is the uuid of a character, or of a whole fight. */
export interface Action<Args = unknown> extends Description, IntentType<Args> {
  /** The options that the referee would accept now, from the subject's owner or from a GM. They are found lazily. */
  options(world: WorldReader, subject: string, byGM: boolean): Iterable<ActionOption<Args>>;
  /** The objections that not even a GM could overrule, whatever the other arguments. */
  impossibilities(world: WorldReader, subject: string): Objection[];
  /** Checks the arguments, and then plays the action. */
  run(context: ActionContext, args: unknown): void;
  /** C5: pays for a repull on its card. The registry gives it to every action of a game that has repulls. */
  payForRepull?(context: ActionContext, pull: Pull): void;
}

/** Defines an action that is no choice from a list, such as an edit of the map. It has no options. */
export function defineAction<Input, Output>(
  definition: Description & { args: v.GenericSchema<Input, Output>; run(context: ActionContext, args: Output): void },
): Action<Input> {
  const parseArgs = parserOf(definition.args);
  return {
    by: "owner",
    ...definition,
    options: () => [],
    impossibilities: () => [],
    run: (context, args) => definition.run(context, parseArgs(args)),
  };
}

export interface Definition<Subject, Input, Output, Key extends string> extends Description {
  args: v.GenericSchema<Input, Output>;
  /** It is called once, before the objections are checked. */
  prepare?(context: ActionContext, subject: Subject): void;
  /** What stands against the action, whatever its other arguments. They refuse it, and leave it with no options. */
  objections?(world: WorldReader, subject: Subject): Objection[];
  /** The legal values of the other arguments. Left out, there is one option, which needs none. */
  options?(world: WorldReader, subject: Subject, byGM: boolean): Iterable<ActionOption<Omit<NoInfer<Input>, Key>>>;
  run(context: ActionContext, subject: Subject, args: Output): void;
}

/** A player cannot aim at a hidden character. A GM can, and can also make one the target of a player's card. */
function hiddenTargetObjections(context: ActionContext, args: unknown): Objection[] {
  if (context.run.byGM || context.run.isReplay) return [];
  const { actor, targets = [] } = subjectsOf({ args });
  const isHidden = (uuid: string) => uuid !== actor && context.findCharacter(uuid)?.hidden;
  return objectUnless(!targets.some(isHidden), "PNP.Refused.TargetUnseen");
}

function withSubject<Subject, Input, Output extends Record<Key, string>, Key extends string>(
  key: Key,
  lookUp: {
    find(world: WorldReader, uuid: string): Subject | undefined;
    require(world: WorldReader, uuid: string): Subject;
  },
  definition: Definition<Subject, Input, Output, Key>,
): Action<Input> {
  const objectionsTo = (world: WorldReader, subject: Subject) => definition.objections?.(world, subject) ?? [];
  const run = (context: ActionContext, args: Output) => {
    const subject = lookUp.require(context, args[key]);
    if (context.run.isFirst) {
      definition.prepare?.(context, subject);
      context.check([...hiddenTargetObjections(context, args), ...objectionsTo(context, subject)]);
    }
    definition.run(context, subject, args);
  };
  return {
    ...defineAction({ ...definition, run }),
    *options(world, uuid, byGM) {
      const subject = byGM || definition.by !== "gm" ? lookUp.find(world, uuid) : undefined;
      if (!subject || objectionsTo(world, subject).length) return;
      const options = definition.options?.(world, subject, byGM) ?? [{ args: {} }];
      // The compiler cannot see that putting the omitted key back gives `Input`.
      for (const option of options) yield { ...option, args: { [key]: uuid, ...option.args } as Input };
    },
    impossibilities(world, uuid) {
      const subject = lookUp.find(world, uuid);
      return subject ? objectionsTo(world, subject).filter(({ final }) => final) : [];
    },
  };
}

/** Defines an action of the character in `args.actor`. */
export function characterAction<G extends Game, Input, Output extends { actor: string }>(
  game: G,
  definition: Definition<Character<G>, Input, Output, "actor">,
): Action<Input> {
  return withSubject(
    "actor",
    { find: (world, uuid) => world.find(uuid, game), require: (world, uuid) => world.character(uuid, game) },
    definition,
  );
}

/** Defines an action on the whole fight in `args.fight`. Only a fight of `game` has options for it. */
export function fightAction<Input, Output extends { fight: string }>(
  game: Game,
  definition: Definition<Fight, Input, Output, "fight">,
): Action<Input> {
  const find = (world: WorldReader, uuid: string) => {
    const fight = world.findFight(uuid);
    return fight?.game === game ? fight : undefined;
  };
  return withSubject("fight", { find, require: (world, uuid) => world.fight(uuid) }, definition);
}

/** An action's first option, if it has any. */
export function firstOption(
  action: Action,
  world: WorldReader,
  subject: string,
  byGM: boolean,
): ActionOption | undefined {
  const [first] = action.options(world, subject, byGM);
  return first;
}
