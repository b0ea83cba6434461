import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { assistant, evaluate, evaluator, expectAsInNode, serveShared, sharedStub } from "./support";

const api = await sharedStub(({ method, path, headers, body }, response) => {
  const [, route, argument] = path.split("?")[0].split("/");
  switch (route) {
    case "status":
      return void response
        .writeHead(Number(argument), { "content-type": "application/json" })
        .end('{"message":"no tea"}');
    case "redirect":
      return void response.writeHead(Number(argument), { location: "/echo" }).end();
    case "loop":
      return void response.writeHead(302, { location: "/loop" }).end();
    case "bytes":
      return void response.writeHead(200, { "set-cookie": ["a=1", "b=2"] }).end(Buffer.from([0, 255, 128]));
    case "typed": {
      // A byte at a time, so that characters are cut in two.
      response.writeHead(200, { "content-type": new URL(path, "http://stub").searchParams.get("type") ?? "" });
      for (const byte of Buffer.from(argument, "hex")) response.write(Buffer.of(byte));
      return void response.end();
    }
    case "lines":
      return void response.end("\uFEFFone\r\n\ntwo\nthree");
    case "endless":
      return void response.write("first\n");
    case "huge":
      return void response.end(Buffer.alloc(17 << 20, "x"));
    case "gzip":
      return void response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(Number(argument))));
    case "deflate":
      return void response.writeHead(200, { "content-encoding": "deflate" }).end(deflateSync("é"));
    case "members":
      return void response
        .writeHead(200, { "content-encoding": "gzip" })
        .end(Buffer.concat([gzipSync("one "), gzipSync("two")]));
    case "empty":
      return void response.writeHead(200, { "content-encoding": argument }).end();
    case "damaged":
      return void response.writeHead(200, { "content-encoding": "gzip" }).end("not compressed at all");
    case "cut":
      return void response.write("half", () => response.destroy());
    case "silent":
      return undefined;
    case "reset":
      return void response.destroy();
    default:
      return { method, path, type: headers["content-type"], tag: headers["x-tag"], body };
  }
});

const permissions = { net: [api.host], read: ["./notes.txt"] };
const classAgent = `
  import { Agent, http } from "@thenajs/core";
  @Agent({ prompt: "./prompt.md" })
  export default class {
    async run(input) {
      if (input === "stream") return (await http.Stream("GET", "${api.url}/endless", async () => false)).status;
      const [yao, web] = await Promise.all([http.Get("${api.url}/yao"), fetch("${api.url}/web")]);
      const refused = await http.Get("http://localhost:${api.port}");
      return [yao.data.path, (await web.json()).path, refused.status].join();
    }
  }`;
const app = serveShared([
  evaluator("eval", { package: { permissions } }),
  assistant("class", { hooks: classAgent, package: { permissions }, files: { "src/prompt.md": "Help." } }),
  { "notes.txt": "a note" },
]);

const check = (expression: string) => expectAsInNode(app, `(async (api) => ${expression})("${api.url}")`);

