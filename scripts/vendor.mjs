// Rebuilds the libraries that the binary embeds, from the versions in package.json and Cargo.lock. The results are
// committed, so that `cargo install` needs no Node. With --check it writes nothing, and fails if one is stale.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { build } from "esbuild";

const ROOT = join(import.meta.dirname, "..");
const ENGLISH_ONLY = 'export { default as en } from "./en.js";\n';

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** The name and licence of the package in `folder`. */
function notice(folder) {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const file = readdirSync(join(ROOT, folder)).find((file) => /^licen[cs]e/i.test(file));
  const licence = file ? read(`${folder}/${file}`).trim().replaceAll("*/", "* /") : `Licence: ${license}`;
  return `/*! ${name} ${version}, built by scripts/vendor.mjs. Do not edit.\n\n${licence}\n*/\n`;
}

/** The code, under a notice for each package in it. */
async function bundle(contents, options) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    preserveSymlinks: true,
    bundle: true,
    minify: true,
    lineLimit: 500,
    legalComments: "none",
    target: "es2022",
    metafile: true,
    write: false,
    ...options,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^(?!\().*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map(notice).join("") + outputFiles[0].text;
}

/** A library for isolates. It gets Node's modules from the runtime. */
function library(specifier) {
  const ours = {
    name: "our-modules",
    setup(bundler) {
      bundler.onResolve(
        { filter: /^(buffer|events|process|punycode|string_decoder|util)\/?$/ },
        ({ path, importer }) =>
          importer.includes("node_modules") ? { path: `node:${path.replace("/", "")}`, external: true } : undefined,
      );
    },
  };
  return bundle(`module.exports = require("${specifier}")`, {
    format: "cjs",
    plugins: [ours],
    keepNames: true,
    define: { "process.env.NODE_DEBUG": "false" },
  });
}

function zodCode() {
  const englishOnly = {
    name: "english-only",
    setup: (bundler) => bundler.onLoad({ filter: /locales[\\/]index\.js$/ }, () => ({ contents: ENGLISH_ONLY })),
  };
  return bundle('export * from "zod"; export { default } from "zod";', {
    format: "cjs",
    plugins: [englishOnly],
    // zod keeps its settings on the global object, which must stay clean between runs.
    define: { globalThis: "zodGlobals" },
    banner: { js: '"use strict";const zodGlobals={};' },
  });
}

/** zod's declaration files as ambient modules in one file, for apps that have no node_modules. */
function zodTypes() {
  const moduleName = (path) => (path === "index" ? "zod" : `zod/bundled/${path}`);
  const paths = new Set(["index"]);
  let types = notice("node_modules/zod");
  for (const path of paths) {
    const source = path === "v4/locales/index" ? ENGLISH_ONLY : read(`node_modules/zod/${path}.d.ts`);
    const body = source
      .replace(/^(export )?declare /gm, "$1")
      .replace(/(from |import\()"(\.[^"]*)\.js"/g, (_, keyword, specifier) => {
        const imported = posix.join(posix.dirname(path), specifier);
        paths.add(imported);
        return `${keyword}"${moduleName(imported)}"`;
      });
    types += `declare module "${moduleName(path)}" {\n${body}}\n`;
  }
  return types;
}

/** The data of genai-prices without its prose, in the parts that crates/models/src/prices/list.rs reads one at a time. */
function priceList() {
  const metadata = execFileSync(
    "cargo",
    ["metadata", "--locked", "--filter-platform=host-tuple", "--format-version=1"],
    {
      cwd: ROOT,
      maxBuffer: 1 << 28,
    },
  );
  const { version, manifest_path } = JSON.parse(metadata).packages.find(({ name }) => name === "genai-prices");
  const [data, licence] = ["data/prices.json", "LICENSE"].map((file) =>
    readFileSync(join(dirname(manifest_path), file), "utf8"),
  );

  const [anyModel, providers, priced] = [{ id: "any", match: { contains: "" }, prices: {} }, [], {}];
  for (const { id, name, api_pattern, model_match, fallback_model_providers, models } of JSON.parse(data)) {
    providers.push({ id, name, api_pattern, model_match, models: [anyModel] });
    const own = models.map(({ id, match, prices }) => ({ id, match, prices }));
    priced[id] = {
      fallbacks: fallback_model_providers ?? [],
      provider: { id, name, api_pattern, fallback_model_providers, models: own },
    };
  }
  const notice = `From genai-prices ${version}, by scripts/vendor.mjs. Do not edit.\n\n${licence}`;
  return `${JSON.stringify({ notice, providers, priced }).replace(/{"id":(?!"any")/g, "\n$&")}\n`;
}

const files = {
  "crates/models/vendor/prices.json": priceList(),
  "runtime-js/vendor/lib/assert.js": await library("assert/"),
  "runtime-js/vendor/lib/buffer.js": await library("buffer/"),
  "runtime-js/vendor/lib/events.js": await library("events/"),
  "runtime-js/vendor/lib/punycode.js": await library("punycode/punycode.js"),
  "runtime-js/vendor/lib/readable-stream.js": await library("readable-stream"),
  "runtime-js/vendor/lib/statuses.js": await library("statuses"),
  "runtime-js/vendor/lib/string_decoder.js": await library("string_decoder/"),
  "runtime-js/vendor/lib/url.js": await library("url/"),
  "runtime-js/vendor/lib/util.js": await library("util/"),
  "runtime-js/vendor/lib/web-streams.js": await library("web-streams-polyfill"),
  "runtime-js/vendor/lib/zod.js": await zodCode(),
  "runtime-js/vendor/zod.d.ts": zodTypes(),
  "playground/vendor/libraries.js": await bundle(read("playground/vendor/libraries.d.ts"), { format: "esm" }),
};

for (const [path, content] of Object.entries(files)) {
  const file = join(ROOT, path);
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } else if (!existsSync(file) || read(path) !== content) {
    console.error(`${path} is stale: run \`npm run vendor\``);
    process.exitCode = 1;
  }
}
