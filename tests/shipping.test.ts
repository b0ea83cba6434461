// Keeps the Dockerfile, compose.yaml and the release workflow in step with the binary. It starts no container.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { type App, Child, type Env, ownStore, POSTGRES_URL, REPOSITORY, scratch } from "./support";

const read = (path: string) => readFileSync(join(REPOSITORY, path), "utf8");
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found ?? "");

const DOCKERFILE = read("Dockerfile");
const COMPOSE = read("compose.yaml");
const IMAGE_ENV: Env = Object.fromEntries(all(DOCKERFILE, /^ENV (.*)/gm).map((line) => line.split("=")));
const [HEALTH_CHECK, COMMAND] = all(DOCKERFILE, /^ *CMD (.*)/gm).map((list) => JSON.parse(list));

/** The app that compose.yaml mounts. */
async function composeApp(): Promise<App> {
  const app = await scratch({}, { bare: true, env: { YAO_KEY: "secret" } });
  const [folder = ""] = all(COMPOSE, /\$\{APP:-(.*?)\}/g);
  cpSync(join(REPOSITORY, folder), app.root, { recursive: true });
  return app;
}

/** The image's command under its variables, but on a free port and with a store of the test's own. */
function startAsImage(app: App, env: Env = {}): Child {
  return app.spawn(COMMAND, {
    env: { ...IMAGE_ENV, YAO_AGENT_PORT: "0", YAO_AGENT_STORE: app.path("store.db"), ...env },
  });
}

async function portOf(server: Child): Promise<string | undefined> {
  return (await server.printed(/http:\/\/0\.0\.0\.0:(\d+)\D/))[1];
}

test("the server reads each variable that the image and compose.yaml set for it", async () => {
  const { stdout } = await (await scratch()).cli([...COMMAND, "--help"]);
  const named = all(DOCKERFILE + COMPOSE, /(YAO_AGENT_\w+)/g);

  expect(named).toContain("YAO_AGENT_STORE");
  expect(all(stdout, /env: (\w+)/g)).toEqual(expect.arrayContaining(named));
});

test("the image's health check passes until SIGTERM has stopped the server", async () => {
  const server = startAsImage(await composeApp());
  const env = { YAO_AGENT_PORT: await portOf(server) };
  const health = async () => (await new Child(HEALTH_CHECK[0], HEALTH_CHECK.slice(1), { env }).finish()).code;

  expect([await health(), (await server.stop("SIGTERM")).code, await health()]).toEqual([0, 0, 1]);
});

test("the image does not serve an app that has no auth", async () => {
  const { code, stderr } = await startAsImage(await scratch()).exited;

  expect([code, stderr]).toEqual([1, expect.stringContaining("has no `auth`")]);
});

test("the app of compose.yaml has no problems", async () => {
  const { output } = await (await composeApp()).cli(["check"]);

  expect(output).toContain("0 errors, 0 warnings");
});

test.skipIf(!POSTGRES_URL)("two servers that start together on an empty Postgres share the count", async () => {
  const [app, { url }] = [await composeApp(), await ownStore("postgres")];
  const PGPASSWORD = decodeURIComponent(url.password);
  url.password = "";
  const servers = [1, 2].map(() => startAsImage(app, { YAO_AGENT_STORE: url.href, PGPASSWORD }));

  const answers = [];
  for (const server of servers) {
    app.url = `http://127.0.0.1:${await portOf(server)}`;
    answers.push((await app.ask("visits", "Hi", { key: "secret" })).text);
  }
  expect(answers).toEqual(["This is visit 1.", "This is visit 2."]);
});

test("the image's build is given every file that the crates embed", () => {
  const copied = all(read(".dockerignore"), /^!(.*)/gm);
  const sources = readdirSync(join(REPOSITORY, "crates"), { recursive: true, encoding: "utf8" });
  const embedded = sources
    .filter((name) => name.endsWith(".rs"))
    .flatMap((name) =>
      all(read(`crates/${name}`), /include_(?:dir|str|bytes)!\(\s*(?:concat!\()?"([^"]+)"/g).map((path) =>
        path.startsWith("$CARGO_MANIFEST_DIR")
          ? join("crates", name.split("/")[0] ?? "", path.replace("$CARGO_MANIFEST_DIR", ""))
          : join("crates", dirname(name), path),
      ),
    );

  expect(embedded).toContain("playground");
  expect(embedded.filter((path) => !copied.includes(path.split("/")[0] ?? ""))).toEqual([]);
});

test("the image, the workflow and the npm package have the versions of Cargo.toml", () => {
  const cargo = read("Cargo.toml");
  const builds = DOCKERFILE + read(".github/workflows/release.yml");

  const toolchains = new Set(all(builds, /(?:rust:|toolchain install |rustup default )([\d.]+)/g));
  expect([...toolchains]).toEqual(all(cargo, /^rust-version = "(.*)"/gm));
  expect([JSON.parse(read("runtime-js/package.json")).version]).toEqual(all(cargo, /^version = "(.*)"/gm));
});
