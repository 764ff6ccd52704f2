// The entry point for Node. The browser imports pool/, areas/ and cards/ instead, which leave out the CSV code.
export * as areas from "./areas";
export * as cards from "./cards/with-files";
export * as pool from "./pool";
export { Refusal } from "./refusal";
