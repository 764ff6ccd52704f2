// Chat cards and sheets both need to know which spent cards a user has not seen.
export { faceDownIds } from "./cards/face-down";
