import { describe, expect, test } from "vitest";
import {
  appHooks,
  approvalsOf,
  assistant,
  callTool,
  cashier,
  classAgent,
  decide,
  type Json,
  PAY,
  paid,
  refuse,
  say,
  scratch,
  serve,
  settings,
  shop,
  stub,
} from "./support";

const PLAIN = assistant("a", { prompt: "P" });
const DEV = { args: ["--dev"] };

describe("the app's turn hooks", () => {
  test("come last, for function hooks, classes, nested and built-in assistants", async () => {
    const sign = (name: string) => `afterResponse(text: string) { return text + " ${name}"; }`;
    const app = await serve([
      appHooks(
        `export function ${sign("app")} export const beforePrompt = (prompt, ctx) => ctx.assistant_id + " " + prompt;`,
      ),
      assistant("a", { prompt: "P", hooks: `function ${sign("own")} const beforePrompt = () => "mine";` }),
      classAgent("class", `@Agent({ prompt: "./prompt.md" }) export class A { ${sign("method")} }`),
      assistant("caller", { hooks: `function Create(ctx, messages) { ctx.agent.Call("a", messages); }` }),
      settings({ system: { default: "mock" } }),
    ]);

    const texts = [];
    for (const id of ["a", "class", "caller", "__yao.title"]) texts.push((await app.ask(id)).text);
    expect(texts).toEqual(["ok own app", "ok method app", "ok own app", "ok app"]);
    expect([0, 1, 2].map((at) => app.model.texts(at)[0])).toEqual(["a mine", "class Base", "a mine"]);
  });

  test("see the arguments that the assistant left, and may refuse them or ask for an approval", async () => {
    const bank = await stub(() => ({}));
    const guard = `export function beforeTool({ args }) {
      if (args.cents > 1000) throw new Error("too much");
      if (args.cents > 100) return { approval: true };
    }`;
    const hooks = "const beforeTool = ({ args }) => ({ args: { cents: args.cents * 10 } });";
    const app = await serve([appHooks(guard), shop(bank, { hooks }), shop(bank, {}, "plain")]);
    app.model.fallback = cashier;

    expect((await app.ask("shop", "200")).text).toBe("Result: Error: too much");
    const [approval] = approvalsOf(await app.ask("plain", "200"));
    expect(paid(bank)).toEqual([]);
    expect((await decide(app, approval)).text).toBe("Result: paid 200");
  });

  test("have the last word on a failure, even when the assistant has recovered", async () => {
    const app = await serve(
      [
        appHooks('export const onError = () => "Sorry.";'),
        assistant("a", { prompt: "P", hooks: "const onError = (e) => e.message;" }),
      ],
      { replies: [refuse(400, "internal detail")] },
    );
    expect((await app.ask("a")).text).toBe("Sorry.");
  });

  test("use the grants of agent.yml, and not the assistant's", async () => {
    const [ours, theirs] = [await stub(() => "ours"), await stub(() => "theirs")];
    const app = await serve([
      appHooks("export const afterResponse = async (url) => (await fetch(url)).text();"),
      settings({ permissions: { net: [ours.host] } }),
      assistant("a", { prompt: "P", package: { permissions: { net: [theirs.host] } } }),
    ]);
    app.model.script(say(ours.url), say(theirs.url));

    expect((await app.ask("a")).text).toBe('"ours"');
    expect((await app.ask("a")).error).toMatch(/afterResponse of the app: .*agent\/agent\.yml/);
    expect(theirs.received).toEqual([]);
  });

  test("are not called again by what they start", async () => {
    const judge = `export function afterResponse(text, ctx) {
      return text + " judged " + ctx.agent.Call("a", [{ role: "user", content: text }], { skip: { output: true } }).content;
    }`;
    const app = await serve([appHooks(judge), PLAIN]);
    expect([(await app.ask("a")).text, app.model.requests.length]).toEqual(["ok judged ok", 2]);
  });
});

