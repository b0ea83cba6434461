/// <reference lib="es2023" />
/// <reference path="aliases.d.ts" />
/// <reference path="blobs.d.ts" />
/// <reference path="buffer.d.ts" />
/// <reference path="crypto.d.ts" />
/// <reference path="events.d.ts" />
/// <reference path="globals.d.ts" />
/// <reference path="node.d.ts" />
/// <reference path="streams.d.ts" />
/// <reference path="web.d.ts" />

/** The types of function hooks: `agent.Context`, `agent.Message`, `agent.Create`, `agent.Payload`, `agent.Next`… */
export * as agent from "./agent";
export * from "./agent";
export * from "./builtins";
export * from "./classes";
export * from "./providers";
export * from "./testing";
export * from "./tools";
// These two names mean the turn hooks' arguments here, and the model's wire shapes under `agent`.
export type { ToolCall, ToolResult } from "./turn";
export * from "./turn";
export * from "./workflow";
