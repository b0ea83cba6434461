// `ctx.mcp`.

import { expectArray, expectString, isRecord } from "../errors";
import { after, call } from "../host";
import type { Session } from "../session";
import { batches } from "./calls";
import { guarded } from "./context";

interface Called {
  result?: unknown;
  error?: string;
}

const methods = {
  ListTools: (server: unknown, cursor?: string) => query(server, { ask: "ListTools", cursor }),
  ListResources: (server: unknown, cursor?: string) => query(server, { ask: "ListResources", cursor }),
  ListPrompts: (server: unknown, cursor?: string) => query(server, { ask: "ListPrompts", cursor }),
  ReadResource: (server: unknown, uri: unknown) => query(server, { ask: "ReadResource", uri }),
  GetPrompt: (server: unknown, name: unknown, args?: object) =>
    query(server, { ask: "GetPrompt", name, arguments: args ?? {} }),
  ListSamples: (server: unknown, kind: unknown, name: unknown) =>
    after(samples(server, kind, name), (found) => ({ samples: found, total: found.length })),
  GetSample: (server: unknown, kind: unknown, name: unknown, index: number) =>
    after(samples(server, kind, name), (found) => {
      if (!found[index]) throw new RangeError(`${name} has no sample ${index}; it has ${found.length}`);
      return found[index];
    }),
  CallTool: (mcp: unknown, tool: unknown, args?: object) =>
    after(call<Called[]>("mcp.call", { until: "one", requests: [{ mcp, tool, arguments: args }] }), ([called]) => {
      if (called?.error !== undefined) throw new Error(called.error);
      return called?.result ?? null;
    }),
  CallTools: (server: unknown, calls: unknown) => callSeveral(server, calls, "sequence"),
  CallToolsParallel: (server: unknown, calls: unknown) => callSeveral(server, calls, "all"),
  ...batches((until, requests) => call("mcp.call", { until, requests })),
};

export function members(session: Session): object {
  return { mcp: guarded(session, methods) };
}

function query(server: unknown, question: object): unknown {
  return call("mcp.query", [expectString(server, "the server's id"), question]);
}

function samples(server: unknown, kind: unknown, name: unknown) {
  return call<unknown[]>("mcp.samples", { server, kind, name });
}

function callSeveral(server: unknown, calls: unknown, until: string): unknown {
  const mcp = expectString(server, "the server's id");
  const requests = expectArray(calls, "the calls").map((one) =>
    isRecord(one) ? { mcp, tool: one.name, arguments: one.arguments } : one,
  );
  return after(call<Called[]>("mcp.call", { until, requests, server: mcp }), (results) =>
    results.map((called) => called.error ?? called.result ?? null),
  );
}
