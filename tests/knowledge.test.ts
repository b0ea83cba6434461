import { rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import postgres from "postgres";
import { describe, expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  callTool,
  classAgent,
  connector,
  decide,
  type Files,
  gate,
  type Json,
  json,
  type ModelReply,
  onBothStores,
  ownStore,
  POSTGRES_URL,
  refuse,
  say,
  scratch,
  serve,
  settings,
} from "./support";

const PAGES: Files = {
  "returns.md":
    "# Returns\n\n## Shoes\n\nWorn boots are never refunded.\n\n## Tea\n\nOpened tins may be exchanged for thirty days.\n",
  "shop/hours.txt": "We open at eight and close at six.\n",
};
const FINDER = `export const Next = (ctx, { messages }) =>
  ({ data: ctx.search.KB(...JSON.parse(messages.at(-1).content)) });`;

const inKnowledge = (id: string, pages: Files): Files =>
  Object.fromEntries(Object.entries(pages).map(([name, text]) => [`assistants/${id}/knowledge/${name}`, text]));

/** An assistant that answers with its hook's search. */
const finder = (pages: Files, knowledge: unknown = true, id = "a"): Files => ({
  ...assistant(id, { hooks: FINDER, package: { knowledge } }),
  ...inKnowledge(id, pages),
});

/** An assistant whose model searches. */
const reader = (own: object = {}, hooks?: string): Files => ({
  ...assistant("a", { prompt: "P", hooks, package: { knowledge: true, ...own } }),
  ...inKnowledge("a", PAGES),
});

async function search(app: App, query: string, options: object = {}, id = "a"): Promise<Json> {
  return (await app.ask(id, JSON.stringify([query, options]))).next;
}

async function titles(app: App, query: string, id = "a"): Promise<string[]> {
  const { items, error } = await search(app, query, { limit: 100 }, id);
  if (error) throw new Error(error);
  return items.map((item: Json) => item.title);
}

const EMBEDDING = [settings({ system: { embedding: "embedder" } }), connector("embedder", { attempts: 1 })];
const MEANINGS = [/boots|footwear/i, /tins|oolong/i, /eight|morning/i];

function embeddings({ input }: Json, padding: number[] = []) {
  const vector = (text: string) => [...MEANINGS.map((meaning) => Number(meaning.test(text))), ...padding];
  return json({ data: input.map((text: string, index: number) => ({ index, embedding: vector(text) })) });
}

async function embedded(files: Files[], args: string[], embedder: ModelReply = embeddings): Promise<App> {
  const app = await scratch([...EMBEDDING, ...files], { args });
  app.model.fallback = embedder;
  await app.start();
  return app;
}

/** The passages that have been sent to the embedder since the last call. Unlike queries, they have several lines. */
function takeEmbedded(app: App): string[] {
  const texts: string[] = app.model.requests.splice(0).flatMap((request) => request.input);
  return texts.filter((text) => text.includes("\n"));
}

async function restart(app: App, change: () => void): Promise<void> {
  await app.stop();
  change();
  await app.start();
}

onBothStores("knowledge", ({ kind }) => {
  const storeArgs = async () => (await ownStore(kind)).args;
  const served = async (...files: Files[]) => serve(files, { args: await storeArgs() });

  test("a question finds a section by its stems, and the item names its file and heading", async () => {
    const app = await served(finder(PAGES));
    expect(await search(app, "Can I exchange an open tin?", { limit: 1 })).toEqual({
      type: "kb",
      query: "Can I exchange an open tin?",
      source: "hook",
      total: 1,
      duration_ms: expect.any(Number),
      items: [
        {
          citation_id: "1",
          type: "kb",
          source: "hook",
          weight: 0.8,
          score: expect.any(Number),
          title: "returns.md: Returns › Tea",
          url: "knowledge/returns.md",
          file: "returns.md",
          heading: "Returns › Tea",
          content: "Opened tins may be exchanged for thirty days.",
        },
      ],
    });
  });

  test("headings and paths count, and stop words do not", async () => {
    const faq = `# Delivery\nParcels take two days by road.\n# Gifts\nA card goes with the delivery.
# Chatter\nHow is it that you do what you do, and when is it?`;
    const app = await served(finder({ ...PAGES, "faq.md": faq }));
    expect(await titles(app, "How do you do the deliveries?")).toEqual(["faq.md: Delivery", "faq.md: Gifts"]);
    expect(await titles(app, "What are your hours?")).toEqual(["shop/hours.txt"]);
    expect(await titles(app, "zebra")).toEqual([]);
  });

  test("other languages are stemmed, and those with no spaces are found", async () => {
    const pages = {
      "de.md": "Die Häuser sind alt.",
      "zh.md": "绿茶可以在三十天内退货。",
      "ja.md": "営業時間は八時からです。",
      "ko.md": "배송은 이틀 걸립니다.",
    };
    const app = await served(finder(pages, { language: "de-AT" }));
    const queries = ["Wo ist das Haus?", "怎么退货？", "営業は何時から", "배송 기간"];
    const found = await Promise.all(queries.map((query) => titles(app, query)));
    expect(found).toEqual(Object.keys(pages).map((name) => [name]));
  });

  test("a long file is cut into bounded passages, which all go when it shrinks", async () => {
    const long = Array.from({ length: 300 }, (_, at) => `Rule r${at}. ${"Steep the leaves. ".repeat(60)}`).join("\n\n");
    const app = await served(finder({ "long.txt": long }));
    const { items } = await search(app, "r0 r150 r299");
    expect(items.map((item: Json) => item.content.length <= 1600)).toEqual([true, true, true]);
    await restart(app, () => app.write(inKnowledge("a", { "long.txt": "Rule r150." })));
    expect((await search(app, "r0 r150 r299 leaves")).items).toMatchObject([{ content: "Rule r150." }]);
  });

  test("only what has changed is embedded again, and what is removed goes", async () => {
    const app = await embedded([finder(PAGES), finder({ "b.md": "Oil" }, true, "b")], await storeArgs());
    expect(await titles(app, "footwear")).toEqual(["returns.md: Returns › Shoes"]);
    expect(await titles(app, "footwear boots", "b")).toEqual([]);
    expect(takeEmbedded(app)).toHaveLength(4);

    await restart(app, () => {
      app.write(inKnowledge("a", { "returns.md": `${PAGES["returns.md"]}`.replace("thirty", "ninety") }));
      rmSync(app.path("assistants/a/knowledge/shop"), { recursive: true });
      rmSync(app.path("assistants/b"), { recursive: true });
    });
    expect((await search(app, "oolong in the morning at eight")).items).toMatchObject([
      { content: expect.stringContaining("ninety") },
    ]);
    expect(takeEmbedded(app)).toEqual([expect.stringContaining("ninety")]);
    await app.logged("1 indexed and 1 removed");

    await restart(app, () => app.write(finder({ "b.md": "Oil" }, true, "b")));
    await Promise.all([titles(app, "oil"), titles(app, "oil", "b")]);
    expect(takeEmbedded(app)).toEqual(["b.md\n\nOil"]);
  });

  test("a passage that both words and meaning find comes before those that one finds", async () => {
    const pages = { "both.md": "Boots need wax.", "meaning.md": "Boots and tins.", "words.md": "Wax wax candles." };
    const app = await embedded([finder(pages)], await storeArgs());
    const [first, ...rest] = await titles(app, "wax for footwear");
    expect([first, rest.sort()]).toEqual(["both.md", ["meaning.md", "words.md"]]);
  });

  test("another embedding model gets a new index, even under the same name", async () => {
    const app = await embedded([finder(PAGES)], await storeArgs());
    await titles(app, "footwear");
    takeEmbedded(app);
    await restart(app, () => app.write(connector("embedder", { model: "larger" })));
    expect([await titles(app, "oolong"), takeEmbedded(app).length]).toEqual([["returns.md: Returns › Tea"], 3]);
    app.model.fallback = (request) => embeddings(request, [0]);
    expect([await titles(app, "oolong"), takeEmbedded(app).length]).toEqual([["returns.md: Returns › Tea"], 3]);
  });

  test("words answer while the embedder is down, and meaning comes back with it", async () => {
    const app = await embedded([finder(PAGES)], await storeArgs(), refuse(503, "down"));
    expect(await titles(app, "boots")).toEqual(["returns.md: Returns › Shoes"]);
    await app.logged("embedding failed");
    app.model.fallback = (request) => embeddings(request);
    await expect.poll(() => titles(app, "footwear")).toEqual(["returns.md: Returns › Shoes"]);
    app.model.fallback = refuse(503, "down");
    expect(await titles(app, "boots")).toEqual(["returns.md: Returns › Shoes"]);
    await app.logged("searched by words alone");
  });

  test("a passage that the embedder refuses costs no other its vector", async () => {
    const app = await embedded([finder(PAGES)], await storeArgs(), (request) =>
      /tins/.test(request.input.join()) ? refuse(400, "no") : embeddings(request),
    );
    expect(await titles(app, "footwear")).toEqual(["returns.md: Returns › Shoes"]);
    await app.logged("Returns › Tea is found by its words alone");
  });

  test("a search waits for its own assistant's first index, and no other does", async () => {
    const held = gate();
    const files = [finder(PAGES), finder({ "b.md": "Oil" }, true, "b")];
    const app = await embedded(files, await storeArgs(), async (request) => {
      if (/boots/.test(request.input.join())) await held;
      return embeddings(request);
    });
    const waiting = titles(app, "footwear");
    expect(await titles(app, "oil", "b")).toEqual(["b.md"]);
    held.open();
    expect(await waiting).toEqual(["returns.md: Returns › Shoes"]);
    const usage = () => app.cli(["usage", ...(app.options.args ?? [])]).then(({ stdout }) => stdout);
    await expect.poll(usage).toContain("__yao.knowledge");
  });

  test("an index that was cut short by a kill is finished at the next start", async () => {
    const pages = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`${at}.md`, `Page p${at} g${at % 10}`]));
    const app = await served(finder(pages));
    await app.logged("indexing 600 of 600 files");
    await app.stop("SIGKILL");
    await app.start();
    expect(await titles(app, "g7")).toHaveLength(60);
  });

  test("--dev follows an edit, a new file and a removal", async () => {
    const app = await serve(finder(PAGES), { args: [...(await storeArgs()), "--dev"] });
    expect(await titles(app, "boots bicycles sundays")).toEqual(["returns.md: Returns › Shoes"]);
    app.write(inKnowledge("a", { "new/bikes.md": "Bicycles", "shop/hours.txt": "Closed on Sundays" }));
    rmSync(app.path("assistants/a/knowledge/returns.md"));
    const found = async () => (await titles(app, "boots bicycles sundays")).sort();
    await expect.poll(found).toEqual(["new/bikes.md", "shop/hours.txt"]);
  });
});

