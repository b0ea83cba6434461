import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  assistant,
  evaluate,
  evaluator,
  expectAsInNode,
  gate,
  REPOSITORY,
  scratch,
  serve,
  serveShared,
  stub,
} from "./support";

const app = serveShared([
  evaluator("eval", { package: { permissions: { read: ["./data"], write: ["./data"] } } }),
  { "data/note.txt": "a note", "secret.txt": "hush" },
]);
const check = (expression: string) => expectAsInNode(app, expression);

describe("the web's globals, as in Node", () => {
  test.each([
    `((t, heard = []) => { const a = (e) => heard.push("a" + e.detail); t.addEventListener("x", a); t.addEventListener("x", a); t.addEventListener("x", { handleEvent: (e) => heard.push(e.target === t) }, { once: true }); t.dispatchEvent(new CustomEvent("x", { detail: 1 })); t.dispatchEvent(new CustomEvent("x", { detail: 2 })); t.removeEventListener("x", a); t.dispatchEvent(new Event("x")); return heard; })(new (class extends EventTarget {})())`,
    `((t, c, heard = []) => { t.addEventListener("x", () => heard.push(0), { signal: c.signal }); t.addEventListener("x", (e) => { e.preventDefault(); e.stopImmediatePropagation(); }); t.addEventListener("x", () => heard.push(1)); c.abort(); return [t.dispatchEvent(new Event("x", { cancelable: true })), t.dispatchEvent(new Event("x")), heard, c.signal instanceof EventTarget]; })(new EventTarget(), new AbortController())`,
    `new EventTarget().dispatchEvent({ type: "x" })`,
    `((b) => Promise.all([b.size, b.type, b.text(), b.slice(1, -1).text(), new Response(b.stream()).text(), b.text(), b + ""]))(new Blob(["é", new Uint8Array([97]), new Blob(["b"]), 1], { type: "Text/Plain" }))`,
    `((f) => [f.name, f.lastModified, f instanceof Blob, f + ""])(new File([], "a.txt", { lastModified: 5 }))`,
    `((f) => { f.append("a", 1); f.append("b", new Blob(["x"])); f.append("a", 2); f.set("a", 3); return [[...f.keys()], f.getAll("a"), f.get("b").name, f.get("c"), f.has("b")]; })(new FormData())`,
    `((f) => { f.append("é", "ü"); f.append("file", new Blob([new Uint8Array([0, 255, 13, 10])], { type: "a/b" }), "茶.bin"); return new Response(f).formData().then(async (g) => [g.get("é"), g.get("file").name, g.get("file").type, [...new Uint8Array(await g.get("file").arrayBuffer())]]); })(new FormData())`,
    `new Response(new URLSearchParams("a=1&a=2")).formData().then((f) => f.getAll("a"))`,
    `new Response("text").formData()`,
    `new Response(ReadableStream.from(["a\\ud83d", "\\ude42"]).pipeThrough(new TextEncoderStream())).text()`,
    `((got = []) => ReadableStream.from([1, 2]).pipeThrough(new TransformStream({ transform: (n, out) => out.enqueue(n * 2) })).pipeTo(new WritableStream({ write: (n) => void got.push(n) })).then(() => got))()`,
    `new Response(new Blob(["tea ".repeat(99)]).stream().pipeThrough(new CompressionStream("gzip")).pipeThrough(new DecompressionStream("gzip"))).text()`,
    `new CompressionStream("zip")`,
    `((a) => [performance.now() >= a, Math.abs(performance.timeOrigin + a - Date.now()) < 60000, performance.measure("m", performance.mark("a", { startTime: 1 }).name, performance.mark("b", { startTime: 3 }).name).duration])(performance.now())`,
    `new Promise((done) => setImmediate(done, 1))`,
    `(() => { function Child() { this.fetch = false; } Child.prototype = globalThis; return [new Child().fetch, typeof fetch]; })()`,
  ])("%s", check);
});

