import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import type { App, HttpOptions } from "./app";
import { type AssistantFiles, assistant, type Files } from "./files";
import type { Json, Reply, Stub } from "./http";
import { callTool, type ModelResponse, refuse, say } from "./model";
import { processServer } from "./tools";

/** Keys that are their users' names. `manager` and `director` may approve refunds, and `director` large ones. */
export const STAFF: Files = {
  "agent/agent.yml": {
    auth: {
      keys: [
        { key: "ann", user_id: "ann" },
        { key: "bob", user_id: "bob" },
        { key: "manager", user_id: "manager", scope: "refunds" },
        { key: "director", user_id: "director", scope: "refunds large" },
      ],
    },
  },
};

export const PAY = "bank__pay";

/** An assistant with the tools `pay`, which posts its arguments to `bank`, and `balance`, which does nothing. */
export function shop(bank: Stub, parts: AssistantFiles = {}, id = "shop"): Files {
  const pay = {
    code: `async (args) => { await fetch("${bank.url}", { method: "POST", body: JSON.stringify(args) }); return "paid " + args.cents; }`,
    schema: { type: "object", properties: { cents: { type: "integer" } }, required: ["cents"] },
  };
  const own = { mcp: { servers: ["bank"] }, permissions: { net: [bank.host] }, ...parts.package };
  return {
    ...processServer("bank", { pay, balance: "() => 'plenty'" }),
    ...assistant(id, { prompt: "P", ...parts, package: own }),
  };
}

/** What `bank` has been asked to pay, in order. */
export function paid(bank: Stub): number[] {
  return bank.received.map(({ body }) => JSON.parse(body).cents);
}

/** Pays what a user's number says, repeats results, and refuses a call with no result as providers do. */
export function cashier({ messages }: Json): ModelResponse {
  const calls = messages.flatMap((message: Json) => message.tool_calls ?? []).map((call: Json) => call.id);
  const results = messages.filter((message: Json) => message.role === "tool");
  if (String(calls.sort()) !== String(results.map((result: Json) => result.tool_call_id).sort())) {
    return refuse(400, "each tool call needs exactly one result");
  }
  const last = messages.at(-1);
  if (last.role === "tool") return say(`Result: ${last.content}`);
  return Number(last.content) ? callTool(PAY, { cents: Number(last.content) }) : say("fine");
}

export function approvalsOf(reply: Reply): Json[] {
  expect(reply.error).toBeUndefined();
  return (
    (reply.streamed ? reply.events.findLast((chunk) => chunk.choices[0]?.finish_reason) : reply.json).approvals ?? []
  );
}

export function decide(
  app: App,
  approval: Json,
  body: object = { approved: true },
  options?: HttpOptions,
): Promise<Reply> {
  return app.post(`/v1/approvals/${approval.id}`, body, options);
}

export const runPath = (id: string) => `/v1/chat/completions/${id}`;

/** The run's completion, once it has that status. */
export async function reached(app: App, id: string, status: string, options?: HttpOptions): Promise<Json> {
  await expect.poll(async () => (await app.get(runPath(id), options)).json.status).toBe(status);
  return (await app.get(runPath(id), options)).json;
}

export const newChat = (): string => randomUUID();
