// All that an action is written against. Rules, schemas and sim/ import these files one by one instead, because
// their type declarations are published and must not depend on a library's. The hosts import
// run-action.ts and action-record.ts themselves, so that a browser does not load those at start-up.
export type { ActionContext, Host, Run } from "./action-context";
export type { Amendment } from "./action-record";
export * from "./action";
export * from "./amendments";
export * from "./caches";
export * from "./changes";
export * from "./dice-and-cards";
export * from "./entities";
export * from "./fields";
export * from "./group-check";
export * from "./input";
export * from "./inputs";
export * from "./intent";
export * from "./items";
export * from "./lines";
export * from "./list-changes";
export * from "./mutable-fields";
export * from "./objections";
export * from "./plan";
export * from "./refusal";
export * from "./repull-window";
export * from "./text";
export * from "./world-draft";
export * from "./world-reader";
export * from "./world";
