// Other names under which the binary provides the same module.

declare module "@yao/agent" {
  export * from "@yao/runtime";
}

declare module "@yaoapps/types" {
  export * from "@yao/runtime";
}

declare module "@thenajs/core" {
  import type { Http, Time } from "@yao/runtime";

  export type { HistoryMessage as Message } from "@yao/runtime";
  export * from "@yao/runtime";

  /** Yao's HTTP client, as class agents see it: every call returns a promise. */
  export const http: Http<"async">;
  /** `Sleep`, as class agents see it: it returns a promise. */
  export const time: Time<"async">;
}

declare module "@thenajs/tools" {
  export * from "@thenajs/core";
}