describe("Node's modules, as in Node", () => {
  test.each([
    `["utf8", "hex", "base64", "base64url", "latin1", "ascii", "utf16le"].map((name) => [Buffer.from("é🙂a?>").toString(name), Buffer.from("é🙂a?>").toString(name, 1, 5), Buffer.from("c3a9", name).toString("hex"), Buffer.isEncoding(name)])`,
    `[Buffer.from("YW Jj\\n-_=YQ", "base64"), Buffer.from("YWJjZ", "base64"), Buffer.from("0102zz03", "hex"), Buffer.from("012", "hex"), Buffer.from("日é", "latin1"), Buffer.from("\\ud800")]`,
    `[Buffer.byteLength("é🙂"), Buffer.concat([Buffer.from([1]), new Uint8Array([2])]).readUInt16BE(0), Buffer.isBuffer(Buffer.alloc(2).subarray(1)), Buffer.alloc(3, "ab") + "", Buffer === node.buffer.Buffer, Buffer.from("a") instanceof Uint8Array]`,
    `Buffer.from("a", "morse")`,
    `((d) => [...Buffer.from("é🙂")].map((byte) => d.write(Buffer.of(byte))))(new node.stringDecoder.StringDecoder("utf8"))`,
    `((e) => { const next = node.events.once(e, "x"); e.emit("x", 1, 2); return next; })(new node.events())`,
    `(async (e, got = []) => { const all = node.events.on(e, "x"); e.emit("x", 1); setTimeout(() => e.emit("x", 2)); for await (const [n] of all) if (got.push(n) === 2) break; return [got, e.listenerCount("x")]; })(new node.events.EventEmitter())`,
    `((got = []) => node.stream.promises.pipeline(node.stream.Readable.from(["a", "b"]), node.zlib.createGzip(), node.zlib.createUnzip(), new node.stream.Writable({ write: (piece, _, done) => done(void got.push(piece)) })).then(() => got.join("")))()`,
    `node.consumers.text(node.stream.Readable.fromWeb(node.stream.Readable.toWeb(node.stream.Readable.from([Buffer.from("é")]))))`,
    `[node.zlib.inflateRawSync(node.zlib.deflateRawSync("é", { level: 9 })) + "", node.zlib.gunzipSync(Buffer.from("H4sIAAAAAAAAAytJTQQAsteGjgMAAAA=", "base64")) + "", (await node.util.promisify(node.zlib.inflate)(node.zlib.deflateSync("a"))) + ""]`,
    `node.util.promisify(node.zlib.gunzip)("plain").catch((error) => error.code)`,
    `[node.querystring.stringify({ a: [1, "b c"], é: null, o: {}, none: [] }), node.querystring.parse("a=1&a=%C3%A9+%zz&b&c=d=e&&a=3"), node.querystring.parse("a:1;b:2", ";", ":")]`,
    `[((u) => [u.hostname, u.port, u.query, u.path, node.url.format(u)])(node.url.parse("http://a.example:81/b?c=1#d", true)), node.url.resolve("http://a.example/b/c", "../d"), node.url.domainToASCII("bücher.example"), node.punycode.toUnicode("xn--bcher-kva")]`,
    `[node.util.isDeepStrictEqual({ a: [new Set([1])] }, { a: [new Set([1])] }), node.util.isDeepStrictEqual([1], ["1"]), node.util.types.isDate(new Date()), node.util.stripVTControlCharacters("\\x1b[1ma\\x1b[0m"), await new Promise((done) => node.util.callbackify(async () => 1)((_, value) => done(value)))]`,
    `node.assert.deepStrictEqual({ a: 1 }, { a: 2 })`,
    `((s) => Promise.all([1, 2].map((n) => s.run(n, async () => { await node.timers.setTimeout(5 - n); return s.getStore(); }))).then((all) => [all, s.getStore()]))(new node.asyncHooks.AsyncLocalStorage())`,
    `new Promise((done) => { const got = [], ids = Array.from({ length: 40 }, (_, at) => setTimeout(() => got.push(at), 1)); clearTimeout(ids[1]); setTimeout(() => done(got), 1); })`,
    `[await node.util.promisify(setTimeout)(1, "a"), await node.util.promisify(setImmediate)("b")]`,
    `node.events.once(new node.events(), "x", { signal: AbortSignal.abort() })`,
    `node.zlib.gunzipSync(node.zlib.gzipSync("long"), { maxOutputLength: 3 })`,
    `((into) => [Buffer.from("ab").copy(into, 1), [...into], Buffer.from([0, 97, 98]).equals(into)])(new Uint8Array(3))`,
    `node.timers.setTimeout(60000, 1, { signal: AbortSignal.abort() })`,
    `[process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint(), typeof process.version, typeof process.platform]`,
  ])("%s", check);

  test("a Buffer gives back any bytes through each encoding that can hold them", async () => {
    const wrong = `((seed, wrong = []) => {
      const byte = () => (seed = (seed * 48271) % 2147483647) % 256;
      for (let length = 0; length < 200; length++) {
        const bytes = Buffer.from(Array.from({ length }, byte));
        for (const name of ["hex", "base64", "base64url", "latin1"]) {
          if (!Buffer.from(bytes.toString(name), name).equals(bytes)) wrong.push([name, length]);
        }
      }
      return wrong;
    })(7)`;
    expect(await evaluate(app, wrong)).toEqual([]);
  });

  test("each file of the runtime's node folder can be imported by its name", async () => {
    const files = readdirSync(join(REPOSITORY, "runtime-js/src/node"), { recursive: true, encoding: "utf8" });
    const names = files.flatMap((file) => /^(?!shared)(.+)\.ts$/.exec(file)?.[1] ?? []);
    const imports = names.map((name, at) => `import m${at} from "node:${name}";`).join("");
    const sizes = `[${names.map((_, at) => `Object.keys(m${at}).length`)}]`;
    const own = await serve(assistant("a", { hooks: `${imports} export const Next = () => ({ data: ${sizes} });` }));
    expect((await own.ask("a")).next).toEqual(names.map(() => expect.toSatisfy((size) => size > 0)));
  });
});