describe("as in Node", () => {
  test.each([
    `((u) => [u.href, u.origin, u.protocol, u.username, u.password, u.host, u.hostname, u.port, u.pathname, u.search, u.hash])(new URL("HTTPS://me:p@Bücher.example:443/a/../b c?q=é#x"))`,
    `[new URL("../x?a=1", "http://h.example/a/b/c"), URL.canParse("/x"), URL.canParse("/x", "http://h.example")]`,
    `new URL("no scheme")`,
    `Object.assign(new URL("http://h.example"), { protocol: "https", port: 81, pathname: "é", hash: "h", username: "a b" })`,
    `Object.assign(new URL("http://h.example:81"), { port: "none", protocol: "?" })`,
    `((u) => { const p = u.searchParams; p.append("b", "x y&z"); const before = u.href; u.search = "c=3"; return [before, [...p]]; })(new URL("http://h.example/?a=1"))`,
    `((p) => { p.set("b", 0); p.delete("c", "3"); p.sort(); return [p + "", p.size, p.getAll("a"), p.get("z"), p.has("c")]; })(new URLSearchParams("?b=1&a=%E2%9C%93&b=2&c=3&c=4&a=+%zz"))`,
    `[new URLSearchParams({ a: 1, "ü~": "*\\ud800" }) + "", new URLSearchParams([["a", 1]]) + "", new URLSearchParams() + ""]`,
    `new URLSearchParams([["alone"]])`,
    `[[...new TextEncoder().encode("a\\0é🙂\\ud800")], new TextEncoder().encode().length, new TextEncoder().encode("ab").buffer.byteLength]`,
    `new TextEncoder().encodeInto("a🙂é", new Uint8Array(6))`,
    `[new TextDecoder().decode(new Uint8Array([239, 187, 191, 97, 0, 255])), new TextDecoder().decode(), new TextDecoder().decode(new DataView(new Uint8Array([97, 98]).buffer, 1))]`,
    `((d) => [...new TextEncoder().encode("é日🙂")].map((byte) => d.decode(new Uint8Array([byte]), { stream: true })))(new TextDecoder())`,
    `[new TextDecoder("shift_jis").decode(new Uint8Array([147, 250])), new TextDecoder("UTF-16LE").encoding]`,
    `new TextDecoder("utf-8", { fatal: true }).decode(new Uint8Array([255]))`,
    `new TextDecoder("morse")`,
    `new TextDecoder().decode("text")`,
    `[btoa("\\0\\xff!a"), btoa(""), atob(" AP8h\\nYQ "), atob("YQ==")]`,
    `btoa("日")`,
    `atob("*")`,
    `((a) => { a.self = a; const b = structuredClone(a); return [b.self === b, b.map !== a.map, [...b.map], [...b.set], b.date, b.re + "", [...b.bytes], b.error instanceof RangeError, b.error.message]; })({ map: new Map([[1, { a: 2 }]]), set: new Set("ab"), date: new Date(0), re: /a/gi, bytes: new Int16Array([1, -2]).subarray(1), error: new RangeError("far") })`,
    `Object.keys(structuredClone(JSON.parse('{"__proto__": 1}')))`,
    `structuredClone({ f() {} })`,
    `((c, heard = []) => { c.signal.addEventListener("abort", (e) => heard.push(e.type)); const any = AbortSignal.any([c.signal]); c.abort(); c.abort("again"); return [heard, c.signal.aborted, c.signal.reason.name, any.aborted]; })(new AbortController())`,
    `new Promise((done) => setTimeout((a, b) => done(a + b), 1, "x", "y"))`,
    `((h) => { h.append("A", " 2 "); h.append("Set-Cookie", "x"); h.append("set-cookie", "y"); h.delete("c"); return [[...h], h.get("A"), h.has("c"), h.getSetCookie()]; })(new Headers({ b: "3", a: "1", c: "4" }))`,
    `new Headers({ a: "b\\nc: d" })`,
    `new Headers({ "a b": "c" })`,
    `((r) => Promise.all([r.status, r.ok, r.headers.get("content-type"), r.clone().text(), r.json(), r.bodyUsed]))(Response.json({ a: 1 }, { status: 201 }))`,
    `((r) => r.text().then(() => r.text()))(new Response("once"))`,
    `new Request(api, { body: "on a GET" })`,
    `[...new Uint8Array(await crypto.subtle.digest("SHA-256", new Uint8Array()))]`,
    `["md5", "sha1", "sha256", "sha384", "sha512"].map((name) => [node.crypto.createHash(name).update("é").update("00ff", "hex").digest("base64url"), node.crypto.createHmac(name, "key").update("a").digest().toString("hex")])`,
    `["", ".", "/", "a/b/../c/", "/../a", "../../a", "a//b", ".hidden", "/a/b.tar.gz", "a.", ".."].map((p) => [node.path.normalize(p), node.path.dirname(p), node.path.basename(p, ".gz"), node.path.extname(p), node.path.join("x", "", p), node.path.resolve("/r/s", p), node.path.relative("/r/t", "/r/" + p), node.path.format(node.path.parse(p))])`,
    `[node.url.pathToFileURL("/a b/100%#?.txt"), node.url.fileURLToPath("file:///a%20b/%C3%A9")]`,
    `[node.util.format("%s has %d", "tea", 2), await node.util.promisify((a, done) => done(null, a + 1))(1)]`,
  ])("%s", check);
});