describe.skipIf(!POSTGRES_URL)("servers that share a Postgres", () => {
  const version = (word: string) =>
    finder(Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`${at}.md`, `# T\n${word} g${at % 10}`])));

  test("end with the whole of one version, whichever start together", async () => {
    const store = await ownStore("postgres");
    const apps = await Promise.all(["old", "new", "new"].map((word) => serve(version(word), { args: store.args })));
    await Promise.all(apps.map((app) => titles(app, "g3")));
    const sql = postgres(store.url.href, { max: 1 });
    const counts = async () => [
      ...(await sql`SELECT count(*)::int AS stored, (SELECT entries::int FROM shelves) AS counted,
        count(DISTINCT payload LIKE '%old%')::int AS versions FROM entries`),
    ];
    await expect.poll(counts).toEqual([{ stored: 400, counted: 400, versions: 1 }]);
    await sql.end();
    for (const app of apps) expect(await titles(app, "g3")).toHaveLength(40);
  });

  test("make an index again that another has removed", async () => {
    const store = await ownStore("postgres");
    const app = await serve(finder(PAGES), { args: store.args });
    await titles(app, "boots");
    await serve(assistant("other"), { args: store.args });
    const sql = postgres(store.url.href, { max: 1 });
    await expect.poll(async () => (await sql`SELECT 1 FROM shelves`).length).toBe(0);
    await sql.end();
    expect(await titles(app, "boots")).toEqual(["returns.md: Returns › Shoes"]);
  });
});

