import { describe, expect, test } from "vitest";
import { assistant, connector, type Files, scratch, serve, serveShared } from "./support";

const system = (content: string) => [{ role: "system", content }];

/** A hook that returns the JSON that the user sends. */
const OBEY = "export const Create = (ctx, messages) => JSON.parse(messages.at(-1).content);";

describe("prompts", () => {
  const app = serveShared(
    [
      {
        ".env": "SHOP=from the file\nCITY='Porto'\n",
        "agent/prompts.yml": "- role: system\n  content: @assets/rules.txt\n",
        "agent/assets/rules.txt": "Be kind.",
      },
      assistant("shop.refund", {
        hooks: OBEY,
        files: {
          "prompts.yml": [
            "- role: system",
            "  name: policy",
            "  content: @assets/policy.md # or @assets/old.md",
            "- role: system",
            '  content: "Sign as @assets/sub/name.txt."',
          ].join("\n"),
          "assets/policy.md": "# Policy\n\n  - key: $ENV.CITY\n\n",
          "assets/sub/name.txt": "Ana\n",
          "prompts/chat/terse.yaml": system("Be terse."),
          "prompts/task/prompts.yml": system("Do the task."),
        },
      }),
      assistant("shop", {
        prompt: "$ENV.SHOP|$ENV.CITY|$ENV.UNSET|$CTX.ASSISTANT_ID|$CTX.tier|$CTX.USER_ID|$SYS.NOPE|$SYS.UNIX",
        package: { disable_global_prompts: true },
      }),
      assistant("inline", {
        package: {
          disable_global_prompts: true,
          prompts: system("Inline."),
          prompt_presets: { other: system("Inline preset.") },
          source: OBEY,
        },
      }),
    ],
    { env: { SHOP: "from the shell" } },
  );
  const prompts = async (id: string, create: object = {}) => {
    await app.ask(id, JSON.stringify(create));
    return app.model.texts(-1, "system");
  };

  test("global prompts come first, and assets are included whole or within a text", async () => {
    expect(await prompts("shop.refund")).toEqual(["Be kind.\n", "# Policy\n\n  - key: Porto\n", "Sign as Ana."]);
    expect(app.model.requests.at(-1).messages[1].name).toBe("policy");
  });

  test("a preset replaces the default prompts, by its path or by its folder", async () => {
    expect(await prompts("shop.refund", { prompt_preset: "chat.terse" })).toEqual(["Be kind.\n", "Be terse."]);
    expect(await prompts("shop.refund", { prompt_preset: "task" })).toEqual(["Be kind.\n", "Do the task."]);
  });

  test("an unknown preset is an error that lists the known ones", async () => {
    const { error } = await app.ask("shop.refund", '{"prompt_preset": "chat.ters"}');
    expect(error).toMatch(/"chat\.ters".*task.*did you mean "chat\.terse"/);
  });

  test("variables are filled in, and what a client sends is never expanded", async () => {
    await app.ask("shop", "$ENV.SHOP", { body: { metadata: { tier: "$ENV.CITY", USER_ID: "forged" } } });
    const [prompt, question] = app.model.texts();
    expect(prompt).toMatch(/^from the shell\|Porto\|\|shop\|\$ENV\.CITY\|local\|\$SYS\.NOPE\|\d{10}$/);
    expect(question).toBe("$ENV.SHOP");
  });

  test("package.yao can hold the prompts, the presets and the hooks itself", async () => {
    expect(await prompts("inline")).toEqual(["Inline."]);
    expect(await prompts("inline", { prompt_preset: "other" })).toEqual(["Inline preset."]);
  });
});

