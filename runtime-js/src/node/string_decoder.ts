import { load } from "../boot";

export default load<object>("vendor/string_decoder");
