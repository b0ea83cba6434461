import { generateKeyPairSync, randomUUID } from "node:crypto";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import {
  type App,
  type AskOptions,
  assistant,
  type Json,
  onBothStores,
  scratch,
  serve,
  serveShared,
  sessionPath,
  storedTexts,
  stub,
} from "./support";
import { EXPECTED, now, token } from "./support/jwt";

const ASSISTANTS = [
  assistant("who", { hooks: "function Next(ctx) { return { data: { ...ctx.authorized, chat_id: ctx.chat_id } }; }" }),
  assistant("plain", { prompt: "P" }),
  assistant("hidden", { prompt: "H", package: { internal: true } }),
  assistant("door", {
    hooks: `function Create(_, messages) { return { delegate: { agent_id: "hidden", messages } }; }`,
  }),
];
const files = (settings: object) => [...ASSISTANTS, { "agent/agent.yml": settings }];
const who = async (app: App, options: AskOptions) => (await app.ask("who", "hi", options)).next;
const statusWith = async (app: App, key: string) => (await app.get("/v1/models", { key })).status;

/** `fetch` does not let its caller choose the Host header. */
function statusAs(app: App, host: string): Promise<number | undefined> {
  return new Promise((answered, fail) => {
    const sent = request(`${app.url}/v1/models`, { headers: { host } }, (reply) => answered(reply.resume().statusCode));
    sent.on("error", fail).end();
  });
}

const KEYS = [
  { key: "$ENV.ANN_KEY", user_id: "ann", team_id: "sales" },
  { key: "bob-key", user_id: "bob", team_id: "sales" },
  { key: "narrow-key", user_id: "shop", assistants: ["door", "hidden"] },
  { key: "ui-key", user_id: "ui", user_header: "X-User", chat_header: "X-Chat" },
  { key: "other-ui-key", user_id: "other", user_header: "X-User" },
];
const env = { ANN_KEY: "ann-key" };