describe("grants and limits cover it", () => {
  test("node:fs, in each of its styles", async () => {
    const fs = "node.fsSync";
    await evaluate(app, `${fs}.writeFileSync("data/new.txt", "6f6e65", "hex")`);
    await evaluate(
      app,
      `node.stream.promises.pipeline(${fs}.createReadStream("data/note.txt"), ${fs}.createWriteStream("data/new.txt", { flags: "a" }))`,
    );
    expect(await evaluate(app, `node.util.promisify(${fs}.readFile)("data/new.txt", "utf8")`)).toBe("onea note");
    expect(
      await evaluate(app, `["data/new.txt", "data/none", "secret.txt"].map((it) => ${fs}.existsSync(it))`),
    ).toEqual([true, false, false]);
    await expect(evaluate(app, `${fs}.readFileSync("secret.txt")`)).rejects.toThrow("no read access");
    await expect(evaluate(app, `node.consumers.text(${fs}.createReadStream("secret.txt"))`)).rejects.toThrow(
      "no read access",
    );
  });

  test("a class agent is told that it cannot block", async () => {
    const hooks = `import { Agent } from "@yao/runtime"; import fs from "node:fs";
      @Agent({ prompt: "./prompt.md" }) export default class { run() { return String(fs.existsSync("a")); } }`;
    const own = await serve(assistant("a", { hooks, files: { "src/prompt.md": "Help." } }));
    expect((await own.ask("a")).error).toContain("cannot block in a class agent");
  });

  test("node:http", async () => {
    const service = await stub(() => 1);
    const refusal = `new Promise((done) => node.http.get("${service.url}").on("error", (error) => done(error.message)))`;
    expect(await evaluate(app, refusal)).toContain("no net access");
    await expect(evaluate(app, `node.http.get("${service.url}", { ca: "mine" })`)).rejects.toThrow('"ca"');
    expect(service.received).toEqual([]);
  });

  test("what decompresses to too much is refused", async () => {
    const large = "node.zlib.gunzipSync(Buffer.concat(Array(17).fill(node.zlib.gzipSync(new Uint8Array(1 << 20)))))";
    await expect(evaluate(app, large)).rejects.toThrow("at most 16 MB");
  });

  test("a body that nobody reads counts towards memory_mb", async () => {
    const service = await stub((_, response) => void response.end(Buffer.alloc(8 << 20, "x")));
    const hooks = `export async function Create() {
      const all = [];
      for (let count = 0; count < 8; count++) all.push(await fetch("${service.url}"));
      await new Promise((done) => setTimeout(done, 60000));
    }`;
    const settings = { permissions: { net: [service.host] }, limits: { memory_mb: 32, cpu_ms: 60000 } };
    const own = await serve(assistant("a", { hooks, package: settings }));
    expect((await own.ask("a")).error).toContain("memory_mb");
  });
});

