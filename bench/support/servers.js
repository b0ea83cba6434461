// Starts the processes of a measurement, all on loopback, and ends them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { rootCertificates } from "node:tls";

export const BENCH = resolve(import.meta.dirname, "..");
export const APP = join(BENCH, "app");
export const APPROVALS_APP = join(BENCH, "approvals");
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
          const found = server.url === "" && /listening on (https?:\/\/[\d.:]+)/.exec(server.log);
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

  /** The CPU time that it has used. Linux counts it in hundredths of a second. */
  get cpuSeconds() {
    const fields = readFileSync(`/proc/${this.process.pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }

  /** A binary that is being trained writes its profile as it exits, so the default lets it do that. */
  async stop(signal = "SIGTERM") {
    this.process.kill(signal);
    await this.exited;
  }

  #status(field) {
    const status = readFileSync(`/proc/${this.process.pid}/status`, "utf8");
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  }
}

const [KEY, CERTIFICATE, ROOTS] = ["key", "certificate", "roots"].map((name) => join(scratchRoot, `${name}.pem`));

export const modelCertificate = () => readFileSync(CERTIFICATE, "utf8");

/** Makes a certificate that only this run's processes trust, and so comes before any other server. */
export async function startModel() {
  mkdirSync(scratchRoot, { recursive: true });
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=mock";
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
  const args = [...`${request} ${extensions}`.split(" "), "-keyout", KEY, "-out", CERTIFICATE];
  execFileSync("openssl", args, { stdio: "pipe" });
  // With the public roots, since loading those is part of the first call to a hosted provider.
  writeFileSync(ROOTS, [...rootCertificates, modelCertificate()].join("\n"));
  const model = await Server.start(process.execPath, [join(BENCH, "support/model.js"), KEY, CERTIFICATE]);
  return Object.assign(model, { plainUrl: /(\S+) is plain/.exec(model.log)[1] });
}

/** With default settings. `modelUrl` is the mock's address, with the path that picks its reply. */
export function startYaoAgent(
  modelUrl,
  { app = APP, store = join(scratchFolder(), "store.db"), binary = BINARY } = {},
) {
  const args = ["serve", "--app", app, "--port", "0", "--store", store];
  return Server.start(binary, args, { MODEL_URL: modelUrl, SSL_CERT_FILE: ROOTS });
}

const BUN = join(BENCH, "node_modules/.bin/bun");
const peerFile = (name) => join(BENCH, `peers/${name}.js`);

/** Each peer's command, by its name in the table. */
export const PEERS = {
  Bun: [BUN, "--no-install", "--no-env-file", peerFile("bun")],
  "Node proxy": [process.execPath, peerFile("proxy")],
  "AI SDK": [process.execPath, peerFile("ai-sdk")],
  Mastra: [process.execPath, peerFile("mastra")],
};

export function versions() {
  const { dependencies } = JSON.parse(readFileSync(join(BENCH, "package.json"), "utf8"));
  const { bun, ai, "@mastra/core": mastra } = dependencies;
  return `Node ${process.versions.node}, Bun ${bun}, AI SDK ${ai}, Mastra ${mastra}`;
}

/** Bun's crash reports, and Mastra's telemetry and list of providers, would each reach the internet. */
const OFFLINE = { DO_NOT_TRACK: "1", MASTRA_TELEMETRY_DISABLED: "1", MASTRA_OFFLINE: "1" };

/** `modelUrls` has the address of each assistant's model, by the assistant's id. */
export function startPeer(name, modelUrls) {
  const [program, ...args] = PEERS[name];
  const env = { MODEL_URLS: JSON.stringify(modelUrls), NODE_EXTRA_CA_CERTS: CERTIFICATE, NODE_ENV: "production" };
  return Server.start(program, args, { ...env, ...OFFLINE });
}
