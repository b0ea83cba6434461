import { describe, expect, test } from "vitest";
import {
  assistant,
  Chat,
  callTool,
  FRONT_END_AUTH,
  gate,
  onBothStores,
  processServer,
  refuse,
  say,
  serve,
  serveShared,
} from "./support";

const MASK = 'export const Create = () => ({ store_input: [{ role: "user", content: "****" }] });';
const FILES = [
  { "agent/agent.yml": { auth: FRONT_END_AUTH } },
  assistant("plain", { prompt: "P", package: { mcp: { servers: ["desk"] } } }),
  assistant("masking", { prompt: "P", hooks: MASK }),
  assistant("router", {
    hooks:
      'export const Create = (_, messages) => ({ delegate: { agent_id: "plain", messages: messages.slice(-1) } });',
  }),
  processServer("desk", { look: "({ at }) => 'saw ' + at" }),
];
const SIDE = { stream: false };
const OWN_TOOL = { body: { tools: [{ type: "function", function: { name: "ask" } }] }, stream: false };

onBothStores("branches", (store) => {
  const app = serveShared(FILES, { args: store.args });
  const seen = () => app.model.texts().slice(1);

  /** A chat that holds `q1 r1 q2 r2`, with a tool's result in each turn. */
  async function twoTurns(owner: "client" | "server"): Promise<Chat> {
    const chat = new Chat(app, owner);
    app.model.script(callTool("desk__look", { at: 1 }), say("r1"), callTool("desk__look", { at: 2 }), say("r2"));
    await chat.send(["q1"]);
    await chat.send(["q1", "r1", "q2"]);
    return chat;
  }
  const FIRST = ["q1", "", "saw 1", "r1"];

  describe.each(["client", "server"] as const)("a conversation that is sent again, with history: %s", (owner) => {
    test("a regenerate supersedes the answer with its tool calls, and stores no row twice", async () => {
      const chat = await twoTurns(owner);
      await chat.send(["q1", "r1", "q2"]);
      expect(seen()).toEqual([...FIRST, "q2"]);
      expect(await chat.listed()).toEqual(["q1", "saw 1", "r1", "q2", "ok"]);
      const superseded = (await chat.rows("?all=true")).filter((row) => row.superseded);
      expect(superseded.map((row) => row.type)).toEqual(["tool_call", "tool_result", "text"]);
    });

    test("an edit branches, and going back makes the old branch current again", async () => {
      const chat = await twoTurns(owner);
      await chat.send(["q1", "r1", "edited"]);
      expect(seen()).toEqual([...FIRST, "edited"]);
      await chat.send(["q1", "r1", "q2", "r2", "q3"]);
      expect(seen()).toEqual([...FIRST, "q2", "", "saw 2", "r2", "q3"]);
      expect(await chat.listed()).toEqual(["q1", "saw 1", "r1", "q2", "saw 2", "r2", "q3", "ok"]);
      expect(await chat.listed("?all=true")).toHaveLength(10);
    });

    test("a regenerate that fails leaves the old answer", async () => {
      const chat = await twoTurns(owner);
      app.model.script(refuse(400, "no"));
      await chat.send(["q1", "r1", "q2"]);
      await chat.send(["q1", "r1", "q2", "r2", "q3"]);
      expect(seen()).toEqual([...FIRST, "q2", "", "saw 2", "r2", "q3"]);
    });

    test("an edit far behind the window finds its place", async () => {
      const chat = new Chat(app, owner);
      await chat.send(Array.from({ length: 101 }, (_, at) => `m${at}`));
      await chat.send(["m0", "m1", "edited"]);
      expect(seen()).toEqual(["m0", "m1", "edited"]);
      expect(await chat.listed("?all=true&limit=1000")).toHaveLength(104);
    });

    test("rounds of a client's own tool join their turn, though each call has the same id", async () => {
      const chat = new Chat(app, owner);
      const messages: unknown[] = ["go"];
      for (const n of [1, 2]) {
        const reply = callTool("ask", { n });
        app.model.script({ ...reply, steps: reply.steps.map((step) => `${step}`.replace(/call_\d+/, "call_0")) });
        const asked = (await chat.send(messages, OWN_TOOL)).json.choices[0].message;
        messages.push(asked, { role: "tool", tool_call_id: "call_0", content: `found ${n}` });
      }
      await chat.send(messages, OWN_TOOL);
      expect(seen()).toEqual(["go", "", "found 1", "", "found 2"]);
      expect(await chat.listed("?all=true")).toEqual(["go", "found 1", "found 2", "ok"]);
    });
  });

  describe("a front end that owns the conversation", () => {
    test("has all of it read, in its own words, and no other turn", async () => {
      const chat = new Chat(app, "client");
      const long = Array.from({ length: 61 }, (_, at) => `m ${at}`);
      await chat.send(long);
      await chat.send([...long, "![](a.png)\n ok", "more"]);
      expect(seen()).toEqual([...long, "![](a.png)\n ok", "more"]);
      expect(await chat.listed("?all=true")).toHaveLength(64);
    });

    test("branches where it has kept only part of an answer", async () => {
      const chat = await twoTurns("client");
      await chat.send(["q1", "r1", "q2", "r", "q3"]);
      expect(seen()).toEqual([...FIRST, "q2", "r", "q3"]);
      expect(await chat.listed()).toEqual(["q1", "saw 1", "r1", "q2", "r", "q3", "ok"]);
    });

    test("regenerates its first answer, streamed or not, and edits its first message when it streams", async () => {
      const chat = await twoTurns("client");
      await chat.send(["q1"], SIDE);
      expect([seen(), await chat.listed()]).toEqual([["q1"], ["q1", "ok"]]);
      await chat.send(["other"]);
      expect(await chat.listed()).toEqual(["other", "ok"]);
    });

    test("makes side requests before, during and after a turn", async () => {
      const chat = new Chat(app, "client");
      await chat.send(["search query?"], SIDE);
      const held = gate();
      app.model.script(say(held, "r1"));
      const turn = chat.send(["q1"]);
      await expect.poll(() => app.model.requests.length).toBe(2);
      await chat.send(["tags?"], SIDE);
      held.open();
      await turn;
      await chat.send(["title?"], SIDE);
      expect([seen(), await chat.listed()]).toEqual([["title?"], ["q1", "r1"]]);

      await chat.send(["title?", "ok", "shorter"], SIDE);
      expect(await chat.listed()).toEqual(["title?", "ok", "shorter", "ok"]);
    });

    test("gives a delegate the turns that it has reworded", async () => {
      const chat = new Chat(app, "client", "router");
      await chat.send(["<page> q1"]);
      await chat.send(["q1", "ok", "q2"]);
      expect(seen()).toEqual(["q1", "ok", "q2"]);
    });

    test("stores `store_input` for all that is new", async () => {
      const chat = new Chat(app, "client", "masking");
      await chat.send(["card 1"]);
      await chat.send(["card 1", "ok", "card 2"]);
      expect(seen()).toEqual(["card 1", "ok", "card 2"]);
      expect(await chat.listed("?all=true")).toEqual(["****", "ok", "****", "ok"]);
    });
  });

  describe("replace_from", () => {
    test("supersedes a message and all after it, and the input then joins by overlap", async () => {
      const chat = await twoTurns("server");
      const rows = await chat.rows();
      await chat.send(["q2"], { body: { replace_from: `${rows[5].id}` } });
      expect(await chat.listed()).toEqual(["q1", "saw 1", "r1", "q2", "ok"]);
      await chat.send(["anew"], { body: { replace_from: rows[0].id } });
      expect([seen(), await chat.listed()]).toEqual([["anew"], ["anew", "ok"]]);
    });

    test("with an id that is not of this chat is 404, and changes nothing", async () => {
      const [chat, other] = [await twoTurns("server"), await twoTurns("server")];
      const before = await chat.rows("?all=true");
      for (const replace_from of [(await other.rows())[0].id, 0, "M1"]) {
        const reply = await chat.send(["edited"], { body: { replace_from } });
        expect([reply.status, reply.error]).toEqual([404, expect.stringContaining("replace_from")]);
      }
      expect(await chat.rows("?all=true")).toEqual(before);
    });
  });

  test("with no max_size the window holds 20 to 40 messages, and keeps its start in between", async () => {
    const chat = new Chat(app, "server");
    const starts = new Set<string | undefined>();
    for (let turn = 0; turn < 35; turn++) {
      await chat.send([`q${turn}`]);
      expect(seen().length - 1).toBeGreaterThanOrEqual(Math.min(20, turn * 2));
      expect(seen().length - 1).toBeLessThanOrEqual(40);
      starts.add(seen()[0]);
    }
    expect([...starts]).toEqual(["q0", "q11", "q22"]);
  });
});

