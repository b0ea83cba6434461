// The `agent` namespace. It can be imported from "@yao/runtime", and is also a global.

export * from "./calls";
export * from "./context";
export * from "./hooks";
export * from "./mcp";
export * from "./memory";
export * from "./messages";
export * from "./output";
export * from "./rules";
export * from "./search";
export * from "./trace";
export * from "./usage";

export as namespace agent;
