export { default } from "../path";
