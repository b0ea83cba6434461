import { randomUUID } from "node:crypto";
import postgres from "postgres";
import { afterAll, beforeAll, describe, onTestFinished } from "vitest";
import type { App, HttpOptions } from "./app";
import type { Json } from "./http";

/** A server on which tests may create databases. `scripts/with-postgres` provides one. */
export const POSTGRES_URL = process.env.POSTGRES_URL;

/** An empty store. `args` tells `serve` to use it. */
export class TestStore {
  readonly #database = `yao_test_${randomUUID().replaceAll("-", "")}`;

  constructor(readonly kind: "sqlite" | "postgres") {}

  get url(): URL {
    const url = new URL(POSTGRES_URL ?? "postgres://unset");
    url.pathname = this.#database;
    return url;
  }

  get args(): string[] {
    return this.kind === "sqlite" ? [] : ["--store", this.url.href];
  }

  create(): Promise<void> {
    return this.#administer(`CREATE DATABASE ${this.#database} TEMPLATE template0`);
  }

  drop(): Promise<void> {
    return this.#administer(`DROP DATABASE ${this.#database} WITH (FORCE)`);
  }

  async #administer(statement: string): Promise<void> {
    if (this.kind === "sqlite") return;
    const sql = postgres(POSTGRES_URL ?? "", { max: 1 });
    await sql.unsafe(statement).finally(() => sql.end());
  }
}

/** Runs a suite once for each kind of store. Its tests share that store; on SQLite each app has its own. */
export function onBothStores(title: string, suite: (store: TestStore) => void): void {
  for (const store of [new TestStore("sqlite"), new TestStore("postgres")]) {
    describe.skipIf(store.kind === "postgres" && !POSTGRES_URL)(`${title} (${store.kind})`, () => {
      beforeAll(() => store.create());
      afterAll(() => store.drop());
      suite(store);
    });
  }
}

/** A store for this test alone. */
export async function ownStore(kind: TestStore["kind"]): Promise<TestStore> {
  const store = new TestStore(kind);
  await store.create();
  onTestFinished(() => store.drop());
  return store;
}

export const sessionPath = (chat: string) => `/v1/chat/sessions/${encodeURIComponent(chat)}`;

/** A chat's stored messages, or none if there is no such chat. */
export async function storedMessages(app: App, chat: string, options?: HttpOptions): Promise<Json[]> {
  const reply = await app.get(`${sessionPath(chat)}/messages?limit=1000`, options);
  if (reply.status !== 200 && reply.status !== 404) throw new Error(`reading ${chat} failed: ${reply.body}`);
  return reply.json.messages ?? [];
}

/** The `content` of each stored message. */
export async function storedTexts(app: App, chat: string, options?: HttpOptions): Promise<Json[]> {
  return (await storedMessages(app, chat, options)).map((message) => message.props.content);
}
