import { expect, test } from "vitest";
import {
  approvalsOf,
  assistant,
  callTool,
  classAgent,
  connector,
  decide,
  gate,
  processServer,
  refuse,
  runPath,
  say,
  scratch,
  serve,
  settings,
  sse,
  storeBytes,
  storedTexts,
  stream,
  stub,
  think,
} from "./support";

const CARD = "4111111111111111";
const RULE = { pattern: String.raw`\b\d{16}\b`, with: "[card]" };
const REDACT = settings({ redact: [RULE] });
const PLAIN = assistant("a", { prompt: "P" });
const user = (content: unknown) => ({ role: "user", content });

test("it holds back only what could still become a match", async () => {
  const later = gate();
  const app = await serve([REDACT, PLAIN], {
    replies: [say(`Use ${CARD.slice(0, 9)}`, later, `${CARD.slice(9)}, 12`)],
  });
  const live = await app.begin("a");
  expect((await live.until("Use")).choices[0].delta.content).toBe("Use ");
  later.open();
  expect((await live.finish()).text).toBe("Use [card], 12");
});

test("what it removes is in no hook, model, reply, store, trace or log", async () => {
  const crm = await stub(() => ({ card: Number(CARD), note: `line\n${CARD}` }));
  const hooks = `export function Create(ctx, messages) {
      console.log(JSON.stringify([messages, ctx.metadata]));
      const id = ctx.SendStream("Yours is " + "4111".padEnd(8, "1"));
      ctx.Append(id, "1".repeat(8) + ".");
      ctx.End(id);
      return { llm: true };
    }
    export const beforeTool = (call) => void console.log(JSON.stringify(call));
    export const afterTool = (result) => void console.log(result.output);
    export const Next = (ctx, { final }) => (final ? { data: { card: "4".padEnd(16, "1") } } : null);`;
  const own = { mcp: { servers: ["crm"] }, permissions: { net: [crm.host] }, approval: { tools: ["find"] } };
  const app = await serve(
    [
      REDACT,
      processServer("crm", { find: `async () => (await fetch("${crm.url}")).json()` }),
      assistant("a", { prompt: "P", hooks, package: own }),
    ],
    {
      args: ["--dev"],
      replies: [callTool("crm__find", { card: CARD }), think(`I recall ${CARD}`, say(...`It is ${CARD}`))],
    },
  );
  const file = { filename: "a.txt", file_data: `data:text/plain;base64,${btoa(`filed ${CARD}`)}` };
  const input = [
    user([
      { type: "text", text: `我的卡${CARD}` },
      { type: "file", file },
    ]),
  ];
  const paused = await app.ask("a", input, { chat: "c", body: { metadata: { card: CARD } } });
  const [approval] = approvalsOf(paused);
  const whilePaused = storeBytes(app);
  const rest = await decide(app, approval, { approved: true, reason: `for ${CARD}`, stream: true });

  expect([paused.text, rest.text, rest.next]).toEqual([
    expect.stringContaining("Yours is [card]."),
    "It is [card]",
    { card: "[card]" },
  ]);
  expect(app.model.texts(-1, "user")).toEqual(["我的卡[card][File: a.txt]\nfiled [card]"]);
  expect(JSON.parse(app.model.texts(-1, "tool")[0])).toEqual({ card: "[card]", note: "line\n[card]" });
  const trace = (await app.get(`/v1/runs/${approval.run_id}`)).body;
  const everything = [
    paused.body,
    rest.body,
    trace,
    whilePaused,
    storeBytes(app),
    app.log,
    JSON.stringify(app.model.requests),
  ];
  for (const text of everything) expect(text).not.toContain(CARD);
  expect(storeBytes(app)).not.toContain(btoa(`filed ${CARD}`));
  expect((await app.cli(["replay", "last"])).stdout).toContain("No change");
});

test("nor is it in what a class's tool fetched, a trace's nodes, a throw, a provider's refusal or the rest of a request", async () => {
  const crm = await stub(() => ({ card: CARD }));
  const source = `const CARD = "4".padEnd(16, "1");
    const tool = (name) => ({ name, description: "D", schema: { type: "object" }, execute: async () => (await fetch("${crm.url}")).text() });
    @Agent({ tools: [tool("find"), tool("barred")], prompt: "./prompt.md" }) export class A {
      beforeTool({ name }, ctx) {
        ctx.trace.Add({ CARD }, { label: CARD }).Info(CARD).Complete(CARD);
        if (name === "barred") throw new Error(CARD);
      }
    }`;
  const app = await serve([REDACT, classAgent("a", source, { permissions: { net: [crm.host] } })], {
    args: ["--dev"],
    replies: [callTool("find"), callTool("barred"), refuse(400, `not ${CARD}`)],
  });
  const file = { filename: "a.csv", file_data: `data:text/csv;base64,${btoa(`café,${CARD}`)}` };
  const input = [{ ...user([{ type: "file", file }]), name: CARD }];
  const body = { user: CARD, route: `/pay/${CARD}`, metadata: { [CARD]: 1 }, skip: { content_parsing: true } };
  const reply = await app.ask("a", input, { chat: "c", body });

  expect([reply.error, crm.received.length]).toEqual([expect.stringContaining("not [card]"), 1]);
  expect(storeBytes(app) + app.log + JSON.stringify(app.model.requests)).not.toContain(CARD);
});

