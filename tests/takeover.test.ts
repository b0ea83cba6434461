import { describe, expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  callTool,
  cashier,
  classAgent,
  decide,
  type Files,
  gate,
  type Json,
  onBothStores,
  ownStore,
  PAY,
  POSTGRES_URL,
  paid,
  reached,
  runPath,
  say,
  serve,
  shop,
  storedTexts,
  stub,
  textOf,
} from "./support";

const body = { background: true };
const ASKS = { package: { approval: { tools: ["pay"] } } };
const CLASS = classAgent(
  "class",
  `const pay = { name: "pay", description: "Pays", schema: { type: "object" }, approval: true, execute: (args) => "paid " + args.cents };
  @Agent({ tools: [pay], prompt: "./prompt.md" }) export class A {}`,
);

const contentOf = (completion: Json) => completion.choices[0].message.content;

onBothStores("taking over", (store) => {
  // One kill for all of them, as each has to wait for its lease to lapse.
  test("after a kill, each run goes on from its checkpoint or fails, and nothing is done twice", async () => {
    const bank = await stub(({ body }) => (JSON.parse(body).hangs || JSON.parse(body).cents === 2 ? gate() : {}));
    const post = (what: object) => `await fetch("${bank.url}", { method: "POST", body: '${JSON.stringify(what)}' });`;
    const hooked = (id: string, hooks: string) => shop(bank, { hooks }, id);
    const app = await serve(
      [
        shop(bank),
        hooked("acting", `export async function Create() { ${post({ cents: 3, hangs: true })} }`),
        hooked("prompted", `export async function beforePrompt() { ${post({ cents: 4 })} return "Fetched"; }`),
        hooked("guarding", `export async function beforeTool() { ${post({ cents: 5, hangs: true })} }`),
        hooked(
          "created",
          `export async function Create(ctx) { ${post({ cents: 6 })} ctx.Send("Hello"); return { llm: true }; }`,
        ),
        CLASS,
      ],
      { args: store.args },
    );
    app.model.fallback = (request) => {
      const last = textOf(request.messages.at(-1));
      if (last === "ask") return callTool("pay", { cents: 7 });
      return Number(last) ? cashier(request) : say("Half an ", gate());
    };
    const start = async (id: string, input: string, chat?: string) =>
      (await app.ask(id, input, { body, chat })).json.id;
    const ids = {
      inModel: await start("shop", "1", "taken-over"),
      inTool: await start("shop", "2"),
      inCreate: await start("acting", "hi"),
      afterPrompt: await start("prompted", "prompted"),
      inGuard: await start("guarding", "50"),
      afterCreate: await start("created", "hi"),
      quietClass: await start("class", "hi"),
    };
    const [inMemory] = approvalsOf(await app.ask("class", "ask", { chat: "in-memory" }));
    for (const id of [ids.inModel, ids.afterPrompt, ids.afterCreate]) {
      await expect.poll(async () => (await app.get(runPath(id))).text).toContain("Half an ");
    }
    await expect.poll(() => paid(bank).sort()).toEqual([1, 2, 3, 4, 5, 6]);
    await app.stop();
    app.model.fallback = ({ messages }) => say(`${textOf(messages[0])}: ${textOf(messages.at(-1))}`);
    await app.start();
    const late = decide(app, inMemory);

    expect(contentOf(await reached(app, ids.inModel, "completed"))).toBe("P: paid 1");
    expect(await storedTexts(app, "taken-over")).toEqual(["1", undefined, "paid 1", "P: paid 1"]);
    expect(contentOf(await reached(app, ids.inTool, "completed"))).toContain("the outcome is unknown");
    expect(contentOf(await reached(app, ids.afterPrompt, "completed"))).toBe("Fetched: prompted");
    expect(contentOf(await reached(app, ids.afterCreate, "completed"))).toBe("Hello\n\nP: hi");
    expect(contentOf(await reached(app, ids.quietClass, "completed"))).toBe("Base: hi");
    for (const id of [ids.inCreate, ids.inGuard]) {
      expect((await reached(app, id, "failed")).error.message).toContain("had already acted");
    }
    expect([(await late).status, (await late).error]).toEqual([409, expect.stringContaining("waited in memory")]);
    expect((await storedTexts(app, "in-memory")).at(-1)).toContain("did not run");
    expect(paid(bank).sort()).toEqual([1, 2, 3, 4, 5, 6]);

    const { events } = await app.get(`${runPath(ids.afterCreate)}?stream=true`);
    const { sequence_number, interrupted } = events.find((chunk) => chunk.interrupted);
    const standing = events.filter((_, at) => at < interrupted.discard_from || at > sequence_number);
    expect(standing.map((chunk) => chunk.choices[0].delta.content ?? "").join("")).toBe("Hello\n\nP: hi");
  });

  test("on SIGTERM a tool that has started finishes, and the next server does the rest", async () => {
    const paying = gate();
    const bank = await stub(() => paying.then(() => ({})));
    const app = await serve(shop(bank), { args: store.args });
    app.model.fallback = cashier;
    const stream = await app.begin("shop", "9", { body });
    await expect.poll(() => paid(bank)).toEqual([9]);
    const stopped = app.stop("SIGTERM");
    await expect.poll(() => app.get("/healthz").catch(() => "closed")).toBe("closed");
    paying.open();
    expect([(await stream.finish()).error, (await stopped).code]).toEqual([
      expect.stringContaining("the run goes on"),
      0,
    ]);
    expect(app.model.requests.length).toBe(1);

    await app.start();
    const run = await reached(app, stream.headers.get("x-request-id") ?? "", "completed");
    expect([contentOf(run), paid(bank)]).toEqual(["Result: paid 9", [9]]);
  });

  test("a model call that outlasts `--grace` is made again by the next server", async () => {
    const app = await serve(assistant("a", { prompt: "P" }), {
      replies: [say("Half", gate())],
      args: [...store.args, "--grace", "0"],
    });
    const { id } = await (await app.begin("a", "hi", { body })).until("Half");
    await app.stop("SIGTERM");
    await app.start();
    expect(contentOf(await reached(app, id, "completed"))).toBe("ok");
  });
});

