import { expect, test } from "vitest";
import {
  assistant,
  callTool,
  connector,
  delta,
  type Files,
  gate,
  type Json,
  json,
  MODEL_KEY,
  refuse,
  say,
  scratch,
  stream,
  stub,
} from "./support";

const obliging = (request: Json) => {
  if (request.input) return json({ data: [{ index: 0, embedding: [1, 0] }] });
  return request.tools ? callTool(request.tools[0].function.name, { city: "Oslo" }) : say("ok");
};

async function check(files: Files[], reply: (request: Json) => Json, env: Record<string, string> = {}) {
  const app = await scratch(files, { replies: Array(20).fill(reply) });
  const exit = await app.cli(["check", "--models"], { env: { OPENAI_BASE_URL: app.model.url, ...env } });
  expect(exit.stdout + exit.stderr).not.toContain(MODEL_KEY);
  return { ...exit, app };
}

test("each connector is tried once, however it is named, and plain `check` tries none", async () => {
  const { app, code, stdout } = await check(
    [
      connector("vectors"),
      connector("wordy", { capabilities: { vision: true } }),
      assistant("a", { package: { connector: "$ENV.MODEL" } }),
      assistant("b", { package: { connector: "openai/big" } }),
      { "agent/agent.yml": { system: { embedding: "vectors", title: "openai/small" } } },
    ],
    obliging,
    { MODEL: "openai/big" },
  );
  const sent = app.model.requests.map(({ model, tools, input }) => model + (tools ? " tool" : input ? " embed" : ""));
  expect(sent.sort().join()).toBe(
    "big,big tool,mock-model,mock-model tool,small,small tool,vectors-model embed,wordy-model",
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining("5 connectors: 5 worked, 0 failed")]);
  await app.cli(["check"]);
  expect(app.model.requests).toHaveLength(sent.length);
});

test.each([
  [401, `Incorrect API key provided: ${MODEL_KEY}`, /key is wrong.*options\.key/],
  [400, "API key not valid. Please pass a valid API key.", /key is wrong/],
  [404, "The model `mock-model` does not exist", /model "mock-model" is unknown/],
  [404, "Not Found", /base URL has no such API/],
  [429, "You exceeded your current quota", /no credit or quota/],
  [501, "no embeddings here", /does not offer this/],
  [503, "busy", /failing or overloaded/],
  [418, "short and stout", /failed a request: .*418.*short and stout/],
])("%i %s is explained, after one try", async (status, message, cause) => {
  const { app, code, stdout } = await check([], () => refuse(status, message));
  expect([code, stdout, app.model.requests.length]).toEqual([1, expect.stringMatching(cause), 1]);
});

test("a wrong base URL, a stopped server and an unset variable are each named, and the others still tried", async () => {
  const site = await stub((_, response) => void response.writeHead(404).end("404 page not found"));
  const stopped = await stub(() => ({}));
  const [host, gone] = [`${site.url}/api`, stopped.url];
  stopped.close();
  const unset = assistant("a", { package: { connector: "$ENV.MODEL" } });
  const { code, stdout } = await check(
    [connector("path", { host }), connector("gone", { host: gone }), unset],
    obliging,
  );
  expect(stdout).toMatch(/path .*\n.*lacks \/v1/);
  expect(stdout).toMatch(/gone .*\n.*nothing is listening/);
  expect(stdout).toMatch(/failed .*set MODEL/);
  expect([code, stdout]).toEqual([1, expect.stringContaining("4 connectors: 1 worked, 3 failed")]);
});

test("a fallback is tried on its own, and does not stand in for a connector that is down", async () => {
  const options = { host: "$ENV.MODEL_URL", model: "down" };
  const files = [{ "connectors/mock.conn.yao": { type: "openai", options, fallbacks: ["openai/spare"] } }];
  const { stdout } = await check(files, (request) => (request.model === "down" ? refuse(503, "") : obliging(request)));
  expect(stdout).toMatch(/mock \(down\)\n +failed .*\n.*\nopenai\/spare\n +ok/);
});

test("a server that takes no tools fails", async () => {
  const { code, stdout } = await check([], ({ tools }) =>
    tools ? refuse(400, "it does not support tools") : say("ok"),
  );
  expect([code, stdout]).toEqual([1, expect.stringMatching(/ok +a request.*\n +failed .*does not take tools/)]);
});

test("an assistant's option that the model refuses is shown as mended", async () => {
  const error = {
    message: "Unsupported parameter: 'top_p' is not supported with this model.",
    param: "top_p",
    code: "unsupported_parameter",
  };
  const files = [assistant("a", { package: { options: { top_p: 0.5 } } })];
  const { code, stdout } = await check(files, (request) => (request.top_p ? json({ error }, 400) : obliging(request)));
  expect([code, stdout]).toEqual([0, expect.stringMatching(/mended .*top_p/)]);
});

test("a model that never stops is hung up on", async () => {
  const { code, stdout } = await check([], () => stream(delta({ content: "and " }).repeat(400), gate()));
  expect([code, stdout]).toEqual([0, expect.stringContaining("did not call the tool")]);
});

test("a vendor's connector that nothing names is not tried without its key", async () => {
  const unused = { "connectors/spare.conn.yao": { type: "openai", options: { model: "m", key: "$ENV.UNSET" } } };
  const { code, stdout } = await check([unused], obliging);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/not tried.*2 connectors: 1 worked, 0 failed/s)]);
});

test("nor with a key that is another server's", async () => {
  const unused = { "connectors/spare.conn.yao": { type: "openai", options: { model: "m", key: MODEL_KEY } } };
  const { code, stdout } = await check([unused, assistant("a", { prompt: "P" })], obliging, {
    HTTPS_PROXY: "http://127.0.0.1:1",
  });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/not tried.*another server.*1 worked, 0 failed/s)]);
});

test.each([
  [{ headers: { authorization: `Bearer \${KEY}` } }, /error.*whole value of authorization/],
  [{ extra_body: { token: "$ENV.KEY" } }, /warning.*extra_body\.token. is sent as it is written/],
])("a variable where none is read is reported: %j", async (options, message) => {
  const { stdout, stderr } = await (await scratch(connector("mock", options))).cli(["check"]);
  expect(stdout + stderr).toMatch(message);
});
