// Starts the processes of a measurement, all on loopback, and ends them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

export const BENCH = resolve(import.meta.dirname, "..");
export const APP = join(BENCH, "app");
const BINARY = resolve(
  BENCH,
  "..",
  process.env.YAO_AGENT ?? join(process.env.CARGO_TARGET_DIR ?? "target", "release/yao-agent"),
);

// Not the system's temporary folder, which may be in memory and would make durable writes free.
const scratchRoot = join(BENCH, ".scratch", String(process.pid));
const running = new Set();

process.on("exit", () => {
  for (const server of running) server.process.kill("SIGKILL");
  rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

export function scratchFolder() {
  mkdirSync(scratchRoot, { recursive: true });
  return mkdtempSync(join(scratchRoot, "run-"));
}

class Server {
  url = "";
  /** The end of what it has printed. */
  log = "";

  static async start(program, args, env = {}) {
    const server = new Server();
    server.process = spawn(program, args, { env: { PATH: process.env.PATH, ...env } });
    running.add(server);
    server.exited = once(server.process, "exit").finally(() => running.delete(server));
    server.url = await new Promise((listening, failed) => {
      for (const stream of [server.process.stdout, server.process.stderr]) {
        stream.on("data", (text) => {
          server.log = (server.log + text).slice(-8000);
          const found = server.url === "" && /listening on (http:\/\/[\d.:]+)/.exec(server.log);
          if (found) listening(found[1]);
        });
      }
      server.exited.then(() => failed(new Error(`${program} exited:\n${server.log}`)), failed);
    });
    return server;
  }

  get residentMb() {
    return this.#status("VmRSS");
  }

  get peakMb() {
    return this.#status("VmHWM");
  }

  async stop() {
    this.process.kill("SIGKILL");
    await this.exited;
  }

  #status(field) {
    const status = readFileSync(`/proc/${this.process.pid}/status`, "utf8");
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  }
}

export function startModel() {
  return Server.start(process.execPath, [join(BENCH, "support/model.js")]);
}

/** With default settings. `modelUrl` is the mock's address, with the path that picks its reply. */
export function startYaoAgent(modelUrl, app = APP) {
  const args = ["serve", "--app", app, "--port", "0", "--store", join(scratchFolder(), "store.db")];
  return Server.start(BINARY, args, { MODEL_URL: modelUrl });
}

export function startPeer(name, modelUrl) {
  return Server.start(process.execPath, [join(BENCH, `peers/${name}.js`)], { MODEL_URL: modelUrl });
}