describe("fetch, as in Node", () => {
  test.each([
    `(await fetch(api + "/echo?q=é", { method: "put", headers: { "X-Tag": "t" }, body: "日本" })).json()`,
    `(await fetch(new Request(new URL("/form", api), { method: "POST", body: new URLSearchParams({ a: "b c" }) }))).json()`,
    `(await fetch(api, { method: "POST", body: new TextEncoder().encode("raw") })).json()`,
    `fetch(api + "/status/404").then(async (r) => [r.ok, r.status, r.statusText, await r.json()])`,
    `fetch(api + "/bytes").then(async (r) => [r.headers.getSetCookie(), [...new Uint8Array(await r.arrayBuffer())]])`,
    `(await fetch(api + "/lines")).text()`,
    `Promise.all([301, 302, 303, 307, 308].map((status) => fetch(api + "/redirect/" + status, { method: "POST", body: "b" }).then(async (r) => [r.redirected, r.url, await r.json()])))`,
    `fetch(api + "/redirect/302", { redirect: "manual" }).then((r) => [r.status, r.headers.get("location")])`,
    `fetch(api + "/redirect/302", { redirect: "error" })`,
    `Promise.all(["/gzip/3", "/deflate", "/members", "/empty/gzip", "/empty/deflate"].map(async (path) => (await fetch(api + path)).text()))`,
    `(await fetch(api + "/gzip/3", { method: "HEAD" })).text()`,
    `(await fetch(api + "/damaged")).text()`,
    `fetch(api + "/loop")`,
    `fetch(api + "/reset")`,
    `fetch("/relative")`,
    `fetch(api, { signal: AbortSignal.abort() })`,
    `(await fetch(api + "/endless", { signal: AbortSignal.timeout(50) })).text()`,
    `fetch(api + "/endless").then(async (r) => { const reader = r.body.pipeThrough(new TextDecoderStream()).getReader(); const { value } = await reader.read(); await reader.cancel(); return [value, r.bodyUsed]; })`,
    `fetch(api + "/typed/c3a9f09f9982").then(async (r) => { let text = ""; for await (const piece of r.body.pipeThrough(new TextDecoderStream())) text += piece; return text; })`,
    `fetch(api + "/typed/c3a9f09f9982").then(async (r) => { const copy = r.clone(); return [await copy.text(), r.bodyUsed, await r.text(), r.bodyUsed]; })`,
    `fetch(api + "/lines").then((r) => { r.body.getReader(); return r.text(); })`,
    `fetch(api + "/lines").then(async (r) => [...(await r.body.getReader({ mode: "byob" }).read(new Uint8Array(4))).value])`,
    `fetch(api + "/status/204").then((r) => r.body)`,
    `fetch(api + "/cut").then((r) => r.text().catch((error) => [r.status, error.name]))`,
    `fetch(api + "/bytes").then((r) => r.blob()).then((blob) => [blob.size, blob.type])`,
    `(await fetch(api, { method: "POST", body: new Blob(["a", "b"], { type: "text/csv" }) })).json()`,
    `(await fetch(api, { method: "POST", body: new Blob(["streamed"]).stream(), duplex: "half" })).json()`,
    `((f) => { f.append('a"b', "one\\ntwo"); f.append("file", new File(["é"], "m é.csv", { type: "text/csv" })); return fetch(api, { method: "POST", body: f }).then((r) => r.json()).then(({ type, body }) => body.replaceAll(type.split("=")[1], "B").trimEnd()); })(new FormData())`,
    `new Promise((done, fail) => node.http.request(api + "/echo?a=1", { method: "PUT", headers: { "X-Tag": "t" } }, async (r) => done([r.statusCode, r.headers["content-type"], await node.consumers.json(r), r.complete])).on("error", fail).end("é"))`,
    `new Promise((done) => node.http.get({ host: "127.0.0.1", port: new URL(api).port, path: "/redirect/302" }, (r) => done([r.resume().statusCode, r.headers.location])))`,
    `new Promise((done) => node.http.get(api + "/bytes", async (r) => done([r.headers["set-cookie"], (await node.consumers.buffer(r)).toString("hex")])))`,
    `new Promise((done) => node.http.get(api + "/reset").on("error", (error) => done(error instanceof Error)))`,
    `new Promise((done) => node.http.get(api + "/silent", { timeout: 20 }).on("timeout", function () { this.destroy(); }).on("error", (error) => done(error.code)))`,
  ])("%s", check);
});

