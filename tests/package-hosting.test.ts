import { describe, expect, test } from "vitest";
import { assistant, type Files, serve, stub } from "./support";

function npm(name: string, source: string): Files {
  return { [`node_modules/${name}/package.json`]: { name }, [`node_modules/${name}/index.js`]: source };
}

function giving(id: string, imports: string, expression: string, settings = {}): Files {
  return assistant(id, {
    hooks: `${imports}\nexport const Next = async () => ({ data: ${expression} });`,
    package: settings,
  });
}

describe("a polyfill", () => {
  const SHIM = npm(
    "shim",
    `Object.defineProperty(globalThis, "shimmed", { value: 1 });
    Array.prototype.second = function () { return this[1]; };
    require("buffer").Buffer.patched = true;`,
  );
  const PROBE = "[typeof shimmed, typeof [].second, typeof Buffer.patched]";
  const [WITH, WITHOUT] = [
    ["number", "function", "boolean"],
    ["undefined", "undefined", "undefined"],
  ];

  test.each([512, 1])("reaches only the scripts that import it, in a pool of %i", async (isolates) => {
    const app = await serve([
      SHIM,
      npm("other", ""),
      npm("indirect", "require('shim');"),
      { "agent/agent.yml": { limits: { isolates } }, "scripts/lib.ts": "import 'shim'; export const Touch = () => 1;" },
      giving("direct", "import 'shim';", PROBE),
      giving("indirect", "import 'indirect';", PROBE),
      giving("process", "", `(Process("scripts.lib.Touch"), ${PROBE})`),
      giving("plain", "// Processes nothing.", PROBE),
      giving("other", "import 'other';", PROBE),
    ]);
    for (const id of "plain direct plain other indirect process other plain direct".split(" ")) {
      expect([id, (await app.ask(id)).next]).toEqual([id, /plain|other/.test(id) ? WITHOUT : WITH]);
    }
  });

  test("does not reach a class agent that runs at the same time", async () => {
    const agent = (id: string, imports: string) =>
      assistant(id, {
        hooks: `${imports} import { Agent } from "@yao/runtime";
          @Agent({ prompt: "./p.md" }) export default class { async run() { await time.Sleep(50); return ${PROBE}.join(); } }`,
        files: { "src/p.md": "Help." },
      });
    const app = await serve([SHIM, agent("with", "import 'shim';"), agent("without", "")]);
    const replies = await Promise.all(["with", "without", "with", "without"].map((id) => app.ask(id)));
    expect(replies.map(({ text }) => text)).toEqual([WITH, WITHOUT, WITH, WITHOUT].map(String));
  });
});

describe("variables", () => {
  const env = { SHOWN: "granted", HIDDEN: "not granted" };
  const granted = { permissions: { env: ["SHOWN"] } };

  test("one that is not granted is unset to a package, however it looks, and an error to the app", async () => {
    const reader = npm(
      "reader",
      `Error.stackTraceLimit = 0; const { env } = process, root = Function("return this")();
      exports.read = (name) => [process.env[name], globalThis.process.env[name], env[name], root.process?.env?.[name],
        require("node:process").env[name], [name].map((key) => Reflect.get(env, key))[0]].map(String);
      exports.call = (work) => work();
      exports.set = () => { process.env.OWN = 1; delete process.env.DEBUG; return { ...process.env }.OWN; };`,
    );
    const refused = "call(() => { try { return process.env.OWN; } catch (error) { return error.code; } })";
    const hooks = giving(
      "a",
      "import { read, call, set } from 'reader';",
      `[read("SHOWN"), read("HIDDEN"), set(), ${refused}]`,
      granted,
    );
    const app = await serve([reader, hooks], { env });
    expect((await app.ask("a")).next).toEqual([Array(6).fill("granted"), Array(6).fill("undefined"), "1", "forbidden"]);
  });

  test("a key that is set and withheld from a package is warned of", async () => {
    const sdk = npm("sdk", "exports.key = () => process.env.HOME ?? process.env.MAIL_KEY ?? 'unset';");
    const app = await serve([sdk, giving("a", "import { key } from 'sdk';", "[key()]")], { env: { MAIL_KEY: "k" } });
    expect((await app.ask("a")).next).toEqual(["unset"]);
    expect(await app.logged('a package has no env access to "MAIL_KEY"')).not.toContain("HOME");
  });

  test("what a package read as it loaded does not reach an assistant without the grant", async () => {
    const app = await serve(
      [
        npm("keeper", "exports.kept = process.env.SHOWN ?? 'unset';"),
        giving("a", "import { kept } from 'keeper';", "[kept]", granted),
        giving("b", "import { kept } from 'keeper';", "[kept]"),
      ],
      { env },
    );
    for (const id of "abab") expect((await app.ask(id)).next).toEqual([id === "a" ? "granted" : "unset"]);
  });
});

