// The part of the tracker that is loaded once there is an encounter to show.
export { trackerContext } from "./context";
export { boardHandlers } from "./handlers";
