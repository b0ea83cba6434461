import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { assistant, callTool, evaluate, evaluator, isRunning, serveShared, sharedStub } from "./support";

const granting = (id: string, permissions: object) => evaluator(id, { package: { permissions } });

describe("net", async () => {
  const other = await sharedStub(() => "other");
  const proxy = await sharedStub(() => "proxy");
  const api = await sharedStub(({ path }, response) => {
    const location = new URL(path, "http://base").searchParams.get("to");
    return location ? void response.writeHead(307, { location }).end() : "api";
  });
  const byName = `localhost:${api.port}`;
  const caller = `function Next(ctx, { messages }) { return { data: ctx.agent.Call("none", messages).response.next }; }`;
  const app = serveShared(
    [
      granting("none", {}),
      granting("public", { net: true }),
      granting("api", { net: [api.host] }),
      granting("name", { net: [byName] }),
      granting("both", { net: [api.host, other.host] }),
      assistant("caller", { hooks: caller, package: { permissions: { net: [api.host] } } }),
    ],
    { env: { HTTP_PROXY: proxy.url, ALL_PROXY: proxy.url } },
  );
  const get = (id: string, url: string, init = {}) =>
    evaluate(app, `fetch("${url}", ${JSON.stringify(init)}).then((response) => response.json())`, id);
  const lineFor = (host: string) => `"permissions": { "net": ["${host}"] }`;

  test("a refusal names the line to add, and is logged even when it is caught", async () => {
    await expect(get("none", api.url)).rejects.toThrow(lineFor(api.host));
    expect(await evaluate(app, `http.Get("${api.url}").message`, "none")).toContain(lineFor(api.host));
    expect(api.received).toEqual([]);
    await app.logged(/no net access/);
  });

  test("a grant covers its own host and port only, and no proxy stands in between", async () => {
    expect(await get("api", api.url)).toBe("api");
    await expect(get("api", other.url)).rejects.toThrow(lineFor(other.host));
    expect([other.received, proxy.received]).toEqual([[], []]);
  });

  test("`true` leaves out loopback, also by name and after another assistant has connected there", async () => {
    expect(await get("name", `http://${byName}`)).toBe("api");
    await expect(get("public", `http://${byName}`)).rejects.toThrow(lineFor(byName));
    await expect(get("public", api.url)).rejects.toThrow(lineFor(api.host));
    expect([api.received.length, proxy.received.length]).toEqual([1, 0]);
  });

  test("each redirect is checked", async () => {
    await expect(get("api", `${api.url}/?to=${other.url}`)).rejects.toThrow(lineFor(other.host));
    await expect(get("api", `${api.url}/?to=file://${app.root}`)).rejects.toThrow("must begin with http");
    expect(other.received).toEqual([]);
  });

  test("credentials follow a redirect within the origin only", async () => {
    const credentials = { authorization: "Bearer a", cookie: "b=c", "x-api-key": "d" };
    const headers = { ...credentials, "x-tag": "kept" };
    expect(await get("both", `${api.url}/?to=/here`, { headers })).toBe("api");
    expect(api.received[1].headers).toMatchObject(headers);
    expect(await get("both", `${api.url}/?to=${other.url}`, { headers })).toBe("other");
    expect(Object.keys(other.received[0].headers).filter((name) => name in headers)).toEqual(["x-tag"]);
  });

  test("a called assistant does not inherit its caller's grants", async () => {
    await expect(get("caller", api.url)).rejects.toThrow(lineFor(api.host));
  });
});

describe("env", () => {
  const app = serveShared(
    [granting("eval", { env: ["REGION", "FROM_FILE", "UNSET"] }), granting("none", {}), { ".env": "FROM_FILE=yes" }],
    {
      env: { REGION: "north", SECRET: "hush" },
    },
  );

  test("granted variables can be read and listed", async () => {
    expect(await evaluate(app, "process.env")).toEqual({ REGION: "north", FROM_FILE: "yes" });
    expect(await evaluate(app, `[typeof process.env.UNSET, "REGION" in process.env, "SECRET" in process.env]`)).toEqual(
      ["undefined", true, false],
    );
  });

  test("any other throws, whatever an earlier run could read", async () => {
    await expect(evaluate(app, "process.env.SECRET")).rejects.toThrow('"env": ["SECRET"]');
    expect(await evaluate(app, "process.env.REGION")).toBe("north");
    await expect(evaluate(app, "process.env.REGION", "none")).rejects.toThrow('"env": ["REGION"]');
  });

  test("NODE_ENV has a value without a grant, because packages read it as they load", async () => {
    expect(await evaluate(app, "process.env.NODE_ENV", "none")).toBe("production");
  });

  test("nothing can be left there for a later run", async () => {
    await expect(evaluate(app, `process.env.REGION = "south"`)).rejects.toThrow("read-only");
  });
});

