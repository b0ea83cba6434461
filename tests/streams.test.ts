// Whole replies in each format, byte for byte but for ids and times, and the rows that they leave in the chat.
// A difference here is one that clients see.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import {
  type AskOptions,
  assistant,
  callTool,
  callTools,
  classAgent,
  delta,
  finish,
  gate,
  type LiveReply,
  type ModelReply,
  normalised,
  processServer,
  refuse,
  say,
  serveShared,
  sse,
  storedMessages,
  stream,
  think,
} from "./support";

const mcp = { servers: ["shop"] };
const PING = `const ping = { name: "ping", description: "", schema: { type: "object" }, execute: () => "pong" };`;

const FILES = [
  processServer("shop", {
    stock: `({ tea }) => { if (tea === "gin") throw new Error("no gin"); return { tea, left: 3 }; }`,
  }),
  assistant("plain", { prompt: "P" }),
  assistant("seller", { prompt: "P", package: { mcp } }),
  assistant("greeter", { hooks: `function Next(ctx) { ctx.Send("Hello."); return { data: "greeted" }; }` }),
  assistant("follower", {
    hooks: `function Next(ctx, { messages: [{ content }] }) {
      while (!ctx.memory.user.Has(content)) time.Sleep(5);
      ctx.Send("Asked first.");
    }`,
  }),
  assistant("leader", {
    hooks: `function Next(ctx, { messages: [{ content }] }) { ctx.Send("Asked second."); ctx.memory.user.Set(content, 1); }`,
  }),
  assistant("censor", {
    prompt: "P",
    package: { mcp },
    hooks: `export const afterResponse = (text) => text.replace("secret", "***");`,
  }),
  assistant("saver", { prompt: "P", hooks: `export const onError = (error) => "Sorry: " + error.code;` }),
  classAgent("thinker", `${PING} @Agent({ prompt: "./prompt.md", tools: [ping] }) export class A {}`),
  classAgent(
    "rescuer",
    `${PING} const provider = () => new OpenAIProvider({ host: process.env.MODEL_URL, rescueToolCalls: true });
    @Agent({ prompt: "./prompt.md", tools: [ping], provider }) export class A {}`,
    { permissions: { env: ["MODEL_URL"] } },
  ),
  classAgent(
    "own",
    `${PING} class Own extends Providers { chatInternal(tools, messages, sampling, signal, onToken) {
      const usage = { promptTokens: 2, completionTokens: 1 };
      if (messages.at(-1).role !== "tool") return { content: "", toolCalls: [{ id: "own", name: "ping", arguments: {} }], usage };
      onToken("Green ");
      return { content: "Green tea", usage }; } }
    @Agent({ prompt: "./prompt.md", tools: [ping], provider: Own }) export class A {}`,
  ),
  classAgent(
    "solo",
    `@Agent({ prompt: "./prompt.md" }) export class A { async run(content, ctx) {
      ctx.Send("Drafting.");
      return (await this.provider.chat({ messages: [{ role: "user", content }] })).assistant.content + "!"; } }`,
  ),
  classAgent(
    "flow",
    `${PING} @Agent({ prompt: "./prompt.md", tools: [ping] }) class Plan {}
    @Agent({ prompt: "./prompt.md" }) class Write {}
    @Workflow({ steps: [loop({ steps: [Plan], until: untilAnswered }), Write] }) export class W {}`,
  ),
  classAgent(
    "reviewed",
    `@Agent({ prompt: "./prompt.md" }) class Write {}
    @Agent({ prompt: "./prompt.md" }) class Review {}
    @Workflow({ steps: [Write, Review], output: Write }) export class W {}`,
  ),
];

interface Scenario {
  /** With none, the scenario has an assistant of its own, whose hooks have `create` and `next` as their bodies. */
  id?: string;
  create?: string;
  next?: string;
  /** `paused` opens when `meanwhile` has ended. */
  replies?: (paused: Promise<void>) => ModelReply[];
  body?: Record<string, unknown>;
  /** What the client does once the model has said "Green ". */
  meanwhile?: (reply: LiveReply) => Promise<unknown>;
}

const fragment = (index: number, fields: object) => delta({ tool_calls: [{ index, ...fields }] });
const inPieces = (index: number, name: string, ...pieces: string[]) => [
  fragment(index, { id: `piecemeal_${index}`, type: "function", function: { name, arguments: "" } }),
  ...pieces.map((piece) => fragment(index, { function: { arguments: piece } })),
];
const CLIENT_TOOLS = { tools: [{ type: "function", function: { name: "open", parameters: { type: "object" } } }] };
const tea = () => [think("Hm.", say("Green ", "tea"))];
const halfway = () => [stream(delta({ content: "Half" }), sse({ error: { code: 503, message: "melted" } }))];
const appending = (type: string) => (reply: LiveReply) =>
  app.post(`/v1/chat/completions/${reply.headers.get("x-request-id")}/append`, {
    type,
    messages: [{ role: "user", content: "And?" }],
  });

