// The part of the registry that takes a module's own tactics. Its types are published, so it imports nothing else.
export { customTactic, registerTactic, tacticChoices, tacticOf } from "./common/tactics/registry";
export type { CustomTactic, TacticInput, TacticOption } from "./common/tactics/registry";