describe("files", () => {
  const neighbour = `
    import { readFile } from "node:fs/promises";
    export async function Create(ctx) { ctx.Send(await readFile(new URL("../faq.md", import.meta.url), "utf8")); }`;
  const app = serveShared([
    granting("eval", { read: ["./data", "out"], write: ["./out"] }),
    granting("none", {}),
    assistant("near", {
      hooks: neighbour,
      files: { "faq.md": "FAQ" },
      package: { permissions: { read: ["assistants/near"] } },
    }),
    {
      "data/a.txt": "é",
      "data/deep/b.bin": new Uint8Array([0, 255]),
      "data2/secret.txt": "hush",
      "data/big": new Uint8Array(17 << 20),
    },
  ]);
  const fs = (call: string, id?: string) => evaluate(app, `node.fs.${call}`, id);

  beforeAll(() => {
    mkdirSync(app.path("out"));
    symlinkSync("../data2", app.path("out/away"));
    symlinkSync("../data2/new.txt", app.path("out/dangling"));
    symlinkSync("../data/a.txt", app.path("out/near"));
    symlinkSync("circle", app.path("out/circle"));
    execFileSync("mkfifo", [app.path("out/pipe")]);
  });

  test("text, bytes, folders and facts can be read", async () => {
    expect(await fs(`readFile("data/a.txt", "utf8")`)).toBe("é");
    expect(await fs(`readFile("${app.path("out/near")}").then(String)`)).toBe("é");
    expect(await fs(`readFile(node.path.resolve("data/deep/b.bin")).then((bytes) => [...bytes])`)).toEqual([0, 255]);
    expect(await fs(`readdir("data", { recursive: true })`)).toEqual(["a.txt", "big", "deep", "deep/b.bin"]);
    expect(
      await fs(`readdir("data", { withFileTypes: true }).then((all) => all.map((one) => one.isDirectory()))`),
    ).toEqual([false, false, true]);
    expect(await fs(`stat("data/a.txt").then((found) => [found.size, found.isFile()])`)).toEqual([2, true]);
  });

  test("a file can be found from import.meta.url", async () => {
    expect((await app.ask("near")).text).toBe("FAQ");
  });

  test("folders and files can be made", async () => {
    await fs(`mkdir("out/a/b", { recursive: true })`);
    await fs(`writeFile("out/a/b/c.txt", "a longer first text")`);
    await fs(`writeFile("out/a/b/c.txt", "日")`);
    await fs(`appendFile("out/a/b/c.txt", new Uint8Array([33]))`);
    await fs(`appendFile("out/a/b/c.txt", "?", { flag: undefined })`);
    expect(app.read("out/a/b/c.txt")).toBe("日!?");
  });

  test.each([
    [`readFile("data/none")`, "ENOENT"],
    [`readFile("data")`, "EISDIR"],
    [`readdir("data/a.txt")`, "ENOTDIR"],
    [`mkdir("out")`, "EEXIST"],
    [`readFile("data/big")`, "EFBIG"],
    [`readFile("out/circle")`, "ELOOP"],
    [`readFile("out/pipe")`, "EINVAL"],
    [`readFile("data/a\\0")`, "EINVAL"],
  ])("%s fails with %s", async (call, code) => {
    await expect(fs(call)).rejects.toMatchObject({ code });
  });

  test.each([
    "data2/secret.txt",
    "data/../data2/secret.txt",
    "out/away/secret.txt",
    "out/none/../away/secret.txt",
    "out/away/../data2/secret.txt",
  ])("reading %s is refused for the place that it leads to", async (path) => {
    for (const call of ["readFile", "stat", "readdir"]) {
      await expect(fs(`${call}("${path}")`)).rejects.toThrow('"read": ["./data2/secret.txt"]');
    }
  });

  test("writing is refused outside its own grant, also through a link whose target is missing", async () => {
    for (const path of ["data/a.txt", "out/near", "out/dangling", "out/away/new.txt"]) {
      await expect(fs(`writeFile("${path}", "x")`)).rejects.toThrow('"write": [');
    }
    await expect(fs(`mkdir("out/../made", { recursive: true })`)).rejects.toThrow('"write": ["./made"]');
    expect([app.read("data/a.txt"), existsSync(app.path("data2/new.txt"))]).toEqual(["é", false]);
  });

  test("without a grant, a missing file is refused like any other", async () => {
    for (const path of ["data/a.txt", "data/none"])
      await expect(fs(`readFile("${path}")`, "none")).rejects.toThrow("no read access");
  });
});

