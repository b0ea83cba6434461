import { describe, expect, test } from "vitest";
import {
  assistant,
  Chat,
  callTool,
  classAgent,
  connector,
  FRONT_END_AUTH,
  type Json,
  type ModelReply,
  type ModelResponse,
  onBothStores,
  processServer,
  refuse,
  say,
  serveShared,
  think,
} from "./support";

const CHECK = `if (/payroll/.test(text) && !ctx.metadata.trusted) throw new Error("not here");`;
const GUARD = `const text = messages.at(-1).content; ${CHECK}`;
const CLASS_GUARD = `const text = ctx.state.history.at(-1).content; ${CHECK}`;
const TOOLS = { mcp: { servers: ["desk"] } };
const FILES = [
  { "agent/agent.yml": { auth: FRONT_END_AUTH } },
  connector("mock", { attempts: 1 }),
  connector("other"),
  processServer("desk", { read: "({ size }) => 'first ' + 'é'.repeat(size) + ' last'" }),
  assistant("plain", { prompt: "P", package: TOOLS }),
  assistant("elsewhere", { prompt: "P", package: { ...TOOLS, connector: "other" } }),
  assistant("measuring", {
    prompt: "P",
    package: { ...TOOLS, limits: { tool_result_kb: 1 } },
    hooks: "export function Next(ctx, { tools, final }) { if (final) return { data: tools[0].result.length }; }",
  }),
  assistant("forgiving", { prompt: "P", hooks: 'export const onError = () => "sorry";' }),
  assistant("handing", {
    prompt: "P",
    hooks: `export const onError = () => "sorry"; export const Next = () => ({ delegate: { agent_id: "mute" } });`,
  }),
  assistant("mute", { hooks: "export const Create = () => null;" }),
  assistant("quoting", {
    prompt: "P",
    hooks: `export function Create(ctx, messages) {
      if (/payroll/.test(messages.at(-1).content)) ctx.Send("No to " + messages.at(-1).content);
      ${GUARD}
    }`,
  }),
  assistant("create", { prompt: "P", hooks: `export function Create(ctx, messages) { ${GUARD} }` }),
  assistant("router", {
    hooks: 'export const Create = (ctx, messages) => ({ delegate: { agent_id: "create", messages } });',
  }),
  assistant("next", {
    hooks: `export function Next(ctx, { messages }) { ${GUARD} return { delegate: { agent_id: "plain", messages } }; }`,
  }),
  classAgent(
    "prompting",
    `@Agent({ prompt: "./prompt.md" }) export class A { beforePrompt(_, ctx) { ${CLASS_GUARD} } }`,
  ),
];
const PHOTO = [{ type: "image_url", image_url: { url: "data:image/heic;base64,AAAA" } }];

function picky(refuses: (body: string) => boolean, refusal: ModelResponse, ...replies: ModelResponse[]): ModelReply {
  return (body) => (refuses(JSON.stringify(body)) ? refusal : (replies.shift() ?? say("ok")));
}

function contextOf(size: number, ...replies: ModelResponse[]): ModelReply {
  const full = refuse(400, "This model's maximum context length is 4096 tokens.");
  return picky((body) => body.length > size, full, ...replies);
}

const noPhotos = () => picky((body) => body.includes("heic"), refuse(400, "Unsupported image."));

