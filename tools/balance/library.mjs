// The built library, so that every figure comes from the rules as they ship.
const library = new URL("../../lib/", import.meta.url);

export const { forecast, Simulation } = await import(new URL("sim/index.js", library).href);
export const { actors, maps } = await import(new URL("packs/by-key.mjs", library).href);