test("a key says who owns the conversation, whatever its header", async () => {
  const keys = [
    { key: "client", user_id: "a", chat_header: "X-Thread", history: "client" },
    { key: "server", user_id: "b", chat_header: "X-OpenWebUI-Chat-Id", history: "server" },
  ];
  const app = await serve([{ "agent/agent.yml": { auth: { keys } } }, assistant("plain", { prompt: "P" })]);
  const seen = async (key: string) => {
    const options = { key, headers: { "x-thread": key, "x-openwebui-chat-id": key }, stream: true };
    for (const text of ["q1", "q2"]) await app.ask("plain", text, options);
    return app.model.texts();
  };
  expect(await seen("client")).toEqual(["P", "q2"]);
  expect(await seen("server")).toEqual(["P", "q1", "ok", "q2"]);
});

test("a regenerate replays as it ran", async () => {
  const app = await serve(FILES, { args: ["--record"], replies: [callTool("desk__look", { at: 1 }), say("r1")] });
  const chat = new Chat(app, "client");
  await chat.send(["q1"]);
  await chat.send(["q1", "r1", "q2"]);
  const run = (await chat.send(["q1", "r1", "q2"])).headers.get("x-request-id") ?? "";
  expect(JSON.parse((await app.cli(["replay", run, "--json"])).stdout)).toMatchObject({ changed: false });
});
