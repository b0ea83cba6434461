import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { type App, assistant, gate, say, serve } from "./support";

const CHAT = assistant("chat", { prompt: "Be kind." });

/** Sends these bytes and no more, and gives what the server says before it closes the connection. */
function sendOnly(app: App, bytes: string): Promise<string> {
  const socket = connect(Number(new URL(app.url).port), "127.0.0.1");
  socket.write(bytes);
  return text(socket);
}

describe("a client that stops reading", () => {
  const [PIECES, SIZE] = [1200, 8000];
  const HOOKS = `function Create(ctx, messages) {
    if (messages[0].content === "progress") return void ctx.Send(String(ctx.memory.user.Get("sent") ?? 0));
    const id = ctx.SendStream("");
    for (let sent = 1; sent <= ${PIECES}; sent++) {
      ctx.Append(id, "<" + sent + ">" + "x".repeat(${SIZE}));
      if (sent % 100 === 0) ctx.memory.user.Set("sent", sent);
    }
  }`;

  /** Starts the flood, and waits until the hook has stopped getting any further. */
  async function stall(args: string[] = []) {
    const tap = assistant("tap", { hooks: HOOKS, package: { limits: { output_mb: 64, cpu_ms: 60_000 } } });
    const app = await serve(tap, { args });
    const body = JSON.stringify({ model: "tap", stream: true, messages: [{ role: "user", content: "flood" }] });
    const [response] = await once(request(`${app.url}/v1/chat/completions`, { method: "POST" }).end(body), "response");
    const progress: number[] = [];
    const settled = async () => {
      progress.push(Number((await app.ask("tap", "progress")).text));
      return progress.length > 20 && progress.at(-1) === progress.at(-20);
    };
    await expect.poll(settled).toBe(true);
    return { app, response, sent: progress.at(-1) };
  }

  test("holds up its own hook and nobody else's, and loses nothing", async () => {
    const { response, sent } = await stall();
    expect(sent).toBeLessThan(PIECES);
    const numbers = Array.from((await text(response)).matchAll(/<(\d+)>/g), (match) => Number(match[1]));
    expect(numbers).toEqual(Array.from({ length: PIECES }, (_, index) => index + 1));
  });

  test("is cut off after --write-timeout", async () => {
    const { app, response } = await stall(["--write-timeout", "1s"]);
    await expect.poll(async () => (await app.get("/metrics")).body).toContain('outcome="cancelled"} 1');
    await expect(text(response)).rejects.toThrow("aborted");
  });

  test("frees the hook when it leaves", async () => {
    const { app, response } = await stall();
    response.destroy();
    await expect.poll(async () => (await app.get("/metrics")).body).toContain('outcome="cancelled"} 1');
  });
});

test("past limits.requests a request is refused at once, and later ones are served", async () => {
  const later = gate();
  const app = await serve([CHAT, { "agent/agent.yml": { limits: { requests: 1 } } }], { replies: [say("Tea", later)] });
  const first = await app.begin("chat");
  const refused = await app.ask("chat");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
  expect(refused.error).toContain("limits.requests");
  expect((await app.get("/healthz")).status).toBe(200);
  later.open();
  await first.finish();
  expect((await app.ask("chat")).text).toBe("ok");
});

test("leaving before the first byte cancels the model call", async () => {
  const app = await serve(CHAT, { replies: [say(gate())] });
  const leaving = new AbortController();
  const asked = app.ask("chat", "hi", { signal: leaving.signal });
  await expect.poll(() => app.model.requests).toHaveLength(1);
  leaving.abort();
  await expect(asked).rejects.toThrow("aborted");
  await expect.poll(() => app.model.abandoned).toBe(1);
});

test("headers and bodies that never finish are cut off, while a slow answer is not", async () => {
  const later = gate();
  const app = await serve(CHAT, { args: ["--read-timeout", "2s"], replies: [say("Green ", later, "tea")] });
  const slow = await app.begin("chat");
  const head = "POST /v1/chat/completions HTTP/1.1\r\nhost: localhost\r\n";
  const [headers, body] = await Promise.all([sendOnly(app, head), sendOnly(app, `${head}content-length: 9\r\n\r\n{`)]);
  expect(headers).toBe("");
  expect(body).toMatch(/^HTTP\/1.1 408[\s\S]*request_timeout/);
  later.open();
  expect((await slow.finish()).text).toBe("Green tea");
});

describe("SIGTERM", () => {
  test("stops accepting, and lets a run finish", async () => {
    const later = gate();
    const app = await serve(CHAT, { args: ["--grace", "2m"], replies: [say("Green ", later, "tea")] });
    const running = await app.begin("chat");
    const exited = app.stop("SIGTERM");
    await expect.poll(() => app.get("/healthz").catch(() => "refused")).toBe("refused");
    later.open();
    expect((await running.finish()).text).toBe("Green tea");
    expect((await exited).code).toBe(0);
  });

  test.each([
    ["the grace period", "0s"],
    ["a second signal", "1h"],
  ])("after %s, a run is cancelled and stored", async (_, grace) => {
    const app = await serve(CHAT, { args: ["--grace", grace], replies: [say("Green", gate())] });
    const running = await app.begin("chat", "hi", { chat: "c1" });
    const exited = app.stop("SIGTERM");
    await app.logged("stopping");
    if (grace === "1h") app.stop("SIGTERM");
    expect((await running.finish()).events.at(-1)).toHaveProperty("error");
    expect((await exited).code).toBe(0);

    await app.start();
    await app.ask("chat", "more", { chat: "c1" });
    expect(app.model.texts()).toEqual(["Be kind.", "hi", "Green", "more"]);
  });
});