/** Makes the call, in which `onChunk` withholds "tea", and gives Next's `data` what that saw. */
const calling = (call: string): Scenario => ({
  create: "return { llm: false }",
  next: `const seen = [], skip = { output: true };
    const onChunk = ({ type, props }) => {
      seen.push(type + " " + (props.event ?? props.content ?? props.arguments));
      return props.content === "tea" ? 1 : 0;
    };
    ctx.Send("Before.");
    const { content, error } = ${call};
    ctx.Send("After.");
    return { data: { content, error, seen } };`,
  replies: tea,
});

const SCENARIOS: Record<string, Scenario> = {
  "reasoning-and-text": { id: "plain", replies: tea, body: { metadata: { table: 4 } } },
  "cut-short": { id: "plain", replies: () => [stream(delta({ content: "Gre" }), finish("length"))] },
  refusal: { id: "plain", replies: () => [stream(delta({ refusal: "I cannot." }), finish())] },
  "skip-output": { id: "plain", replies: tea, body: { skip: { output: true } } },
  "tool-calls": {
    id: "seller",
    replies: () => [
      stream(
        delta({ reasoning_content: "Look." }),
        delta({ content: "Looking." }),
        ...inPieces(0, "shop__stock", '{"tea":', '"sencha"}'),
        ...inPieces(1, "shop__stock", '{"tea":"gin"}'),
        finish("tool_calls"),
      ),
      callTool("shop__stock", { tea: "assam" }),
      say("Three."),
    ],
  },
  "client-tool": {
    id: "plain",
    body: CLIENT_TOOLS,
    replies: () => [
      stream(delta({ content: "Opening." }), ...inPieces(0, "open", '{"a"', ":1}"), finish("tool_calls")),
    ],
  },
  "client-tool-beside-own": {
    id: "seller",
    body: CLIENT_TOOLS,
    replies: () => [callTools(["shop__stock", { tea: "sencha" }], ["open", {}])],
  },
  deltas: {
    create: `const text = ctx.SendStream("Look");
      const job = ctx.SendStream({ type: "job", props: { percent: 0, rows: [{ name: "a" }], log: "" } });
      ctx.Append(text, "ing");
      ctx.Merge(job, { percent: 50 });
      ctx.Set(job, "b", "rows.0.name");
      ctx.Append(job, { type: "job", props: { log: "begun" } }, "log");
      ctx.Replace(text, "Looking up");
      ctx.Replace(text, "Found");
      ctx.End(text, ".");
      ctx.End(job);
      ctx.Replace(ctx.SendStream({ type: "loading", props: { message: "Wait" } }), "Left open.");`,
  },
  "blocks-events-and-types": {
    create: `const block = ctx.BlockID();
      ctx.Send({ type: "loading", props: { message: "Wait" } }, block);
      ctx.End(ctx.SendStream("In a block", block), ".");
      ctx.EndBlock(block);
      ctx.Send({ type: "event", props: { event: "ping", message: "Ping", data: { n: 1 } } });
      ctx.Send({ type: "thinking", props: { content: "Hm." }, thread_id: ctx.ThreadID() });
      ctx.Send({ type: "image", props: { url: "https://tea.test/a.png", alt: "A cup" }, message_id: "mine" });
      ctx.Send({ type: "audio", props: { url: "https://tea.test/a.mp3" } });
      ctx.Send({ type: "action", props: { name: "open", payload: { id: 7 } } });
      ctx.Send({ type: "error", props: { message: "No cups.", code: "cups" }, metadata: { sequence: 2 } });
      ctx.Send({ type: "card", props: { content: "A card" } }, ctx.BlockID());`,
  },
  "hooks-around-the-model": {
    create: `ctx.Send("Welcome."); return { llm: true, metadata: { greeted: true } };`,
    next: `ctx.Send("Anything else?"); return { data: { said: completion.content } };`,
    replies: tea,
  },
  "hook-failure": { create: `ctx.SendStream("So far"); throw new Error("broke");` },
  "delegate-from-create": {
    create: `ctx.Send("One moment."); return { delegate: { agent_id: "seller", messages } };`,
    replies: () => [callTool("shop__stock", { tea: "sencha" }), say("Three.")],
  },
  "delegate-from-next": { next: `return { delegate: { agent_id: "greeter", messages } };`, replies: tea },
  call: calling(`ctx.agent.Call("plain", messages)`),
  "call-on-chunk": calling(`ctx.agent.Call("plain", messages, { onChunk })`),
  "call-skip-output": calling(`ctx.agent.Call("plain", messages, { skip })`),
  "call-skip-output-on-chunk": calling(`ctx.agent.Call("plain", messages, { skip, onChunk })`),
  "call-of-hooks-on-chunk": calling(`ctx.agent.Call("greeter", messages, { onChunk })`),
  "call-with-tools-on-chunk": {
    ...calling(`ctx.agent.Call("seller", messages, { onChunk })`),
    replies: () => [callTool("shop__stock", { tea: "sencha" }), say("Three.")],
  },
  "call-failure": { ...calling(`ctx.agent.Call("plain", messages)`), replies: () => [refuse(400, "bad day")] },
  "calls-out-of-order": calling(
    `ctx.agent.All(["follower", "leader"].map((agent) => ({ agent, messages: [{ role: "user", content: ctx.chat_id }] })))[0]`,
  ),
  llm: calling(`ctx.llm.Stream("mock", messages)`),
  "llm-on-chunk": calling(`ctx.llm.Stream("mock", messages, { onChunk })`),
  "llm-skip-output": { ...calling(`ctx.llm.Stream("mock", messages)`), body: { skip: { output: true } } },
  "llm-skip-output-on-chunk": {
    ...calling(`ctx.llm.Stream("mock", messages, { onChunk })`),
    body: { skip: { output: true } },
  },
  "llm-tool-call": {
    ...calling(`ctx.llm.Stream("mock", messages, { onChunk, ...${JSON.stringify(CLIENT_TOOLS)} })`),
    replies: () => [stream(...inPieces(0, "open", '{"a"', ":1}"), finish("tool_calls"))],
  },
  "llm-failure": { ...calling(`ctx.llm.Stream("mock", messages)`), replies: () => [refuse(400, "bad day")] },
  "think-tags": {
    id: "thinker",
    replies: () => [callTool("ping"), say(" <thi", "nk>Hm", ".</think>\n", "Green ", "tea\n")],
  },
  "rescued-call": {
    id: "rescuer",
    replies: () => [say("<tool_call>", '{"name": "ping", "arguments": {}}</tool_call>'), say("Green ", "tea")],
  },
  "own-chat-internal": { id: "own" },
  "own-run": { id: "solo", replies: tea },
  workflow: { id: "flow", replies: () => [callTool("ping"), think("Hm.", say("A ", "plan")), say("Green ", "tea")] },
  "workflow-output": { id: "reviewed", replies: () => [say("Green ", "tea"), say("Fine.")] },
  "after-response": {
    id: "censor",
    replies: () => [
      stream(delta({ content: "Unseen." }), ...inPieces(0, "shop__stock", '{"tea":"sencha"}'), finish("tool_calls")),
      say("A sec", "ret."),
    ],
  },
  "provider-refuses": { id: "plain", replies: () => [refuse(400, "bad day")] },
  "provider-refuses-on-error": { id: "saver", replies: () => [refuse(400, "bad day")] },
  "provider-fails-halfway": { id: "plain", replies: halfway },
  "provider-fails-halfway-on-error": { id: "saver", replies: halfway },
  "append-graceful": {
    id: "plain",
    replies: (paused) => [say("Green ", paused, "tea"), say("Assam.")],
    meanwhile: appending("graceful"),
  },
  "append-force": { id: "plain", replies: () => [say("Green ", gate())], meanwhile: appending("force") },
};