test("a module that loads while a hook has changed a built-in keeps none of the change", async () => {
  const own = await serve(evaluator());
  await own.ask(
    "eval",
    `void (Promise.resolve = () => { throw new Error("bent"); }, ReadableStream.prototype.left = 1)`,
  );
  expect(await evaluate(own, `new Response(new Blob(["a"]).stream()).text()`)).toBe("a");
  expect(await evaluate(own, "typeof ReadableStream.prototype.left")).toBe("undefined");
});

test("a change to one of Node's modules does not outlive its hook", async () => {
  const hooks = `import https from "node:https"; import { EventEmitter } from "node:events";
    export function Create() { https.request = "wrapped"; EventEmitter.prototype.who = "ana"; }`;
  const reader = `export const Next = () => ({ data: [typeof require("https").request, typeof require("events").prototype.who] });`;
  const own = await serve([assistant("reader", { hooks: reader }), assistant("patcher", { hooks })]);
  expect((await own.ask("patcher")).error).toBeUndefined();
  expect((await own.ask("reader")).next).toEqual(["function", "undefined"]);
});

describe("a response that arrives in pieces", () => {
  test("reaches the client as it comes, and closes when the hook stops reading", async () => {
    const [second, closed] = [gate(), gate()];
    const service = await stub(async (_, response) => {
      response.on("close", closed.open).write("one");
      await second;
      response.write("two");
    });
    const hooks = `export async function Create(ctx) {
      for await (const text of (await fetch("${service.url}")).body.pipeThrough(new TextDecoderStream())) {
        ctx.Send(text);
        if (text === "two") break;
      }
      time.Sleep(60000);
    }`;
    const own = await serve(assistant("a", { hooks, package: { permissions: { net: [service.host] } } }));
    const reply = await own.begin("a");
    await reply.until("one");
    second.open();
    await reply.until("two");
    await closed;
    await reply.disconnect();
  });

  test("is waited for if the hook has not touched it, so that the service can finish", async () => {
    const [sent, finished] = [gate(), [] as boolean[]];
    const service = await stub(async ({ path }, response) => {
      response.write("working");
      if (path !== "/job") return;
      response.on("close", () => finished.push(response.writableEnded));
      await sent;
      response.end();
    });
    const hooks = `export async function Create(ctx) {
      await (await fetch("${service.url}/endless")).body.cancel();
      ctx.Send("status " + (await fetch("${service.url}/job")).status);
    }`;
    const own = await serve(assistant("a", { hooks, package: { permissions: { net: [service.host] } } }));
    const reply = await own.begin("a");
    await reply.until("status 200");
    await own.get("/healthz");
    sent.open();
    await reply.finish();
    await expect.poll(() => finished).toEqual([true]);
  });

  test("replays in the same pieces, read to its end or not, and is redacted across them", async () => {
    let release = gate();
    const service = await stub(async ({ path }, response) => {
      if (path === "/next") return release.open() ?? 1;
      release = gate();
      response.write("card 4111 1111 ");
      await release;
      response[path === "/whole" ? "end" : "write"]("1111 1111 ok");
    });
    const hooks = `export async function Create(ctx) {
      for (const path of ["/whole", "/endless"]) {
        const reader = (await fetch("${service.url}" + path)).body.getReader();
        const first = await reader.read();
        const form = new FormData();
        form.append("file", new Blob(["a"]));
        await fetch("${service.url}/next", { method: "POST", body: form });
        ctx.Send([first.value.length, (await reader.read()).value.length].join() + ";");
      }
      ctx.Send(String((await (await fetch("${service.url}/unread")).body.getReader().read()).value.length));
    }`;
    const own = await scratch(assistant("a", { hooks, package: { permissions: { net: [service.host] } } }));
    const record = async () => JSON.parse((await own.cli(["run", "a", "hi", "--record", "--json"])).stdout).request_id;
    const run = await record();
    service.received.length = 0;
    const replayed = await own.cli(["replay", run]);
    expect([replayed.code, service.received]).toEqual([0, []]);
    expect(replayed.stdout).toMatch(/^No change.*15,12;\s+15,12;\s+15/s);

    own.write({
      "agent/agent.yml": { redact: [{ pattern: "4111 1111 1111 1111", with: "[the card of a customer]" }] },
    });
    await own.cli(["replay", await record(), "--save"]);
    const saved = readdirSync(own.path("assistants/a/tests")).map((file) => own.read(`assistants/a/tests/${file}`));
    expect(saved.join()).toContain("card [the card of a customer] ok");
    expect(saved.join()).not.toContain("4111 ");
  });
});