describe("an app hook that fails lets nothing through", () => {
  const recovers = 'const onError = () => "recovered";';
  const catches = `function Create(ctx, messages) { try { ctx.agent.Call("shop", messages); } catch {} ctx.Send("went on"); }`;

  test.each(["onRequest", "beforePrompt", "beforeModel", "afterTool", "afterResponse", "onText"])(
    "%s, whatever an assistant catches",
    async (hook) => {
      const bank = await stub(() => ({}));
      const app = await serve([
        appHooks(`export function ${hook}() { null.x; }`),
        shop(bank, { hooks: recovers }),
        assistant("caller", { hooks: catches }),
      ]);
      app.model.fallback = cashier;

      for (const id of ["shop", "caller"]) {
        const reply = await app.ask(id, "5");
        expect([reply.status, reply.error]).toEqual([500, expect.stringContaining(`${hook} of the app`)]);
      }
    },
  );

  test("beforeTool, whose call does not run", async () => {
    const bank = await stub(() => ({}));
    const app = await serve([appHooks("export function beforeTool() { null.x; }"), shop(bank)]);
    app.model.script(callTool(PAY, { cents: 5 }));
    await app.ask("shop");
    expect([paid(bank), app.model.requests.length]).toEqual([[], 2]);
  });

  test.each([
    ["does not compile", "\nexport function onRequest( {"],
    ["throws at its top level", '\nthrow new Error("no list");\nexport function onRequest() {}'],
    ["imports what is not there", '\nimport { x } from "./gone";\nexport const onRequest = () => x;'],
  ])("a file that %s", async (_, source) => {
    const app = await scratch([appHooks(source), PLAIN]);
    for (const command of [["check"], ["run", "a", "hi"]]) {
      const { code, output } = await app.cli(command);
      expect([code, output]).toEqual([1, expect.stringContaining("agent/src/index.ts:2")]);
    }
    expect(app.model.requests).toEqual([]);
  });

  test("a broken save keeps the last good hooks", async () => {
    const refusing = (text: string) => appHooks(`export function onRequest() { throw new Exception("${text}", 403); }`);
    const app = await serve([refusing("one"), PLAIN], DEV);
    app.write(appHooks("export function onRequest( {"));
    await app.logged("agent/src/index.ts:1");
    app.write(appHooks('throw new Error("at the top"); export function onRequest() {}'));
    await app.logged("at the top");
    expect((await app.ask("a")).error).toBe("one");

    app.write(refusing("two"));
    await expect.poll(async () => (await app.ask("a")).error).toBe("two");
  });
});

test("check names the slips in an app's hooks", async () => {
  const source = `export function onReqest() {}
    function onText() {}
    export function Create() {}
    export const beforeModel = () => fetch("https://api.example/x");`;
  const { output } = await (await scratch([appHooks(source), PLAIN])).cli(["check"]);

  expect(output).toMatch(/warning: "onReqest" .* did you mean "onRequest"/);
  expect(output).toMatch(/warning: "onText" is a hook only as an exported function/);
  expect(output).toMatch(/warning: only an assistant has a Create hook/);
  expect(output).toMatch(/index\.ts:4.*error: .*api\.example.*agent\/agent\.yml/);
});

test("the trace shows the app's hooks, and a replay runs today's without repeating what they did", async () => {
  const audit = await stub(() => "fine");
  const hooks = (word: string) =>
    appHooks(`const tell = async () => void (await fetch("${audit.url}"));
      export const onRequest = tell, beforeModel = tell, onFinish = tell;
      export const onText = (text) => text.replace("tea", "${word}");`);
  const app = await serve([hooks("TEA"), settings({ permissions: { net: [audit.host] } }), PLAIN], {
    args: ["--record"],
    replies: [say("Green t", "ea. Black tea.")],
  });
  const id = (await app.ask("a")).headers.get("x-request-id");
  const shown = async () => {
    const { spans } = (await app.get(`/v1/runs/${id}`)).json;
    return spans.filter(({ attributes }: Json) => attributes?.owner === "app").map(({ name }: Json) => name);
  };
  await expect.poll(shown).toEqual(["onRequest", "beforeModel", "onText", "onText", "onFinish"]);

  expect((await app.cli(["replay", "last"])).stdout).toContain("No change");
  app.write(hooks("coffee"));
  expect((await app.cli(["replay", "last"])).stdout).toContain("+Green coffee. Black coffee.");
  expect([audit.received.length, app.model.requests.length]).toEqual([3, 1]);
});