describe.skipIf(!POSTGRES_URL)("two servers on Postgres", () => {
  async function servers(files: Files | Files[]): Promise<[App, App]> {
    const { args } = await ownStore("postgres");
    const pair = await Promise.all([serve(files, { args }), serve(files, { args })]);
    for (const app of pair) app.model.fallback = cashier;
    return pair;
  }

  test("a run pauses on one, and is decided once although both are asked", async () => {
    const bank = await stub(() => ({}));
    const [one, other] = await servers(shop(bank, ASKS));
    const [first] = approvalsOf(await one.ask("shop", "1"));
    expect([(await decide(other, first)).text, other.model.requests.length]).toEqual(["Result: paid 1", 1]);

    const [second] = approvalsOf(await one.ask("shop", "2"));
    const replies = await Promise.all([one, other, one, other].map((app) => decide(app, second)));
    expect([replies.map(({ status }) => status).sort(), paid(bank)]).toEqual([
      [200, 409, 409, 409],
      [1, 2],
    ]);
  });

  test("a run that waits in the memory of one is edited and decided on the other", async () => {
    const [one, other] = await servers(CLASS);
    one.model.script(callTool("pay", { cents: 9 }));
    const [approval] = approvalsOf(await one.ask("class"));
    expect((await decide(other, approval, { approved: true, arguments: { cents: 5 } })).text).toBe("Result: paid 5");
    expect(other.model.requests).toEqual([]);
  });

  test("a stream is rejoined, and cancelled, on the other", async () => {
    const [[one, other], more] = [await servers(assistant("a", { prompt: "P" })), gate()];
    one.model.script(say("a", more, "b", gate()));
    const first = await one.begin("a", "hi", { body, chat: "c" });
    const { id, sequence_number } = await first.until('"content":"a"');
    const rest = await other.open("GET", `${runPath(id)}?stream=true&starting_after=${sequence_number}`);
    more.open();
    expect(await rest.until("chunk")).toMatchObject({
      sequence_number: sequence_number + 1,
      choices: [{ delta: { content: "b" } }],
    });

    expect((await other.post(`${runPath(id)}/cancel`)).json.status).toBe("cancelled");
    await expect.poll(() => one.model.abandoned).toBe(1);
    expect([(await first.finish()).error, await storedTexts(one, "c")]).toEqual([
      "the run was cancelled",
      ["hi", "ab"],
    ]);
  });

  test("one that was only frozen starts no tool and writes nothing, once the other has taken over", async () => {
    const [bank, thaw] = [await stub(() => ({})), gate()];
    const [frozen, other] = await servers(shop(bank));
    const stale = callTool(PAY, { cents: 666 });
    frozen.model.script({ ...stale, steps: [say("Stale").steps[0], thaw, ...stale.steps] });
    const { id } = await (await frozen.begin("shop", "9", { body, chat: "c" })).until("Stale");
    frozen.server.process.kill("SIGSTOP");
    thaw.open();
    const taken = await reached(other, id, "completed");

    frozen.server.process.kill("SIGCONT");
    await frozen.logged("no longer this server's");
    await expect.poll(async () => (await frozen.get("/metrics")).body).toContain("yao_agent_requests_in_flight 0");
    expect([(await frozen.get(runPath(id))).json, paid(bank)]).toEqual([taken, [9]]);
    expect(await storedTexts(other, "c")).toEqual(["9", undefined, "paid 9", "Result: paid 9"]);
  });
});