describe("API keys", () => {
  const app = serveShared(files({ auth: { keys: KEYS }, cors: { origins: ["https://app.test"] } }), { env });

  test.each([
    "POST /v1/chat/completions",
    "POST /v1/experts/plain/chat/completions",
    "POST /v1/chat/completions/run/append",
    "GET /v1/models",
    "GET /v1/chat/sessions",
    "DELETE /v1/chat/sessions/chat",
    "GET /v1/chat/sessions/chat/messages",
    "GET /v1/chat/references/run",
    "GET /v1/agent/assistants",
    "GET /v1/agent/assistants/tags",
    "GET /v1/agent/assistants/plain/info",
    "GET /metrics",
  ])("%s needs one", async (route) => {
    const [method = "", path = ""] = route.split(" ");
    const reply = await app.http(method, path);
    expect([reply.status, reply.json.error.code]).toEqual([401, "token_missing"]);
    expect(reply.headers.get("www-authenticate")).toMatch(/^Bearer/);
  });

  test("only the whole key is accepted, and no key is echoed or logged", async () => {
    for (const authorization of [
      "Bearer ann-ke",
      "Bearer ann-key2",
      "Bearer $ENV.ANN_KEY",
      "Bearer",
      "Basic ann-key",
    ]) {
      const reply = await app.get("/v1/models", { headers: { authorization } });
      expect([reply.status, reply.json.error.code]).toEqual([401, "invalid_token"]);
      expect(reply.body + app.log).not.toContain("ann-ke");
    }
    expect((await app.get("/healthz")).status).toBe(200);
    expect(await statusAs(app, "agent.test")).toBe(401);
  });

  test("a key fills ctx.authorized", async () => {
    const headers = { authorization: "bearer ann-key", "x-session-id": "s1" };
    const identity = { client_id: "ann", user_id: "ann", team_id: "sales", session_id: "s1", constraints: {} };
    expect(await who(app, { headers })).toEqual({ ...identity, chat_id: expect.any(String) });
  });

  test("a cookie stands in for the header, but not on a foreign page's request", async () => {
    const from = async (origin: string) =>
      (await app.get("/v1/models", { headers: { cookie: "a=1; access_token=ann-key", origin } })).status;
    expect([await from(app.url), await from("https://app.test"), await from("https://foreign.test")]).toEqual([
      200, 200, 401,
    ]);
  });

  test("a limited key sees only its assistants, and an internal one only through another", async () => {
    const key = "narrow-key";
    expect((await app.get("/v1/models", { key })).json.data.map((model: Json) => model.id)).toEqual(["door"]);
    expect((await app.get("/v1/agent/assistants", { key })).json.total).toBe(1);
    for (const id of ["plain", "hidden", "__yao.title"]) {
      expect((await app.ask(id, "hi", { key })).status).toBe(404);
      expect((await app.get(`/v1/agent/assistants/${id}`, { key })).status).toBe(404);
    }
    expect((await app.ask("door", "hi", { key })).text).toBe("ok");
  });

  test("a front end names its user and chat, within its own namespace", async () => {
    const headers = { "x-user": "ann", "x-chat": "from-ui" };
    expect(await who(app, { key: "ui-key", headers })).toMatchObject({ user_id: "ui:ann", chat_id: "from-ui" });
    expect((await who(app, { key: "other-ui-key", headers })).user_id).toBe("other:ann");
    expect(await who(app, { key: "bob-key", headers })).toMatchObject({
      user_id: "bob",
      chat_id: expect.not.stringMatching("ui"),
    });
    expect(await statusWith(app, "ui-key")).toBe(401);
    expect((await app.get("/v1/models", { key: "ui-key", headers: { "x-user": " " } })).status).toBe(401);
  });

  test("CORS is for the origins in the settings, and a preflight needs no key", async () => {
    const asking = { "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
    const preflight = (origin: string) =>
      app.http("OPTIONS", "/v1/chat/completions", { headers: { origin, ...asking } });
    const allowed = await preflight("https://app.test");
    expect([allowed.status, allowed.headers.get("access-control-allow-headers")]).toEqual([200, "authorization"]);
    expect((await preflight("https://app.test.foreign.test")).headers.get("access-control-allow-origin")).toBeNull();

    const { headers } = await app.ask("plain", "hi", { headers: { origin: "https://app.test" } });
    expect(headers.get("access-control-allow-origin")).toBe("https://app.test");
    expect(headers.get("access-control-expose-headers")).toContain("x-yao-chat");
  });

  test("an unset variable stops start-up", async () => {
    const unset = await scratch(files({ auth: { keys: KEYS } }));
    expect(await unset.cli(["serve", "--port", "0"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("ANN_KEY"),
    });
  });
});

onBothStores("ownership", (store) => {
  const app = serveShared(files({ auth: { keys: KEYS } }), { env, args: store.args });

  test("a chat is 404 to everyone else, teammates included", async () => {
    const chat = randomUUID();
    await app.ask("plain", "private", { chat, key: "ann-key" });
    for (const other of [{ key: "bob-key" }, { key: "ui-key", headers: { "x-user": "ann" } }]) {
      const replies = await Promise.all([
        app.ask("plain", "hi", { chat, ...other }),
        app.ask("plain", "hi", { chat, stream: true, ...other }),
        app.ask("plain", "hi", { chat, cui: true, ...other }),
        app.ask("plain", "hi", { chat, body: { skip: { history: true } }, ...other }),
        app.get(sessionPath(chat), other),
        app.get(`${sessionPath(chat)}/messages`, other),
        app.http("PUT", sessionPath(chat), { body: { title: "mine" }, ...other }),
        app.http("DELETE", sessionPath(chat), other),
      ]);
      expect(replies.map((reply) => reply.status)).toEqual(replies.map(() => 404));
      expect((await app.get("/v1/chat/sessions", other)).json.total).toBe(0);
    }
    expect(app.model.requests).toHaveLength(1);
    expect(await storedTexts(app, chat, { key: "ann-key" })).toEqual(["private", "ok"]);
  });
});

describe("JWTs by shared secret", () => {
  const secret = "a-secret-of-thirty-two-characters";
  const app = serveShared(files({ auth: { keys: KEYS, jwt: { secret, ...EXPECTED } } }), { env });

  test("the claims fill ctx.authorized, and keys work beside them", async () => {
    expect(await who(app, { key: token(secret) })).toMatchObject({ user_id: "ann", sub: "ann" });
    const claims = { user_id: 7, team_id: "t", tenant_id: "n", client_id: "web", scope: "a b", aud: ["x", "agents"] };
    const identity = { user_id: "7", sub: "ann", team_id: "t", tenant_id: "n", client_id: "web", scope: "a b" };
    expect(await who(app, { key: token(secret, claims) })).toMatchObject(identity);
    expect(await statusWith(app, "bob-key")).toBe(200);
  });

  test.each([
    ["expired", token(secret, { exp: now() - 2 })],
    ["`exp`", token(secret, { exp: undefined })],
    ["not valid yet", token(secret, { nbf: now() + 3000 })],
    ["issuer", token(secret, { iss: "https://other.test" })],
    ["`iss`", token(secret, { iss: undefined })],
    ["audience", token(secret, { aud: "other" })],
    ["`aud`", token(secret, { aud: undefined })],
    ["no user", token(secret, { sub: "" })],
    ["signature", token("another-secret")],
    ["valid JWT", token(secret, {}, { alg: "none" }).replace(/[^.]*$/, "")],
  ])("a refusal says %s", async (reason, key) => {
    const reply = await app.get("/v1/models", { key });
    expect([reply.status, reply.error]).toEqual([401, expect.stringContaining(reason)]);
  });
});

test("a JWT secret under 32 bytes works, with a warning that does not show it", async () => {
  const secret = "s".repeat(31);
  const app = await serve(files({ auth: { jwt: { secret: "$ENV.SECRET" } } }), { env: { SECRET: secret } });
  expect(await statusWith(app, token(secret))).toBe(200);
  expect(await app.logged("under 32 bytes")).not.toContain(secret);
  expect(await app.cli(["check"])).toMatchObject({ code: 0, stdout: expect.stringContaining("under 32 bytes") });
  expect((await app.cli(["check"], { env: { SECRET: `${secret}s` } })).stdout).toContain("0 warnings");
});

describe("JWTs by key set", () => {
  const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const ec = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const published = (kid: string, { publicKey }: typeof rsa) => ({ ...publicKey.export({ format: "jwk" }), kid });
  const serveWith = (jwks_url: string) => serve(files({ auth: { jwt: { jwks_url, ...EXPECTED } } }));

  test("keys are fetched once, again for a new key id, and not for every made-up one", async () => {
    let keys = [{ kty: "unheard-of" }, published("old", rsa)];
    const issuer = await stub(() => ({ keys }));
    const app = await serveWith(issuer.url);
    const signed = (kid: string, pair: typeof rsa) => statusWith(app, token(pair.privateKey, {}, { kid }));

    expect(await Promise.all([1, 2, 3, 4].map(() => signed("old", rsa)))).toEqual([200, 200, 200, 200]);
    expect(await statusWith(app, token(rsa.privateKey))).toBe(200);
    const publicText = rsa.publicKey.export({ format: "pem", type: "spki" }).toString();
    expect(await statusWith(app, token(publicText, {}, { kid: "old" }))).toBe(401);
    expect(issuer.received).toHaveLength(1);

    keys = [published("new", ec)];
    expect([await signed("new", ec), await signed("old", rsa)]).toEqual([200, 401]);
    for (let n = 0; n < 30; n++) expect(await signed(`made-up-${n}`, ec)).toBe(401);
    expect(issuer.received.length).toBeLessThan(15);
  });

  test.each([
    [{ alg: "RS256", use: "sig", key_ops: ["verify"] }, 200],
    [{ kid: undefined }, 200],
    [{ alg: "RS512" }, 401],
    [{ alg: "PS256" }, 401],
    [{ alg: "RSA-OAEP" }, 401],
    [{ use: "enc" }, 401],
    [{ key_ops: ["encrypt"] }, 401],
  ])("an entry with %j answers an RS256 token with %i", async (fields, status) => {
    const issuer = await stub(() => ({ keys: [{ ...published("k", rsa), ...fields }] }));
    expect(await statusWith(await serveWith(issuer.url), token(rsa.privateKey))).toBe(status);
  });

  test("an issuer that is down is a 503, until it is back", async () => {
    let up = false;
    const issuer = await stub((_, response) =>
      up ? { keys: [published("k", ec)] } : void response.writeHead(500).end(),
    );
    const app = await serveWith(issuer.url);
    const key = token(ec.privateKey, {}, { kid: "k" });
    expect(await statusWith(app, key)).toBe(503);
    up = true;
    expect(await statusWith(app, key)).toBe(200);
  });
});

describe("without auth", () => {
  const app = serveShared(files({ cors: { origins: ["https://app.test"] } }));
  const statusFrom = async (server: App, origin: string) =>
    (await server.get("/v1/models", { headers: { origin } })).status;

  test("everyone is the user local", async () => {
    expect(await who(app, { key: "whatever" })).toMatchObject({ user_id: "local", team_id: "local" });
  });

  test("only a local Host is answered", async () => {
    for (const host of ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:1"])
      expect(await statusAs(app, host)).toBe(200);
    for (const host of ["foreign.test", "localhost.foreign.test", "127.0.0.1.foreign.test", "notlocalhost"]) {
      expect(await statusAs(app, host)).toBe(403);
    }
  });

  test("only a local or a listed Origin is answered", async () => {
    for (const origin of [app.url, "http://localhost:3000", "https://app.test"])
      expect(await statusFrom(app, origin)).toBe(200);
    for (const origin of ["https://foreign.test", "null", "http://localhost.foreign.test"]) {
      expect(await statusFrom(app, origin)).toBe(403);
    }
  });

  test("the server refuses to listen beyond loopback", async () => {
    const refused = await app.cli(["serve", "--host", "0.0.0.0", "--port", "0"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--no-auth") });
  });

  test("--no-auth takes the proxy's Host, and still no foreign Origin", async () => {
    const proxied = await serve(ASSISTANTS, { args: ["--no-auth"] });
    expect([await statusAs(proxied, "agent.test"), await statusFrom(proxied, "https://foreign.test")]).toEqual([
      200, 403,
    ]);
  });
});
