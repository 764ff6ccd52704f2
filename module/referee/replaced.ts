/** Another window has become the referee. Whatever was under way is left for it to finish. */
export class RefereeReplaced extends Error {}
