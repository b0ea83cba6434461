import { describe, expect, test } from "vitest";
import { assistant, callTool, connector, type Json, processServer, refuse, say, serve, serveShared } from "./support";

const PICTURE = "data:image/png;base64,AAAA";
const image = (url = PICTURE) => ({ type: "image_url", image_url: { url } });
const asking = (...parts: object[]) => [{ role: "user", content: [{ type: "text", text: "What is it?" }, ...parts] }];
const dataUrl = (type: string, content: string | Uint8Array) =>
  `data:${type};base64,${Buffer.from(content).toString("base64")}`;
const blind = (id: string, extra: object = {}) =>
  assistant(id, { prompt: "Help.", package: { connector: "blind", ...extra } });

const app = serveShared([
  connector("blind", { capabilities: { tool_calls: true } }),
  connector("seeing"),
  { "agent/agent.yml": { system: { vision: "seeing" } } },
  processServer("lens", { describe_image: "({ image, content_type }) => content_type + ' of ' + image.length" }),
  assistant("eyes", { prompt: "Look." }),
  assistant("labeller", { hooks: `function Next() { return { data: { label: "kite" } }; }` }),
  assistant("sighted", {
    prompt: "Help.",
    hooks: "function Create(ctx) { return ctx.metadata.create; }",
    package: { uses: { vision: "eyes" } },
  }),
  blind("by-assistant", { uses: { vision: "eyes" }, mcp: { servers: ["lens"] } }),
  blind("by-next", { uses: { vision: "labeller" } }),
  blind("by-mcp", { uses: { vision: "mcp:lens" } }),
  blind("by-nobody", { uses: { vision: "absent" } }),
  blind("by-none", { uses: { vision: "disabled" } }),
  blind("by-default"),
]);
const lastParts = (request = -1): Json =>
  app.model.requests.at(request).messages.findLast((message: Json) => message.role === "user").content;
const lastQuestion = () => app.model.texts(-1, "user").join();

describe("an image", () => {
  test("goes as it is to a model that has vision, whether it is data or a link", async () => {
    const parts = [image(), image(`${app.model.url}/kite.png`)];
    await app.ask("sighted", asking(...parts));
    expect(lastParts().slice(1)).toEqual(parts);
    expect(app.model.server.received).toHaveLength(1);
  });

  test("is otherwise described by uses.vision, which sees no question and sends the client no text", async () => {
    app.model.script(say("a red kite"), say("A kite."));
    expect((await app.ask("by-assistant", asking(image()))).text).toBe("A kite.");
    expect(lastParts(0)).toContainEqual({ type: "image_url", image_url: { url: PICTURE, detail: "auto" } });
    expect(app.model.texts(0).join()).not.toContain("What is it?");
    expect(lastQuestion()).toMatch(/What is it\?.*a red kite/s);
    expect(JSON.stringify(lastParts())).not.toContain("image_url");
  });

  test("is described once for a whole tool loop", async () => {
    app.model.script(say("a red kite"), callTool("lens__describe_image", { image: "" }), say("A kite."));
    expect((await app.ask("by-assistant", asking(image()))).text).toBe("A kite.");
    expect(lastQuestion()).toContain("a red kite");
  });

  test("is not described again when a stateless client sends it back as history", async () => {
    const first = asking(image("data:image/png;base64,BBBB"));
    app.model.script(say("a blue kite"));
    await app.ask("by-assistant", first);
    await app.ask("by-assistant", [
      ...first,
      { role: "assistant", content: "A kite." },
      { role: "user", content: "Whose?" },
    ]);
    expect(app.model.requests).toHaveLength(3);
    expect(lastQuestion()).toContain("a blue kite");
  });

  test.each([
    ["by-next", '{"label":"kite"}'],
    ["by-mcp", `image/png of ${PICTURE.length}`],
  ])("%s describes it without a model", async (id, description) => {
    await app.ask(id, asking(image()));
    expect(app.model.requests).toHaveLength(1);
    expect(lastQuestion()).toContain(description);
  });

  test("is described by the built-in assistant, on system.vision, when nothing else is named", async () => {
    app.model.script(say("a red kite"));
    await app.ask("by-default", asking(image()));
    expect(app.model.requests.map((request) => request.model)).toEqual(["seeing-model", "blind-model"]);
    expect(lastQuestion()).toContain("a red kite");
  });

  test("force_uses has it described even for a model with vision, for that run only", async () => {
    await app.ask("sighted", asking(image()), {
      body: { metadata: { create: { force_uses: true, uses: { vision: "labeller" } } } },
    });
    expect(lastQuestion()).toContain("kite");
    await app.ask("sighted", asking(image()));
    expect(lastParts()).toContainEqual(image());
  });

  test("becomes a placeholder when describing fails, and the run goes on", async () => {
    app.model.script(refuse(400, "too blurry"));
    for (const id of ["by-assistant", "by-nobody"]) {
      expect((await app.ask(id, asking(image()))).text).toBe("ok");
      expect(lastQuestion()).toMatch(/image/i);
      expect(JSON.stringify(lastParts())).not.toContain("image_url");
    }
  });

  test("becomes a placeholder, with no attempt to describe it, when uses.vision is disabled", async () => {
    const frames = await app.frames("by-none", asking(image()));
    expect(frames.map((frame) => frame.type)).not.toContain("loading");
    expect(lastQuestion()).toContain("could not be read");
  });

  test("shows a CUI client a loading message that is closed again", async () => {
    const loading = (await app.frames("by-next", asking(image()))).filter((frame) => frame.type === "loading");
    expect(loading).toMatchObject([
      {},
      { message_id: loading[0].message_id, delta_action: "replace", props: { done: true } },
    ]);
  });

  test("is dropped under skip.content_parsing", async () => {
    await app.ask("by-assistant", asking(image()), { body: { skip: { content_parsing: true } } });
    expect(app.model.requests).toHaveLength(1);
    expect(app.model.texts(0, "user")).toEqual(["What is it?"]);
  });
});

