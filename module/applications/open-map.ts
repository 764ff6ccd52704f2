/** The map's window is fetched when it is first wanted. It is apart from games.ts, which the window itself uses. */
export const openMap = async (combat: Combat) => (await import("./pool/areas/map-window")).MapWindow.open(combat);