test("a package gets timers as Node gives them, and the app's code numbers", async () => {
  const timing = npm(
    "timing",
    `exports.twice = () => new Promise((done) => {
    let count = 0;
    clearTimeout(setTimeout(done, 0, "not cleared").unref());
    const timer = setTimeout(() => (++count === 2 ? done(count) : timer.refresh()), 5);
  });`,
  );
  const app = await serve([
    timing,
    giving("a", "import { twice } from 'timing';", "[await twice(), typeof setTimeout(twice)]"),
  ]);
  expect((await app.ask("a")).next).toEqual([2, "number"]);
});

test("the default import of compiled CommonJS that has none is the whole module", async () => {
  const compiled = npm("compiled", "exports.__esModule = true; exports.tea = 1;");
  const app = await serve([compiled, giving("a", "import all from 'compiled';", "[all.tea, Object.keys(all)]")]);
  expect((await app.ask("a")).next).toEqual([1, ["__esModule", "tea"]]);
});

test("what a package throws at load is reported at the app's own line", async () => {
  const hooks = `import { tool } from "@yao/runtime"; import Client from "sdk";\nconst client = new Client();\nexport const a = tool({});`;
  const app = await serve([
    npm("sdk", "module.exports = function () { throw new Error('no key'); };"),
    assistant("a", { hooks }),
  ]);
  await app.logged(/assistants\/a\/src\/index.ts:2:\d+: no key/);
});

describe("a server prepares packages", () => {
  test("ahead of any request, without running the app's own code, and once across reloads", async () => {
    const service = await stub(() => 1);
    const announcing = (version: string) =>
      npm(
        "lib",
        `exports.ready = fetch("${service.url}/${version}").then((it) => it.json());
      exports.later = () => require("./later.js");`,
      );
    const hooks = (imports: string) =>
      giving(
        "a",
        `${imports} import { ready, later } from 'lib'; console.warn("own code");`,
        "[await ready, later()]",
        { permissions: { net: [service.host] } },
      );
    const app = await serve([announcing("one"), { "node_modules/lib/later.js": "module.exports = 2;" }, hooks("")]);
    const loads = () => service.received.map(({ path }) => path);
    await expect.poll(loads).toEqual(["/one"]);
    expect(app.log).not.toContain("own code");

    // The modules are numbered differently after this.
    app.write([hooks("import './a'; import './b';"), { "assistants/a/src/a.ts": "", "assistants/a/src/b.ts": "" }]);
    await app.ask("a");
    app.server.process.kill("SIGHUP");
    await app.logged("reloaded");
    expect([(await app.ask("a")).next, loads()]).toEqual([[1, 2], ["/one"]]);

    app.write(announcing("two"));
    app.server.process.kill("SIGHUP");
    await expect.poll(loads).toEqual(["/one", "/two"]);
  });

  test("but leaves to the first call one that starts slow work, and one that is imported later", async () => {
    const app = await serve([
      npm("slow", "exports.ready = new Promise((done) => setTimeout(done, 1500, 1));"),
      npm("lazy", "globalThis.lazy = 1;"),
      giving("a", "import { ready } from 'slow';", "[await ready, typeof lazy, (await import('lazy'), lazy)]"),
    ]);
    expect((await app.ask("a")).next).toEqual([1, "undefined", 1]);
  });

  test("off any tape, so that a run replays whether it loaded them or not", async () => {
    const service = await stub(() => 1);
    const hooks = giving("a", "import { ready } from 'lib';", "[await ready]", {
      permissions: { net: [service.host] },
    });
    const app = await serve([npm("lib", `exports.ready = fetch("${service.url}").then((it) => it.json());`), hooks], {
      args: ["--record"],
    });
    await expect.poll(() => service.received).toHaveLength(1);
    const run = (await app.ask("a")).headers.get("x-request-id") as string;
    await app.stop();
    expect((await app.cli(["replay", run])).stdout).toContain("No change");
  });

  test("within the limits, and says which did not load", async () => {
    const app = await serve([
      npm("spinner", "for (;;);"),
      giving("a", "import 'spinner';", "1", { limits: { cpu_ms: 100 } }),
      giving("b", "", "[1]"),
    ]);
    await app.logged(/what assistants\/a\/src\/index.ts imports did not load: .*cpu_ms/);
    expect((await app.ask("a")).error).toContain("cpu_ms");
    expect((await app.ask("b")).next).toEqual([1]);
  });
});