const own = Object.entries(SCENARIOS).flatMap(([name, { id, create = "", next = "" }]) => {
  const hooks = `function Create(ctx, messages) { ${create} } function Next(ctx, { messages, completion }) { ${next} }`;
  return id ? [] : [assistant(name, { prompt: "P", hooks })];
});
const app = serveShared([...FILES, ...own]);

const FORMATS: Record<string, AskOptions> = { cui: { cui: true }, openai: {}, unstreamed: { stream: false } };

/** A line for each frame. What an OpenAI chunk repeats of the first one is cut to "…". */
function lines(body: string): string[] {
  const frames = body.replaceAll(/^data: (.*)\n\n/gm, "$1\n").trimEnd();
  const [first, ...rest] = frames.split("\n");
  const envelope = first.match(/^\{("id".*?),"choices"/)?.[1];
  return [first, ...rest.map((line) => (envelope ? line.replace(envelope, "…") : line))];
}

async function play(name: string, scenario: Scenario, format: AskOptions) {
  const [chat, paused] = [randomUUID(), gate()];
  app.model.reset();
  app.model.script(...(scenario.replies?.(paused) ?? []));
  const body = { stream_options: { include_usage: true }, ...scenario.body };
  const live = await app.begin(scenario.id ?? name, "hi", { ...format, chat, body });
  if (scenario.meanwhile) {
    await live.until("Green ");
    await scenario.meanwhile(live);
  }
  paused.open();
  const reply = await live.finish();
  const rows = (await storedMessages(app, chat)).map(({ id, ...row }) => JSON.stringify(row));
  return { frames: [`status ${reply.status}`, ...lines(reply.body)].join("\n"), rows: rows.join("\n") };
}

test.each(Object.entries(SCENARIOS))("%s is sent and stored as its snapshot shows", async (name, scenario) => {
  const cui = await play(name, scenario, FORMATS.cui);
  const sections = [normalised(`# cui, ${cui.frames}\n\n# rows\n${cui.rows}`)];
  // An unstreamed reply has no moment at which its client could step in.
  for (const format of scenario.meanwhile ? ["openai"] : ["openai", "unstreamed"]) {
    const { frames, rows } = await play(name, scenario, FORMATS[format]);
    sections.push(normalised(`# ${format}, ${frames}`));
    expect(normalised(rows), `the rows of ${format}`).toBe(normalised(cui.rows));
  }
  await expect(`${sections.join("\n\n")}\n`).toMatchFileSnapshot(`snapshots/streams/${name}.txt`);
});