describe("locales", () => {
  const app = serveShared([
    { "agent/locales/zh-cn.yml": { name: "unused", brand: "茶" }, "agent/locales/en-us.yml": { brand: "Tea" } },
    assistant("shop", {
      package: { name: "{{ chat.name }}" },
      hooks: "export const Create = (ctx) => void ctx.Send('ok');",
      files: {
        "locales/zh-CN.yml": { chat: { name: "{{brand}}店" } },
        "locales/en-us.yml": { chat: { name: "{{ brand }} shop {{ missing }}" } },
      },
    }),
  ]);

  test.each([
    ["zh-cn", "茶店"],
    ["zh", "茶店"],
    ["zh-TW", "茶店"],
    ["en-us", "Tea shop {{ missing }}"],
    ["xx", "Tea shop {{ missing }}"],
  ])("the name in %s is %s", async (locale, name) => {
    expect((await app.get(`/v1/agent/assistants/shop/info?locale=${locale}`)).json.name).toBe(name);
  });
});

describe("connectors", () => {
  const app = serveShared(
    [
      connector("acme/big-1.5"),
      connector("light"),
      connector("unset", { model: "$ENV.NO_MODEL" }),
      {
        ".env": "OPENAI_BASE_URL=$MODEL_URL\nOLLAMA_HOST=$MODEL_URL\nOPENAI_API_KEY=sk-from-env\nLIGHT=light",
        "agent/agent.yml": { system: { default: "mock", light: "$ENV.LIGHT", heavy: "$ENV.UNSET" } },
        "connectors/db.conn.yao": { type: "mysql", options: { db: "shop" } },
      },
      assistant("pick", { prompt: "P", hooks: OBEY, package: { connector: undefined } }),
      assistant("lost", { prompt: "P", package: { connector: "$ENV.SHOP_LLM" } }),
      assistant("tuned", {
        prompt: "P",
        package: {
          options: { temperature: 0.2, max_tokens: 50.0, top_p: "high", stop: 1, model: "x", reasoning_effort: "low" },
        },
      }),
    ],
    {
      env: {
        OPENAI_API_KEY: undefined,
        OPENAI_BASE_URL: undefined,
        OLLAMA_HOST: undefined,
        ANTHROPIC_API_KEY: "",
        ANTHROPIC_BASE_URL: "",
      },
    },
  );
  const pick = (name?: string) => app.ask("pick", JSON.stringify({ connector: name }));

  test.each([
    [undefined, "mock-model"],
    ["acme.big-1_5", "acme/big-1.5-model"],
    ["use::light", "light-model"],
    ["use::heavy", "mock-model"],
    ["openai/org/small", "org/small"],
    ["ollama/llama3:8b", "llama3:8b"],
  ])("%s asks for the model %s", async (name, model) => {
    expect((await pick(name)).text).toBe("ok");
    expect(app.model.requests.at(-1).model).toBe(model);
  });

  test.each([
    ["mok", /unknown connector "mok".*light.*did you mean "mock"/],
    ["anthropic/any", /ANTHROPIC_API_KEY is not set/],
    ["unset", /connectors\/unset\.conn\.yao:\d+:\d+: the variable NO_MODEL is not set/],
    ["db", /no connector of type "mysql"/],
  ])("%s fails only the run that needs it", async (name, message) => {
    expect((await pick(name)).error).toMatch(message);
    expect(app.model.requests).toEqual([]);
  });

  test("an unset variable in package.yao is named", async () => {
    expect((await app.ask("lost")).error).toContain("set SHOP_LLM");
  });

  test("only the known options of the right type reach the provider", async () => {
    await app.ask("tuned");
    const { messages: _, stream_options: __, ...sent } = app.model.requests.at(-1);
    expect(sent).toEqual({ model: "mock-model", stream: true, temperature: 0.2, max_tokens: 50 });
  });
});

