import { readdirSync, readFileSync } from "node:fs";
import type { App } from "./app";
import type { Files } from "./files";

export const appHooks = (source: string): Files => ({ "agent/src/index.ts": source });

export const settings = (keys: object): Files => ({ "agent/agent.yml": keys });

/** All the bytes of an app's SQLite store and its log, as text. */
export function storeBytes(app: App): string {
  return readdirSync(app.path(".yao-agent"))
    .map((name) => readFileSync(app.path(`.yao-agent/${name}`), "latin1"))
    .join("");
}
