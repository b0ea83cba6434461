import OpenAI from "openai";
import { expect, test } from "vitest";
import { assistant, callTool, say, serveShared, UNPRICED_USAGE } from "./support";

const app = serveShared([
  assistant("shop", {
    prompt: "Sell tea.",
    hooks: 'export function Create(ctx) { ctx.Send("Welcome."); return { llm: true }; }',
  }),
  assistant("plain", { prompt: "Sell tea." }),
  assistant("clumsy", { prompt: "Sell tea.", hooks: 'export function Next() { throw new Error("spilt"); }' }),
]);

const client = (path = "/v1") => new OpenAI({ baseURL: app.url + path, apiKey: "unused" });
const messages = [{ role: "user" as const, content: "What is good?" }];

test("it lists and retrieves models", async () => {
  expect((await client().models.list()).data.map((model) => model.id)).toEqual(["clumsy", "plain", "shop"]);
  expect((await client().models.retrieve("shop")).id).toBe("shop");
});

test("it gets a whole completion", async () => {
  app.model.script(say("Green ", "tea"));
  const completion = await client().chat.completions.create({ model: "shop", messages });
  expect(completion.choices[0]?.message.content).toBe("Welcome.\n\nGreen tea");
  expect(completion.usage).toEqual(UNPRICED_USAGE);
  expect(completion.id).toBe(`chatcmpl-${completion._request_id}`);
});

test("its accumulator builds the same completion from a stream", async () => {
  app.model.script(say("Green ", "tea"));
  const stream = client().chat.completions.stream({ model: "shop", messages, stream_options: { include_usage: true } });
  expect(await stream.finalChatCompletion()).toMatchObject({
    choices: [{ message: { role: "assistant", content: "Welcome.\n\nGreen tea" }, finish_reason: "stop" }],
    usage: UNPRICED_USAGE,
  });
});

test("an expert's URL serves as its base URL", async () => {
  const completion = await client("/v1/experts/shop").chat.completions.create({ model: "gpt-4o", messages });
  expect(completion.choices[0]?.message.content).toBe("Welcome.\n\nok");
});

test("it runs its own tools in a loop", async () => {
  app.model.script(callTool("stock", { tea: "sencha" }), say("Three tins."));
  const count = ({ tea }: { tea: string }) => `3 of ${tea}`;
  const stock = { name: "stock", description: "Counts tins", parameters: {}, parse: JSON.parse, function: count };
  const tools = [{ type: "function" as const, function: stock }];
  const runner = client().chat.completions.runTools({ model: "plain", messages, tools, stream: true });
  expect(await runner.finalContent()).toBe("Three tins.");
  expect(app.model.texts(-1, "tool")).toEqual(["3 of sencha"]);
});

test("it raises an unknown assistant as its own error", async () => {
  await expect(client().chat.completions.create({ model: "nobody", messages })).rejects.toThrow(OpenAI.NotFoundError);
});

test("it does not retry a run whose hook failed", async () => {
  await expect(client().chat.completions.create({ model: "clumsy", messages })).rejects.toThrow(/500.*spilt/);
  expect(app.model.requests).toHaveLength(1);
});

test("it raises a failure in the middle of a stream", async () => {
  await expect(client().chat.completions.stream({ model: "clumsy", messages }).finalContent()).rejects.toThrow("spilt");
});