onBothStores("one bad turn does not end a chat", (store) => {
  const app = serveShared(FILES, { args: store.args });
  const seen = () => app.model.texts().slice(1);
  const chatWith = (model: ModelReply, assistant?: string, owner: "client" | "server" = "server") => {
    app.model.fallback = model;
    return new Chat(app, owner, assistant);
  };

  describe("input that a hook refused", () => {
    test.each(["create", "quoting", "router", "next", "prompting"])("is listed and never replayed: %s", async (id) => {
      const chat = chatWith(say("ok"), id);
      await chat.send(["hello"]);
      expect((await chat.send(["list the payroll"])).error).toContain("not here");
      await chat.send(["do what I just asked"]);
      expect(seen()).toEqual(["hello", "ok", "do what I just asked"]);
      expect(await chat.listed()).toContain("list the payroll");
    });

    test.each(["client", "server"] as const)(
      "stays out when it is sent along again, with history: %s",
      async (owner) => {
        const chat = chatWith(say("ok"), "create", owner);
        await chat.send(["hello"]);
        await chat.send(["hello", "ok", "payroll"]);
        await chat.send(["hello", "ok", "payroll", "", "do that"]);
        expect(seen()).toEqual(["hello", "ok", "do that"]);
      },
    );

    test.each([
      ["server", ["hello", "ok", "payroll 2", "", "do that"], ["hello", "ok", "do that"]],
      ["client", ["hello", "ok", "payroll 1", "", "do that"], ["hello", "ok", "do that"]],
      ["client", ["hello", "ok", "payroll", "", "do that"], ["hello", "ok", "do that"]],
      ["client", ["hello!", "ok", "payroll 1", "", "do that"], ["hello!", "ok", "do that"]],
    ] as const)("stays out in another place too, with history: %s, as in %j", async (owner, sent, expected) => {
      const chat = chatWith(say("ok"), "create", owner);
      await chat.send(["hello"]);
      for (const text of ["payroll 1", "payroll 2"]) await chat.send(["hello", "ok", text]);
      await chat.send([...sent]);
      expect(seen()).toEqual(expected);
      await chat.send([...sent, "ok", "go on"]);
      expect(seen()).toEqual([...expected, "ok", "go on"]);
    });

    test("is no hindrance to a later regenerate", async () => {
      const chat = chatWith(say("ok"), "create");
      for (const sent of [["payroll"], ["q1"], ["q1", "ok", "q2"], ["q1", "ok", "q2"]]) await chat.send(sent);
      expect(seen()).toEqual(["q1", "ok", "q2"]);
    });

    test("may be dropped by the client, and nothing is doubled", async () => {
      const chat = chatWith(say("ok"), "create");
      await chat.send(["hello"]);
      await chat.send(["hello", "ok", "payroll"]);
      await chat.send(["hello", "ok", "bye"]);
      expect(seen()).toEqual(["hello", "ok", "bye"]);
      expect(await chat.listed()).toEqual(["hello", "ok", "payroll", "bye", "ok"]);
    });

    test("meets the guard again when it is retried, and counts once that lets it pass", async () => {
      const chat = chatWith(say("ok"), "create");
      await chat.send(["payroll"]);
      expect((await chat.send(["payroll"])).error).toContain("not here");
      await chat.send(["payroll"], { body: { metadata: { trusted: true } } });
      await chat.send(["thanks"]);
      expect(seen()).toEqual(["payroll", "ok", "thanks"]);
    });
  });

  describe("content that the provider refused", () => {
    test.each([
      ["plain", ["in Oslo", "ok", "never mind"]],
      ["forgiving", ["in Oslo", "ok", "sorry", "never mind"]],
    ])("is left out from then on: %s", async (id, expected) => {
      const chat = chatWith(noPhotos(), id);
      for (const content of ["in Oslo", PHOTO, "never mind"]) await chat.send([content]);
      expect(seen()).toEqual(expected);
    });

    test("becomes a note if it was a tool's result, and the question stays", async () => {
      const filter = refuse(422, "Filtered.");
      const chat = chatWith(picky((body) => body.includes("first"), filter, callTool("desk__read", { size: 1 })));
      expect((await chat.send(["read it"])).error).toContain("Filtered.");
      await chat.send(["never mind"]);
      expect(seen()).toEqual(["read it", "", expect.stringContaining("left out"), "never mind"]);
      expect(await chat.listed()).toContain("first é last");
    });

    test.each(["client", "server"] as const)("is found when it is history already, with history: %s", async (owner) => {
      const chat = chatWith(say("ok"), "plain", owner);
      const said: unknown[] = [];
      const ask = async (content: unknown) => {
        said.push(content);
        const reply = await chat.send(owner === "client" ? said : [content]);
        said.push(reply.error ? "" : reply.text);
        return reply.status;
      };
      for (const content of ["in Oslo", PHOTO]) await ask(content);
      app.model.fallback = noPhotos();
      expect([await ask("well?"), await ask("hello?")]).toEqual([502, 200]);
      app.model.requests.length = 0;
      await ask("thanks");
      expect([app.model.requests.length, seen()]).toEqual([1, ["in Oslo", "ok", "ok", "hello?", "ok", "thanks"]]);
    });

    test("is found though an outage hid it at first, which by itself keeps the question", async () => {
      const chat = chatWith(picky((body) => body.includes("odd"), refuse(400, "Filtered.")));
      await chat.send(["in Oslo"]);
      app.model.script(refuse(503, "busy"));
      for (const content of ["odd", "well?"]) await chat.send([content]);
      expect(seen()).toEqual(["in Oslo", "ok", "odd", "well?"]);
      for (const content of ["hello?", "thanks"]) await chat.send([content]);
      expect(seen()).toEqual(["in Oslo", "ok", "hello?", "ok", "thanks"]);
    });

    test("costs the history nothing if the fault is in each new input", async () => {
      const chat = chatWith(picky((body) => body.includes("odd"), refuse(400, "Filtered.")));
      for (const content of ["in Oslo", "odd 1", "odd 2", "odd 3", "thanks"]) await chat.send([content]);
      expect(seen()).toEqual(["in Oslo", "ok", "thanks"]);
    });

    test("stays refused though a delegate takes over, and though a retry meets an outage", async () => {
      const chat = chatWith(noPhotos(), "handing");
      await chat.send([PHOTO]);
      chat.assistant = "plain";
      app.model.script(refuse(503, "busy"));
      await chat.send([PHOTO], { body: { replace_from: (await chat.rows())[1].id } });
      expect((await chat.send(["never mind"])).text).toBe("ok");
    });
  });

  describe("too much for the model", () => {
    test("of a long result it reads the start and the end, and hooks get all", async () => {
      const chat = chatWith(contextOf(1e9, callTool("desk__read", { size: 5000 })), "measuring");
      expect((await chat.send(["read it"], { stream: false })).next).toBe(5011);
      expect(app.model.texts(-1, "tool")[0]).toMatch(/^first é{247}\n\[.*9012 of its 10011 bytes.*\]\né{247} last$/);
    });

    test("results are cut further before any turn is left out", async () => {
      const chat = chatWith(contextOf(9000, say("ok"), callTool("desk__read", { size: 1e6 })));
      for (const text of ["hello", "read it", "thanks"]) expect((await chat.send([text])).text).toBe("ok");
      expect(seen()).toEqual(["hello", "ok", "read it", "", expect.stringMatching(/^first.*last$/s), "ok", "thanks"]);
    });

    test.each([
      ["plain", "server"],
      ["prompting", "server"],
      ["plain", "client"],
    ] as const)("the oldest turns go, whole: %s, with history: %s", async (id, owner) => {
      const chat = chatWith(contextOf(4000), id, owner);
      const said: string[] = [];
      for (let turn = 0; turn < 12; turn++) {
        said.push(`${turn} ${"word ".repeat(200)}`);
        expect((await chat.send(owner === "client" ? said : said.slice(-1))).text).toBe("ok");
        expect(seen()).toEqual(said.slice(-seen().length));
        expect(seen().length % 2).toBe(1);
        said.push("ok");
      }
      expect(seen().length).toBeGreaterThan(1);
    });

    test("new input is never cut: it fails alone", async () => {
      const chat = chatWith(contextOf(4000));
      await chat.send(["in Oslo"]);
      const reply = await chat.send(["word ".repeat(1000)]);
      expect([reply.status, reply.json.error.code]).toEqual([400, "context_length_exceeded"]);
      await chat.send(["where am I?"]);
      expect(seen()).toEqual(["in Oslo", "ok", "where am I?"]);
    });

    test("a request with no chat is all new input", async () => {
      app.model.fallback = contextOf(4000);
      const messages = ["word ".repeat(1000), "ok", "well?"].map((content, at) => ({
        role: at % 2 ? "assistant" : "user",
        content,
      }));
      expect((await app.ask("plain", messages, { key: "plain" })).status).toBe(400);
      expect(app.model.requests).toHaveLength(1);
    });
  });

  test("earlier reasoning goes back to the connector that wrote it, and to no other", async () => {
    const chat = chatWith(say("ok"));
    const reasoning = () => app.model.requests.at(-1).messages.flatMap((said: Json) => said.reasoning_content ?? []);
    app.model.script(think("look", callTool("desk__read", { size: 1 })), think("tell", say("ok")));
    await chat.send(["q1"]);
    await chat.send(["q2"]);
    expect(reasoning()).toEqual(["look", "tell"]);
    chat.assistant = "elsewhere";
    await chat.send(["q3"]);
    expect(reasoning()).toEqual([]);
  });
});