describe("run", () => {
  const agent = (id: string, permissions: object, tool = "ShellTool") => {
    const hooks = `
      import { Agent } from "@thenajs/core";
      import { ShellTool, shellTool } from "@thenajs/tools";
      @Agent({ prompt: "./prompt.md", tools: [${tool}] })
      export default class Operator {}`;
    return assistant(id, { hooks, package: { permissions }, files: { "src/prompt.md": "Help." } });
  };
  const app = serveShared(
    [
      agent("none", {}),
      agent("listed", { run: ["echo"] }),
      agent("any", { run: true, env: ["REGION"] }),
      agent("narrow", { run: true }, `shellTool({ allow: ["cat"], cwd: "work", maxChars: 5 })`),
      agent("hasty", { run: true }, "shellTool({ timeoutMs: 2000 })"),
      { "work/long.txt": "0123456789" },
    ],
    { env: { REGION: "north", SECRET: "hush" } },
  );
  async function run(id: string, command: string): Promise<string> {
    app.model.script(callTool("shell", { command }));
    expect((await app.ask(id)).text).toBe("ok");
    return app.model.texts(-1, "tool")[0];
  }

  test("without a grant nothing runs, and the refusal is logged", async () => {
    expect(await run("none", "touch made")).toContain('"run": ["touch"]');
    expect(existsSync(app.path("made"))).toBe(false);
    await app.logged("no run access");
  });

  test("a list allows its programs, and no shell syntax", async () => {
    expect(await run("listed", `echo "a  b"`)).toBe("a  b\n");
    for (const command of ["touch made", "echo; touch made", "echo\ntouch made", "echo > made"]) {
      expect(await run("listed", command)).toContain("no run access");
    }
    expect(existsSync(app.path("made"))).toBe(false);
  });

  test("a command runs in the app's folder with only the granted variables, and all of its outcome is reported", async () => {
    const report = await run("any", `echo "$REGION/$SECRET/$(pwd)"; echo oops >&2; exit 3`);
    expect(report).toContain(`north//${app.root}\n[stderr]\noops\n[exit code 3]`);
  });

  test("the tool's own options narrow it further", async () => {
    expect(await run("narrow", "cat long.txt")).toBe("01234\n[output truncated]");
    expect(await run("narrow", "ls")).toContain("not an allowed program");
  });

  test("a timeout kills the whole process group", async () => {
    const report = await run("hasty", "sleep 600 & echo $!; wait");
    const [, pid] = report.match(/(\d+)\n\[timed out after 2000 ms\]/) ?? expect.unreachable(report);
    await expect.poll(() => isRunning(Number(pid))).toBe(false);
  });

  test("so does a client that leaves", async () => {
    app.model.script(callTool("shell", { command: "sleep 600 & echo $! > sleeper; wait" }));
    const leaving = new AbortController();
    const request = app.ask("any", "hi", { signal: leaving.signal }).catch(() => {});
    await expect.poll(() => app.read("sleeper")).toMatch(/^\d+\n/);
    const pid = Number(app.read("sleeper"));
    expect(isRunning(pid)).toBe(true);
    leaving.abort();
    await request;
    await expect.poll(() => isRunning(pid)).toBe(false);
  });
});
