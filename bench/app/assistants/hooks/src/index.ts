export { Create, Next } from "./work.js";