describe("files as people save them", () => {
  const FILES = {
    ".env": '# Settings\nexport CITY=São Paulo\nLLM="mock"\n',
    "assistants/a/package.yao": '{\n  // A note\n  "name": "A /* not a note */",\n  "connector": "$ENV.LLM",\n}\n',
    "assistants/a/prompts.yml": "- role: system\n  content: |\n    In $ENV.CITY\n    @assets/a.md\n",
    "assistants/a/assets/a.md": "one\ntwo\n",
    "assistants/a/src/index.ts": "export const Create = () => ({ messages: [{ role: 'user', content: `é\nü` }] });\n",
  };
  const resave = (change: (text: string) => string | Buffer): Files =>
    Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, change(text)]));
  const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const { "assistants/a/package.yao": _, "assistants/a/prompts.yml": prompts, ...others } = FILES;

  test.each<[string, Files]>([
    ["a BOM and CRLF", resave(windows)],
    ["UTF-16", resave((text) => Buffer.from(windows(text), "utf16le"))],
    ["big-endian UTF-16 with no BOM", resave((text) => Buffer.from(text, "utf16le").swap16())],
    [
      "other letter case and stray spaces",
      {
        ...others,
        "assistants/a/Package.YAO": { Name: "A", "CONNECTOR ": " other " },
        "assistants/a/Prompts.yml": prompts.replace("role", "Role"),
        "connectors/other.CONN.yao": { Type: "OpenAI", Options: { Host: " $ENV.MODEL_URL ", Model: "m" } },
      },
    ],
  ])("%s give the same request", async (_, files) => {
    const app = await serve(files);
    await app.ask("a");
    expect(app.model.texts()).toEqual(["In São Paulo\none\ntwo\n", "é\nü"]);
  });
});

describe("faults", () => {
  test("a broken assistant answers with its error, and the others are served", async () => {
    const app = await serve([
      { "assistants/a/package.yao": '{\n  "name": "A"\n  "connector": "mock"\n}' },
      assistant("b", { files: { "prompts.yml": "- role: system\n  content: @assets/gone.md" } }),
      assistant("z", { prompt: "P" }),
    ]);
    const broken = await app.ask("a");
    expect(broken.status).toBe(500);
    expect(broken.error).toMatch(/assistants\/a\/package\.yao:[23]:\d+: invalid JSON/);
    expect((await app.ask("b")).error).toContain(
      "assistants/b/prompts.yml:2:13: cannot include assistants/b/assets/gone.md",
    );
    expect((await app.ask("z")).text).toBe("ok");
    expect((await app.get("/v1/models")).json.data.map((model: { id: string }) => model.id)).toEqual(["z"]);
    await app.logged("assistants/a/package.yao:");
  });

  const key = (fields: string) => `auth:\n  keys:\n    - user_id: u\n      ${fields}\n`;

  test.each([
    ["limits:\n  cpu_ms: soon\n", "2:3: `limits.cpu_ms`: expected a whole number, 0 or more, found a string"],
    ["limits: { isolates: 0 }", "1:11: `limits.isolates`: expected a number from 1"],
    ["store:\n  expiration: a while", "2:3: `store.expiration`: expected a length of time"],
    ["cors:\n  origins: [app.example]", "2:13: expected an origin"],
    [key("key: $ENV.SHOP_KEY"), "4:7: `key`: the variable SHOP_KEY is not set"],
    [key("key: $env.SHOP_KEY"), "4:7: `key`: write a variable as $ENV.NAME"],
    [key("key: k\n      assistant: [a]"), '5:7: unknown key "assistant"; did you mean "assistants"?'],
    [key("key: k").replace("auth", "auht"), '1:1: unknown key "auht"; did you mean "auth"?'],
    ["auth:\n  jwt: { issuer: me }", "2:3: `jwt` needs either `secret` or `jwks_url`"],
  ])("a broken agent.yml stops start-up: %j", async (text, message) => {
    const app = await scratch({ "agent/agent.yml": text });
    const { code, stderr } = await app.cli(["serve", "--port", "0"]);
    expect(stderr).toContain(`agent/agent.yml:${message}`);
    expect(code).toBe(1);
  });
});
