// What a window needs in order to carry out intents. It loads this when it first has to.
export { ActionProcessor } from "../../referee/action-processor";
export { livePlans } from "./plan-host";
export { liveStore } from "./store";