describe("a file", () => {
  const file = (fields: object) => asking({ type: "file", file: fields });

  test.each([
    { filename: "notes.md", url: dataUrl("text/markdown", "# 日本") },
    { filename: "notes.md", file_data: dataUrl("application/octet-stream", "# 日本") },
    { filename: "notes.md", url: "data:text/plain,%23%20%E6%97%A5%E6%9C%AC" },
  ])("that is text is inlined with its name: %j", async (fields) => {
    await app.ask("sighted", file(fields));
    expect(lastQuestion()).toMatch(/notes\.md.*# 日本/s);
    expect(JSON.stringify(lastParts())).not.toContain("data:");
  });

  test("that is a PDF goes to the provider", async () => {
    const url = dataUrl("application/pdf", "%PDF-1.7");
    await app.ask("sighted", file({ filename: "a.pdf", url }));
    expect(lastParts()).toContainEqual({ type: "file", file: { filename: "a.pdf", file_data: url } });
  });

  test.each([
    { filename: "upload.txt", url: "__yao.attachment://123" },
    { filename: "broken.txt", url: "data:text/plain;base64,***" },
  ])("that cannot be read is an error that names it: %j", async (fields) => {
    expect((await app.ask("sighted", file(fields))).error).toContain(fields.filename);
    expect(app.model.requests).toEqual([]);
  });

  test("that cannot be read does not fail the rest of its chat", async () => {
    const upload = file({ filename: "upload.txt", url: "__yao.attachment://123" });
    expect((await app.ask("sighted", upload, { chat: "with-upload" })).status).toBe(400);
    expect((await app.ask("sighted", "Never mind.", { chat: "with-upload" })).text).toBe("ok");
    expect(lastQuestion()).toContain("upload.txt");
  });
});

test("with no system.vision, the default connector describes an image if it can see", async () => {
  const own = await serve([
    connector("blind", { capabilities: { tool_calls: true } }),
    connector("seeing"),
    { "agent/agent.yml": { system: { default: "seeing" } } },
    blind("a"),
  ]);
  await own.ask("a", asking(image()));
  expect(own.model.requests).toMatchObject([{ model: "seeing-model" }, { model: "blind-model" }]);
});
