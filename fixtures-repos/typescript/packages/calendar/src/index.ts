export { Schedule } from "./schedule.js";
export { parseSlot, type Slot } from "./slot.js";