test("a response past the size cap is an error, also compressed or line by line", async () => {
  await expect(evaluate(app, `fetch("${api.url}/gzip/${17 << 20}").then((it) => it.text())`)).rejects.toThrow(
    "larger than 16 MB",
  );
  await expect(evaluate(app, `fetch("${api.url}/huge")`)).rejects.toThrow("larger than 16 MB");
  expect((await evaluate(app, `http.Stream("GET", "${api.url}/huge", () => 1)`)).message).toContain(
    "larger than 16 MB",
  );
});

test("a network error names the origin but not the query", async () => {
  const failure = await evaluate(app, `fetch("${api.url}/reset?key=hush").catch((error) => error.message)`);
  expect(failure).toContain(api.url);
  expect(failure).not.toContain("hush");
});

test("a URL that fails an assertion in the parser does not end the server", async () => {
  expect(await evaluate(app, `typeof URL.canParse("..", "file:///a/c:")`)).toBe("boolean");
});

test("random values are well formed and differ", async () => {
  const ids: string[] = await evaluate(app, "[crypto.randomUUID(), node.crypto.randomUUID()]");
  for (const id of ids) expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(ids[0]).not.toBe(ids[1]);
});

describe("Yao's http", () => {
  test("Get adds the query and headers, and returns at once with parsed data", async () => {
    const result = await evaluate(app, `({ ...http.Get("${api.url}/a?x=1", { y: ["é", 2] }, [{ "X-Tag": "t" }]) })`);
    expect(result).toMatchObject({
      status: 200,
      code: 200,
      message: "",
      headers: { "Content-Type": ["application/json"] },
    });
    expect(result.data).toEqual({ method: "GET", path: "/a?x=1&y=%C3%A9&y=2", tag: "t", body: "" });
  });

  test("a payload is JSON, or a form if the headers say so", async () => {
    const form = `{ "Content-Type": "application/x-www-form-urlencoded" }`;
    const calls = `http.Post("${api.url}", { a: 1 }, null, "q=1"), http.Send("PATCH", "${api.url}", { a: "b c" }, null, ${form}), http.Delete("${api.url}")`;
    expect(await evaluate(app, `[${calls}].map((result) => result.data)`)).toMatchObject([
      { method: "POST", path: "/?q=1", type: "application/json; charset=utf-8", body: '{"a":1}' },
      { method: "PATCH", body: "a=b+c" },
      { method: "DELETE", body: "" },
    ]);
  });

  test("files are uploaded as a form, under the read grant", async () => {
    const { data } = await evaluate(app, `http.Post("${api.url}", { title: "é" }, { doc: "notes.txt" })`);
    const form = await new Response(data.body, { headers: { "content-type": data.type } }).formData();
    expect([form.get("title"), await (form.get("doc") as File).text()]).toEqual(["é", "a note"]);
    const refused = await evaluate(app, `http.Post("${api.url}", null, { doc: "connectors/mock.conn.yao" })`);
    expect(refused).toMatchObject({ status: 0, message: expect.stringContaining('"read"') });
  });

  test("failures are reported, not thrown", async () => {
    const urls = [`${api.url}/status/503`, `${api.url}/reset`, "nonsense"];
    expect(await evaluate(app, `${JSON.stringify(urls)}.map((url) => http.Get(url))`)).toMatchObject([
      { status: 503, message: "no tea" },
      { status: 0, data: null, message: expect.stringContaining("failed") },
      { status: 0, message: expect.stringContaining("invalid URL") },
    ]);
  });

  test("Stream gives lines until the callback returns 0", async () => {
    const collect = (route: string, verdict: number) =>
      evaluate(
        app,
        `((lines) => [http.Stream("GET", "${api.url}/${route}", (line) => (lines.push(line), ${verdict})).status, lines])([])`,
      );
    expect(await collect("lines", 1)).toEqual([200, ["\uFEFFone", "", "two", "three"]]);
    expect(await collect("endless", 0)).toEqual([200, ["first"]]);
  });

  const typed = (type: string, hex: string) => `"${api.url}/typed/${hex}?type=${encodeURIComponent(type)}"`;

  test.each([
    ["text/html; charset=iso-8859-1", "636166e9", "café"],
    ['Text/Plain;format=flowed; CHARSET="Windows-1252"', "80", "€"],
    ["text/plain; charset=latin1", "c3a9", "Ã©"],
    ["text/plain; charset=GBK", "c2ccb2e8", "绿茶"],
    ["application/rss+xml; charset=Shift_JIS", "93fa967b", "日本"],
    ["text/plain; charset=utf-16le", "61006200", "ab"],
    ["text/plain; charset=utf-16", "feff006100e9", "aé"],
    ["text/plain; charset=latin1", "efbbbfc3a9", "é"],
    ["text/plain; charset=utf-8", "61ff", "a\uFFFD"],
    ["application/json; charset=latin1", "7b2261223a22e9227d", { a: "é" }],
    ["application/problem+json; charset=utf-16", "fffe5b0031005d00", [1]],
    ["text/plain; charset=latin1", "", null],
    ["text/plain; charset=morse", "c3a9", "é"],
    ["text/plain; charset=morse", "e9", "6Q=="],
    ["text/plain", "e9", "6Q=="],
    ["image/png; charset=utf-8", "89504e47", "iVBORw=="],
    ["application/pdf;charset=ISO-8859-1", "e9", "6Q=="],
    ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet; charset=utf-8", "e9", "6Q=="],
  ])("a response of %s with the bytes %s gives %j", async (type, hex, data) => {
    expect(await evaluate(app, `http.Get(${typed(type, hex)}).data`)).toEqual(data);
  });

  test("every method reads the charset, and fetch keeps the bytes", async () => {
    const url = typed("text/plain; charset=latin1", "e9");
    const calls = `...["Post", "Put", "Patch", "Delete"].map((name) => http[name](${url})), http.Send("GET", ${url})`;
    expect(await evaluate(app, `[${calls}].map((result) => result.data).join("")`)).toBe("ééééé");
    const bytes = `fetch(${url}).then(async (response) => [...new Uint8Array(await response.arrayBuffer())])`;
    expect(await evaluate(app, bytes)).toEqual([0xe9]);
  });

  test.each([
    ['text/plain; Charset="GBK"', "c2cc0d0ab2e8", ["绿", "茶"]],
    ["text/plain; charset=utf-16", "feff4e0a000a00e9", ["上", "é"]],
    ["text/plain; charset=shift_jis", "93fa0a96", ["日", "\uFFFD"]],
    ["text/plain; charset=morse", "c3a9", ["é"]],
  ])("Stream reads %s", async (type, hex, lines) => {
    const read = `((lines) => (http.Stream("GET", ${typed(type, hex)}, (line) => lines.push(line)), lines))([])`;
    expect(await evaluate(app, read)).toEqual(lines);
  });

  test("in a class agent it gives promises", async () => {
    expect((await app.ask("class")).text).toBe("/yao,/web,0");
  });

  test("in a class agent, Stream waits for an async callback's verdict", async () => {
    expect((await app.ask("class", "stream")).text).toBe("200");
  });
});
