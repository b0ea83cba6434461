export { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "../timers";
export * as promises from "./timers/promises";
