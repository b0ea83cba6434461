import { load } from "../boot";

export default load<{ strict: object }>("vendor/assert");
