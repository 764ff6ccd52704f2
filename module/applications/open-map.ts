import type { StoredMap } from "../games/schema";

/** The map's window is fetched when it is first wanted. It is apart from games.ts, which the window itself uses. */
export const openMap = async (combat: Combat) => (await import("./pool/areas/map-window")).MapWindow.open(combat);

/** What the `pnp-map-picture` partial draws of a saved map. */
export const mapPicture = async (map: StoredMap) => (await import("./pool/areas/saved-maps")).pageContext(map);
