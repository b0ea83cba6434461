// Puts together the apps that yao-agent serves, in scratch folders.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./servers.js";

/** A new app with the files of all those folders. */
export function mergeApps(...folders) {
  const app = scratchFolder();
  for (const folder of folders) cpSync(folder, app, { recursive: true });
  return app;
}

/** Gives an assistant a connector of its own, to the model at `host`. */
export function connect(app, assistant, host) {
  const connector = { type: "openai", options: { host, model: "mock", key: "none" } };
  writeFileSync(join(app, `connectors/${assistant}.conn.yao`), JSON.stringify(connector));
  const file = join(app, "assistants", assistant, "package.yao");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), connector: assistant }));
}
