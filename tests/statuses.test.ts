import OpenAI from "openai";
import { expect, test } from "vitest";
import { assistant, classAgent, refuse, serveShared } from "./support";

const THROW = 'throw new Exception("Quota used up", 429);';
const hooked = (id: string, hooks: string) => assistant(id, { prompt: "P", hooks });
const agent = (id: string, members: string) =>
  classAgent(id, `@Agent({ prompt: "./prompt.md" }) export class A { ${members} }`);

const app = serveShared(
  [
    hooked("create", `export function Create() { ${THROW} }`),
    hooked("next", `export async function Next() { await null; ${THROW} }`),
    hooked("turn", `export function beforePrompt() { ${THROW} }`),
    hooked("rethrown", `export function afterResponse() { ${THROW} } export function onError(error) { throw error; }`),
    hooked("door", 'export const Create = (_, messages) => ({ delegate: { agent_id: "create", messages } });'),
    hooked("process", 'export const Create = () => Process("scripts.quota.Check");'),
    { "scripts/quota.ts": `export function Check() { ${THROW} }` },
    agent("run", `run() { ${THROW} }`),
    agent("method", `beforePrompt() { ${THROW} }`),
    hooked("coded", "export function Create(_, [{ content }]) { throw new Exception('no', JSON.parse(content)); }"),
    hooked("late", `export function Create(ctx) { ctx.Send("Well"); ${THROW} }`),
    assistant("plain", { prompt: "P" }),
  ],
  { args: ["--record"] },
);

test.each(["create", "next", "turn", "rethrown", "door", "process", "run", "method"])(
  "an Exception in %s gives its status and its message",
  async (id) => {
    const reply = await app.ask(id);
    expect([reply.status, reply.headers.get("x-should-retry")]).toEqual([429, "false"]);
    expect(reply.json.error).toEqual({ message: "Quota used up", type: "rate_limit_error", code: "hook_error" });
  },
);

test("only a whole number from 400 to 599 is a status", async () => {
  const codes = ["400", "599", "200", "399", "600", "70000", "429.5", '"429"', "null"];
  const replies = await Promise.all(codes.map((code) => app.ask("coded", code)));
  expect(replies.map((reply) => reply.status)).toEqual([400, 599, 500, 500, 500, 500, 500, 500, 500]);
  expect((await app.ask("coded", "503")).headers.get("retry-after")).toBe(null);
});

test("a stream that has begun reports an Exception in its last frame", async () => {
  const reply = await app.ask("late", "hi", { stream: true });
  expect([reply.status, reply.error, reply.done]).toEqual([200, "Quota used up", false]);
  const end = (await app.frames("create")).at(-1).props.data;
  expect(end).toMatchObject({ status: "error", error: "Quota used up", error_status: 429 });
});

test.each([
  [401, 502, 1],
  [500, 502, 3],
  [429, 429, 3],
])("OpenAI's client does not repeat a request that the provider answered with %i", async (given, status, calls) => {
  app.model.script(...Array(9).fill(refuse(given, "no", { "retry-after": "0" })));
  const client = new OpenAI({ baseURL: `${app.url}/v1`, apiKey: "unused" });
  const asked = client.chat.completions.create({ model: "plain", messages: [{ role: "user", content: "hi" }] });
  await expect(asked).rejects.toMatchObject({ status });
  expect(app.model.requests).toHaveLength(calls);
});

test("a recorded Exception replays with no difference", async () => {
  const id = (await app.ask("door")).headers.get("x-request-id") ?? "";
  await expect.poll(async () => (await app.get(`/v1/runs/${id}`)).status).toBe(200);
  expect((await app.post(`/v1/runs/${id}/replay`)).json).toMatchObject({ changed: false, diff: "" });
});
