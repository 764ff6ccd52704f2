// The wrappers for Foundry's API. Code that also runs in Node, such as data/, imports these files one by one instead.
export * from "./compat";
export * from "./documents";
export * from "./hooks";
export * from "./localize";
export * from "./queue";
export * from "./system";
export * from "./windows";
