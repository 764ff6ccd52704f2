export const SYSTEM_ID = "pool-and-pull";

/** Paths have no leading slash, so that they work under a route prefix. */
export const asset = (path: string): string => `systems/${SYSTEM_ID}/${path}`;
export const template = (name: string): string => asset(`templates/${name}.hbs`);

/** The build extracts each game-icons icon that is named here. */
export const icon = (name: string): string => asset(`icons/${name}.svg`);

/** The picture of an effect that has none of its own. */
export const EFFECT_IMAGE = icon("potion-ball");
