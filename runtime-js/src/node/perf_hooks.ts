export { performance } from "../web/performance";
