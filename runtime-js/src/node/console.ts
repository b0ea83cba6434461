export { console as default } from "../console";
