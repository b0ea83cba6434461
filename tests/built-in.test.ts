import { expect, test } from "vitest";
import { assistant, connector, type Json, say, serveShared } from "./support";

const app = serveShared([
  connector("usual"),
  connector("small"),
  { "agent/agent.yml": { system: { default: "usual", title: "small" } } },
  assistant("finder", { hooks: "function Next() { return { data: { items: [] } }; }" }),
  assistant("searcher", { prompt: "Help.", package: { search: {}, uses: { web: "finder" } } }),
]);

test.each([
  ["__yao.title", "small-model"],
  ["x-yao___yao.prompt", "usual-model"],
])("a client can call %s", async (id, model) => {
  expect((await app.ask(id)).text).toBe("ok");
  expect(app.model.requests).toMatchObject([{ model }]);
});

test("none is listed, and the host's own helpers cannot be called", async () => {
  expect((await app.get("/v1/models")).json.data.map((model: Json) => model.id)).toEqual(["finder", "searcher"]);
  expect((await app.ask("__yao.needsearch")).status).toBe(404);
});

test("a helper with no connector of its own uses the default one", async () => {
  app.model.script(say('{"need_search": false}'));
  await app.ask("searcher");
  expect(app.model.requests).toMatchObject([{ model: "usual-model" }, { model: "mock-model" }]);
});
