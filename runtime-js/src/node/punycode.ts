import { load } from "../boot";

export default load<object>("vendor/punycode");
