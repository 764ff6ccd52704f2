/** The party's window is fetched when it is first opened. */
export const loadParty = () => import("./party-window");