describe("the model's tool", () => {
  const searches = (query: string) => callTool("search_knowledge", { query });

  test("needs no code, and what it finds can be cited", async () => {
    const app = await serve(reader(), { replies: [searches("refund for boots"), searches("tins"), searches("zebra")] });
    const reply = await app.ask("a", "q", { chat: "c" });
    const [boots, tins, none] = app.model.texts(-1, "tool");
    expect(boots).toMatch(/data-ref-type="kb".*<ref id="1" type="kb".*Returns › Shoes\nWorn boots are never/s);
    expect([tins, none]).toEqual([expect.stringContaining('<ref id="2"'), "No passage matches this query."]);
    const { messages } = (await app.get("/v1/chat/sessions/c/messages")).json;
    const { references } = (await app.get(`/v1/chat/references/${messages[0].request_id}`)).json;
    expect(reply.text).toBe("ok");
    expect(references).toMatchObject([
      { index: 1, type: "kb", title: "returns.md: Returns › Shoes" },
      { index: 2, type: "kb", title: "returns.md: Returns › Tea" },
    ]);
  });

  test("gives a model step to an assistant with no prompt, unless its hooks answer", async () => {
    const bare = {
      ...assistant("bare", {
        hooks: "export const Create = (ctx, messages) => ({ messages });",
        package: { knowledge: true },
      }),
      ...inKnowledge("bare", PAGES),
    };
    const app = await serve([bare, finder(PAGES), assistant("off", { prompt: "P", package: { knowledge: false } })]);
    await titles(app, "boots");
    expect(app.model.requests).toEqual([]);
    expect([(await app.ask("bare")).text, app.model.tools()]).toEqual(["ok", ["search_knowledge"]]);
    expect([(await app.ask("off")).text, app.model.tools()]).toEqual(["ok", []]);
  });

  test("is not offered with tool: false", async () => {
    const app = await serve(reader({ knowledge: { tool: false } }));
    expect([(await app.ask("a")).text, app.model.tools()]).toEqual(["ok", []]);
  });

  test("passes the hooks, an approval and redaction", async () => {
    const hooks = `export const beforeTool = (call) => ({ args: { query: call.args.query + " tins" } });
      export const Next = (ctx, { tools }) => { if (tools?.length) console.info("first:", tools[0].result.items[0].file); };`;
    const own = { approval: { tools: ["search_knowledge"] }, redact: [{ pattern: "thirty", with: "[n]" }] };
    const app = await serve(reader(own, hooks), { replies: [searches("zebra")] });
    await decide(app, approvalsOf(await app.ask("a"))[0]);
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("exchanged for [n] days")]);
    await app.logged("first: returns.md");
  });

  test("is offered to a class agent, whose own searches are promises", async () => {
    const source = `@Agent({ prompt: "./prompt.md" }) export class A {
      async afterResponse(text, ctx) { return (await ctx.search.KB("eight")).items[0].file; }
    }`;
    const app = await serve([classAgent("a", source, { knowledge: true }), inKnowledge("a", PAGES)], {
      replies: [searches("boots")],
    });
    expect((await app.ask("a")).text).toBe("shop/hours.txt");
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("never refunded")]);
  });

  test("is traced, and replays with no files and no embedder, as a hook's search does", async () => {
    const hooks = `export function Create(ctx) { ctx.Send(ctx.search.KB("oolong").items[0].content); return { llm: true }; }`;
    const replies = [searches("footwear"), say("No.")];
    const app = await embedded([reader({}, hooks)], ["--record"], (request) =>
      request.input ? embeddings(request) : (replies.shift() ?? say("?")),
    );
    await app.ask("a");
    const [{ id }] = (await app.get("/v1/runs")).json.data;
    const { spans } = (await app.get(`/v1/runs/${id}`)).json;
    const names = (kind: string) => spans.filter((span: Json) => span.kind === kind).map((span: Json) => span.name);
    expect([names("search"), names("tool")]).toEqual([["oolong", "footwear"], ["search_knowledge"]]);

    await app.stop();
    app.model.reset();
    for (const name of Object.keys(PAGES)) rmSync(app.path(`assistants/a/knowledge/${name}`));
    const replayed = await app.cli(["replay", id, "--json"]);
    expect([JSON.parse(replayed.stdout).changed, app.model.requests]).toEqual([false, []]);
  });

  test("works under run, test and mcp", async () => {
    const hooks = `export function Create(ctx) { ctx.Send(ctx.search.KB("boots").items[0].content); }`;
    const cases = {
      "assistants/a/tests/cases.jsonl": '{"id": "c", "input": "q", "expected": "Worn boots are never refunded."}',
    };
    const app = await scratch([reader({}, hooks), cases]);
    expect((await app.cli(["run", "a", "q"])).stdout).toContain("never refunded");
    expect(await app.cli(["test"])).toMatchObject({ code: 0, stdout: expect.stringContaining("1 passed") });

    const mcp = app.spawn(["mcp"]);
    const client = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } };
    const lines = [
      { id: 1, method: "initialize", params: client },
      { method: "notifications/initialized" },
      { id: 2, method: "tools/call", params: { name: "a", arguments: { message: "q" } } },
    ];
    for (const line of lines) mcp.process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...line })}\n`);
    await mcp.printed(/never refunded/);
  });
});

describe("files and settings", () => {
  test("a file gives the same passages however it was saved", async () => {
    const text = "---\ntitle: Guide\ndraft: true\n---\n# Café\n\n```sh\n# brew\n```\n";
    const app = await serve(
      finder({
        "plain.md": text,
        "windows.MD": `\ufeff${text.replaceAll("\n", "\r\n")}`,
        "wide.markdown": Buffer.from(`\ufeff${text}`, "utf16le"),
      }),
    );
    const passage = { heading: "Guide › Café", content: "```sh\n# brew\n```" };
    expect((await search(app, "cafe")).items).toMatchObject([passage, passage, passage]);
    expect(await titles(app, "draft")).toEqual([]);
  });

  test("what is skipped is named by check and by the log, and never found", async () => {
    const others = { "a.pdf": "secret", "logo.png": "secret", ".draft.md": "secret", "huge.txt": "secret" };
    const app = await scratch([
      finder({ ...PAGES, ...others, "old.txt": Buffer.from("secret café", "latin1") }, { ignore: [".png"] }),
      { ".env": "KEY=secret", "shared/policy.md": "Linked" },
    ]);
    const outside = await scratch({ "pages/secret.md": "secret" });
    const link = (target: string, name: string) => symlinkSync(target, app.path(`assistants/a/knowledge/${name}`));
    link(outside.path("pages"), "folder");
    link(outside.path("pages/secret.md"), "out.md");
    link(app.path(".env"), "env.txt");
    link(app.path("shared"), "shared");
    truncateSync(app.path("assistants/a/knowledge/huge.txt"), 10_000_001);

    const warnings = [
      /a\.pdf.* only Markdown and text/,
      /env\.txt.* a link leads to a hidden file/,
      /folder.* a link leads out of the app's folder/,
      /out\.md.* a link leads out of the app's folder/,
      /huge\.txt.* larger than 10 MB/,
      /old\.txt.* save it as UTF-8/,
    ];
    const { code, stdout } = await app.cli(["check"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("0 errors, 6 warnings")]);
    expect(stdout).not.toContain("KEY=");
    await app.start();
    expect(await titles(app, "secret linked")).toEqual(["shared/policy.md"]);
    for (const warning of warnings) {
      expect(stdout).toMatch(warning);
      await app.logged(warning);
    }
  });

  test("ignore takes folders, and refuses a pattern", async () => {
    const pages = { "drafts/a.md": "tea", "b.md": "tea" };
    const app = await serve([finder(pages, { ignore: ["drafts/"] }), finder(pages, { ignore: ["*.txt"] }, "b")]);
    expect(await titles(app, "tea")).toEqual(["b.md"]);
    expect((await app.ask("b")).error).toContain('no pattern like "*.txt"');
  });

  test("a file is redacted before it is cut into passages", async () => {
    const rule = settings({ redact: [{ pattern: "(?s)BEGIN.{0,40}END", with: "[key]" }] });
    const app = await serve([finder({ "a.md": "# One\n\ntea BEGIN hush\n\n# Two\n\nhush END tea" }), rule]);
    expect((await search(app, "tea hush")).items.map((item: Json) => item.content)).toEqual(["tea [key] tea"]);
  });

  test("check names a folder with no setting, a setting with no files, and wrong settings", async () => {
    const app = await scratch([
      assistant("unset", { files: { "knowledge/a.md": "A" } }),
      finder({}, true, "empty"),
      finder(PAGES, { language: "germn" }, "language"),
      finder(PAGES, { tools: false }, "key"),
      finder(PAGES, false, "off"),
    ]);
    const { code, stdout } = await app.cli(["check"]);
    expect([code, stdout]).toEqual([1, expect.stringContaining("1 error, 3 warnings")]);
    expect(stdout).toMatch(/unset\/knowledge.*add "knowledge": true/);
    expect(stdout).toMatch(/empty\/package\.yao.*nothing to search/);
    expect(stdout).toMatch(/unknown language "germn".*did you mean "german"/);
    expect(stdout).toMatch(/unknown key "tools"; did you mean "tool"/);
  });

  test("too many files are refused, and too many warnings are counted", async () => {
    const app = await scratch([finder(PAGES, true, "many"), finder(PAGES, true, "pictures")]);
    for (let at = 0; at < 49_999; at++) writeFileSync(app.path(`assistants/many/knowledge/${at}.md`), "");
    for (let at = 0; at < 25; at++) writeFileSync(app.path(`assistants/pictures/knowledge/${at}.png`), "");
    await app.start();
    expect((await app.ask("many")).error).toContain("more than 50000 files");
    await app.logged("5 more files in assistants/pictures/knowledge are skipped");
  });

  test("a search that cannot be made says why, and options are not ignored in silence", async () => {
    const yao = assistant("yao", { hooks: FINDER, package: { kb: { collections: ["docs"] } } });
    const app = await serve([finder(PAGES), yao]);
    expect((await search(app, "boots", {}, "yao")).error).toContain('add "knowledge": true');
    expect((await search(app, "茶".repeat(4001))).error).toContain("at most 4000 characters");
    expect((await search(app, "boots", { limit: 101 })).error).toContain("at most 100");
    expect(await search(app, " ")).toMatchObject({ items: [], total: 0 });
    expect((await search(app, "boots", { threshold: 0.99 })).items).toEqual([]);
    expect((await search(app, "boots", { collections: ["docs"] })).total).toBe(1);
    await app.logged("`collections` has no effect");
  });
});
