import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, onTestFailed, onTestFinished } from "vitest";
import { connector, type Files, writeFiles } from "./files";
import { type Json, LiveReply, type Reply } from "./http";
import { Model, type ModelReply } from "./model";
import { BINARY, Child, type Env, type Exit } from "./process";
import { ReplayCheck } from "./replay-check";

export interface AppOptions {
  /** What the model answers, in order. After these it says "ok". */
  replies?: ModelReply[];
  /** Further arguments of `serve`. */
  args?: string[];
  env?: Env;
  /** Starts from an empty folder, without `assistants/` and the connector `mock`. */
  bare?: boolean;
}

export interface HttpOptions {
  /** Text is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** A bearer token. */
  key?: string;
  signal?: AbortSignal;
}

export interface AskOptions extends HttpOptions {
  chat?: string;
  stream?: boolean;
  /** Asks for the CUI format. */
  cui?: boolean;
  /** Further fields of the request. */
  body?: Record<string, unknown>;
}

/** One user message, or a whole conversation. */
export type Input = string | object[];

/** An app in a temporary folder, with its scripted model at `$ENV.MODEL_URL`. */
export class App {
  readonly model = new Model();
  root = "";
  /** `http://127.0.0.1:PORT`, once started. */
  url = "";
  #server: Child | undefined;
  #children: Child[] = [];
  readonly #replays = new ReplayCheck();

  constructor(readonly options: AppOptions = {}) {}

  async create(files: Files | Files[]): Promise<void> {
    await this.model.server.listen();
    this.model.script(...(this.options.replies ?? []));
    this.root = realpathSync(mkdtempSync(join(tmpdir(), "yao-agent-")));
    if (!this.options.bare) {
      mkdirSync(this.path("assistants"));
      this.write(connector("mock"));
    }
    this.write(files);
  }

  async remove(): Promise<void> {
    await Promise.allSettled(this.#children.map((child) => child.stop()));
    this.#replays.replay(this.root);
    this.model.server.close();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(files: Files | Files[]): void {
    this.#replays.replay(this.root);
    for (const set of [files].flat()) writeFiles(this.root, set);
  }

  /** Starts a command of the binary in the app's folder. */
  spawn(args: string[], options: { env?: Env; cwd?: string } = {}): Child {
    const env = { MODEL_URL: this.model.url, ...this.options.env, ...options.env };
    const recording = this.#replays.beforeSpawn(this.root, args, env);
    const child = new Child(BINARY, args, { cwd: this.path(options.cwd ?? "."), env: { ...recording, ...env } });
    this.#children.push(child);
    return child;
  }

  /** Runs a command of the binary to its end. */
  cli(args: string[], options: { stdin?: string; env?: Env; cwd?: string } = {}): Promise<Exit> {
    return this.spawn(args, options).finish(options.stdin);
  }

  /** Starts `serve` on a free port. After `stop` it starts the app again. */
  async start(args = this.options.args ?? []): Promise<void> {
    this.#server = this.spawn(["serve", "--app", this.root, "--port", "0", ...args]);
    const [, port] = await this.#server.printed(/http:\/\/(?:127\.0\.0\.1|0\.0\.0\.0):(\d+)\D/);
    this.url = `http://127.0.0.1:${port}`;
  }

  stop(signal?: NodeJS.Signals): Promise<Exit> {
    return this.server.stop(signal);
  }

  /** The latest `serve` process. */
  get server(): Child {
    if (!this.#server) throw new Error("the app has not been started");
    return this.#server;
  }

  /** What the server has printed so far. It can lag behind a reply: wait with `logged` or `expect.poll`. */
  get log(): string {
    return this.#server?.output ?? "";
  }

  /** Waits for the text to appear in the log, and gives the log. */
  async logged(wanted: string | RegExp): Promise<string> {
    const literally = (text: string) => new RegExp(text.replace(/[^\w\s]/g, "\\$&"));
    await this.server.printed(typeof wanted === "string" ? literally(wanted) : wanted);
    return this.log;
  }

  /** Sends a request, and returns as soon as the response's headers have come. */
  async open(method: string, path: string, { body, headers, key, signal }: HttpOptions = {}): Promise<LiveReply> {
    const response = await fetch(this.url + path, {
      method,
      signal,
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return new LiveReply(response);
  }

  async http(method: string, path: string, options?: HttpOptions): Promise<Reply> {
    return (await this.open(method, path, options)).finish();
  }

  get(path: string, options?: HttpOptions): Promise<Reply> {
    return this.http("GET", path, options);
  }

  post(path: string, body?: unknown, options?: HttpOptions): Promise<Reply> {
    return this.http("POST", path, { ...options, body });
  }

  /** Starts a completion, streamed unless told otherwise, to be read bit by bit. */
  begin(model: string, input: Input = "hi", options: AskOptions = {}): Promise<LiveReply> {
    const { chat, cui, stream = true } = options;
    const messages = typeof input === "string" ? [{ role: "user", content: input }] : input;
    return this.open("POST", "/v1/chat/completions", {
      ...options,
      headers: { ...(chat && { "x-yao-chat": chat }), ...(cui && { "x-yao-accept": "cui-web" }), ...options.headers },
      body: { model, messages, ...(stream && { stream }), ...options.body },
    });
  }

  /** One whole completion, unstreamed unless told otherwise. */
  async ask(model: string, input?: Input, options?: AskOptions): Promise<Reply> {
    return (await this.begin(model, input, { stream: false, ...options })).finish();
  }

  /** The CUI frames of one whole completion. */
  async frames(model: string, input?: Input, options?: AskOptions): Promise<Json[]> {
    return (await this.ask(model, input, { stream: true, cui: true, ...options })).events;
  }
}

function showLogOnFailure(app: App): void {
  onTestFailed(() => {
    if (app.log) console.error(`The server's log:\n${app.log.slice(-8000)}`);
  });
}

/** An app for this test, not yet served: for commands, or for a `start` of the test's own. */
export async function scratch(files: Files | Files[] = {}, options?: AppOptions): Promise<App> {
  const app = new App(options);
  onTestFinished(() => app.remove());
  showLogOnFailure(app);
  await app.create(files);
  return app;
}

/** An app that is served until this test ends. */
export async function serve(files: Files | Files[], options?: AppOptions): Promise<App> {
  const app = await scratch(files, options);
  await app.start();
  return app;
}

/** One server for all the tests of a file or a `describe`. Its model is reset before each: use `model.script`. */
export function serveShared(files: Files | Files[], options?: Omit<AppOptions, "replies">): App {
  const app = new App(options);
  beforeAll(async () => {
    await app.create(files);
    await app.start();
  });
  beforeEach(() => {
    app.model.reset();
    showLogOnFailure(app);
  });
  afterAll(() => app.remove());
  return app;
}
