import { httpModule } from "./shared/http-client";

export default httpModule("https:");
