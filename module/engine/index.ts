// All that an action is written against. Rules, schemas and sim/ import these files one by one instead, because
// their type declarations are published and must not depend on a library's.
export * from "./action-context";
export * from "./action";
export * from "./amendments";
export * from "./changes";
export * from "./dice-and-cards";
export * from "./entities";
export * from "./fields";
export * from "./input";
export * from "./inputs";
export * from "./intent";
export * from "./lines";
export * from "./mutable-fields";
export * from "./objections";
export * from "./refusal";
export * from "./run-action";
export * from "./text";
export * from "./world-draft";
export * from "./world-reader";
export * from "./world";