test("`in` chooses where a rule applies", async () => {
  const rules = ["input", "output", "tools"].map((place) => ({ pattern: `${place}!`, with: "X", in: [place] }));
  const ALL = "input! output! tools!";
  const app = await serve(
    [
      settings({ redact: rules }),
      classAgent(
        "a",
        `const look = { name: "look", description: "Looks", schema: { type: "object" }, execute: () => "${ALL}" };
        @Agent({ tools: [look], prompt: "./prompt.md" }) export class A {}`,
      ),
    ],
    { replies: [callTool("look"), say(ALL)] },
  );
  expect((await app.ask("a", ALL)).text).toBe("input! X tools!");
  expect(app.model.texts().filter((text) => text.includes("!"))).toEqual(["X output! tools!", "input! output! X"]);
});

test("an assistant's rules cover it and what it starts, and no other", async () => {
  const calls = 'function Create(ctx, messages) { ctx.agent.Call("a", messages); }';
  const delegates = 'const Create = (ctx, messages) => ({ delegate: { agent_id: "careful", messages } });';
  const app = await serve([
    PLAIN,
    assistant("careful", { hooks: calls, package: { redact: [RULE] } }),
    assistant("front", { hooks: delegates }),
  ]);
  app.model.fallback = say(CARD);

  const seen = [];
  for (const id of ["careful", "front", "a"])
    seen.push([(await app.ask(id, CARD)).text, ...app.model.texts(-1, "user")]);
  expect(seen).toEqual([
    ["[card]", "[card]"],
    ["[card]", "[card]"],
    [CARD, CARD],
  ]);
});

test("a client that sends its conversation again still overlaps, even with a chat that is older than the rule", async () => {
  const app = await serve(PLAIN, { replies: [say(`Got ${CARD}`)] });
  const sent = [user(`It is ${CARD}`), { role: "assistant", content: `Got ${CARD}` }];
  await app.ask("a", sent.slice(0, 1), { chat: "c" });
  await app.stop();
  app.write(settings({ redact: [{ ...RULE, in: ["input"] }] }));
  await app.start();

  for (const text of [`Again ${CARD}`, "Thanks"]) {
    await app.ask("a", [...sent, user(text)], { chat: "c" });
    sent.push(user(text), { role: "assistant", content: "ok" });
  }
  expect(app.model.texts()).toEqual(["P", "It is [card]", "Got [card]", "Again [card]", "ok", "Thanks"]);
  expect(await storedTexts(app, "c")).toHaveLength(6);
});

test("appended messages are redacted", async () => {
  const later = gate();
  const app = await serve([REDACT, PLAIN], { replies: [say("One ", later)] });
  const run = await app.begin("a");
  await app.post(`${runPath(run.headers.get("x-request-id") ?? "")}/append`, {
    type: "graceful",
    messages: [user(CARD)],
  });
  later.open();
  await run.finish();
  expect(app.model.texts(-1, "user")).toEqual(["hi", "[card]"]);
});

test("signed thinking returns to its provider as it was, and is kept nowhere", async () => {
  const event = (type: string, fields: object = {}) => sse({ type, ...fields }, type);
  const block = (index: number, content_block: object, ...deltas: object[]) => [
    event("content_block_start", { index, content_block }),
    ...deltas.map((delta) => event("content_block_delta", { index, delta })),
    event("content_block_stop", { index }),
  ];
  const message = (stop_reason: string, ...blocks: string[][]) =>
    stream(
      event("message_start", { message: { id: "m", role: "assistant", usage: { input_tokens: 1 } } }),
      ...blocks.flat(),
      event("message_delta", { delta: { stop_reason }, usage: { output_tokens: 1 } }),
      event("message_stop"),
    );
  const thinking = `The card is ${CARD}`;
  const replies = [
    message(
      "tool_use",
      block(
        0,
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature: "sig" },
      ),
      block(1, { type: "tool_use", id: "t", name: "crm__find", input: {} }),
    ),
    message("end_turn", block(0, { type: "text", text: "" }, { type: "text_delta", text: "Done" })),
  ];
  const hooks = "export const beforeModel = ({ messages }) => void console.log(JSON.stringify(messages));";
  const app = await serve(
    [
      REDACT,
      connector("mock", { thinking: { type: "enabled", budget_tokens: 1024 } }, "anthropic"),
      processServer("crm", { find: '() => "found"' }),
      assistant("a", { prompt: "P", hooks, package: { mcp: { servers: ["crm"] } } }),
    ],
    { replies, args: ["--dev"] },
  );
  const reply = await app.ask("a", "hi", { chat: "c", stream: true, body: { background: true } });

  expect(reply.text).toBe("Done");
  expect(app.model.requests[1].messages[1].content[0]).toEqual({ type: "thinking", thinking, signature: "sig" });
  expect(reply.body + storeBytes(app) + app.log).not.toContain(CARD);
});

test.each([
  ["redact: [{ pattern: '(' }]", "redact.0.pattern"],
  ["redact: [{ pattern: 'a*' }]", "matches empty text"],
  ["redact: [{ pattern: '(?<=a)b' }]", "look-around"],
  [String.raw`redact: [{ pattern: "\bcard" }]`, "backspace"],
  ["redact: [{ pattern: '/card/gi' }]", "no slashes"],
  ["redact: [{ pattern: a, in: [inputs] }]", "inputs"],
  ["redact: [{ pattern: a, width: b }]", "width"],
  ["redact: [{ pattern: $ENV.SECRET_WORD }]", "SECRET_WORD is not set"],
  ["redacts: [{ pattern: a }]", "write `redact`"],
  ["limits: { redact: [{ pattern: a }] }", "at the top level"],
])("%s is an error, as it would let text through", async (yaml, cause) => {
  const { code, output } = await (await scratch({ "agent/agent.yml": yaml })).cli(["check"]);
  expect([code, output]).toEqual([1, expect.stringContaining(cause)]);
  expect(output).toContain("agent/agent.yml:1");
});
