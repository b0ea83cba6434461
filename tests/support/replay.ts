import type { App } from "./app";
import { type Json, stub } from "./http";

/** Runs one request from the terminal, recorded. */
export async function record(app: App, id: string, ...args: string[]): Promise<Json> {
  const { stdout } = await app.cli(["run", id, "What is good?", "--record", "--json", ...args]);
  return JSON.parse(stdout);
}

export async function replay(app: App, run: Json, ...args: string[]): Promise<Json> {
  const { code, stdout, stderr } = await app.cli(["replay", run.request_id, "--json", ...args]);
  if (!stdout) throw new Error(stderr);
  return { code, stderr, ...JSON.parse(stdout) };
}

/** A service that answers with how often it has been called. */
export async function counter() {
  let calls = 0;
  const service = await stub(() => ++calls);
  return { service, grant: { permissions: { net: [service.host] } } };
}

/** Saves a run as a test, and gives the path of its file. */
export async function save(app: App, run: Json): Promise<string> {
  const { saved, stderr } = await replay(app, run, "--save");
  if (!saved) throw new Error(stderr);
  return saved.path;
}
