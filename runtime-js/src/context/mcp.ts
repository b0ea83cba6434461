// `ctx.mcp`.

import type { BatchMode, McpCall, McpQuery, SampleKind } from "../../generated/host";
import { expectArray, expectString, isRecord } from "../errors";
import { after, call } from "../host";
import type { Session } from "../session";
import { batches } from "./calls";
import { guarded } from "./context";

type Arguments = McpCall["arguments"];

const methods = {
  ListTools: (server: unknown, cursor?: string) => query(server, { ask: "ListTools", cursor }),
  ListResources: (server: unknown, cursor?: string) => query(server, { ask: "ListResources", cursor }),
  ListPrompts: (server: unknown, cursor?: string) => query(server, { ask: "ListPrompts", cursor }),
  ReadResource: (server: unknown, uri: string) => query(server, { ask: "ReadResource", uri }),
  GetPrompt: (server: unknown, name: string, args?: Arguments) =>
    query(server, { ask: "GetPrompt", name, arguments: args ?? {} }),
  ListSamples: (server: string, kind: SampleKind, name: string) =>
    after(samples(server, kind, name), (found) => ({ samples: found, total: found.length })),
  GetSample: (server: string, kind: SampleKind, name: string, index: number) =>
    after(samples(server, kind, name), (found) => {
      if (!found[index]) throw new RangeError(`${name} has no sample ${index}; it has ${found.length}`);
      return found[index];
    }),
  CallTool: (mcp: string, tool: string, args?: Arguments) =>
    after(call("mcp.call", { mode: "one", requests: [{ mcp, tool, arguments: args }] }), ([called]) => {
      if (called?.error !== undefined) throw new Error(called.error);
      return called?.result ?? null;
    }),
  CallTools: (server: unknown, calls: unknown) => callSeveral(server, calls, "sequence"),
  CallToolsParallel: (server: unknown, calls: unknown) => callSeveral(server, calls, "all"),
  ...batches((mode, requests) => call("mcp.call", { mode, requests: requests as McpCall[] })),
};

export function members(session: Session): object {
  return { mcp: guarded(session, methods) };
}

function query(server: unknown, question: McpQuery): unknown {
  return call("mcp.query", [expectString(server, "the server's id"), question]);
}

function samples(server: string, kind: SampleKind, name: string) {
  return call("mcp.samples", { server, kind, name });
}

function callSeveral(server: unknown, calls: unknown, mode: BatchMode): unknown {
  const mcp = expectString(server, "the server's id");
  const requests = expectArray(calls, "the calls").map((one) =>
    isRecord(one) ? { mcp, tool: one.name, arguments: one.arguments } : one,
  );
  return after(call("mcp.call", { mode, requests: requests as McpCall[], server: mcp }), (results) =>
    results.map((called) => called?.error ?? called?.result ?? null),
  );
}
