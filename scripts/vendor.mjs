// Rebuilds the libraries that the binary embeds, from the versions in package.json. The results are committed, so
// that `cargo install` needs no Node. With --check it writes nothing, and fails if a committed file is stale.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { build } from "esbuild";

const ROOT = join(import.meta.dirname, "..");
const ENGLISH_ONLY = 'export { default as en } from "./en.js";\n';

const read = (path) => readFileSync(join(ROOT, path), "utf8");

function notice(name) {
  const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
  const licence = read(`node_modules/${name}/LICENSE`).trim().replaceAll("*/", "* /");
  return `/*! ${name} ${version}, built by scripts/vendor.mjs. Do not edit.\n\n${licence}\n*/\n`;
}

async function bundle(contents, options) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    lineLimit: 500,
    legalComments: "none",
    target: "es2022",
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

async function zodCode() {
  const englishOnly = {
    name: "english-only",
    setup: (bundler) => bundler.onLoad({ filter: /locales[\\/]index\.js$/ }, () => ({ contents: ENGLISH_ONLY })),
  };
  const code = await bundle('export * from "zod"; export { default } from "zod";', {
    format: "cjs",
    plugins: [englishOnly],
    // zod keeps its settings on the global object, which must stay clean between runs.
    define: { globalThis: "zodGlobals" },
    banner: { js: '"use strict";const zodGlobals={};' },
  });
  return notice("zod") + code;
}

/** zod's declaration files as ambient modules in one file, for apps that have no node_modules. */
function zodTypes() {
  const moduleName = (path) => (path === "index" ? "zod" : `zod/bundled/${path}`);
  const paths = new Set(["index"]);
  let types = notice("zod");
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

async function playgroundLibraries() {
  const code = await bundle(read("playground/vendor/libraries.d.ts"), { format: "esm" });
  return ["preact", "htm", "marked"].map(notice).join("") + code;
}

const files = {
  "runtime-js/vendor/zod.js": await zodCode(),
  "runtime-js/vendor/zod.d.ts": zodTypes(),
  "playground/vendor/libraries.js": await playgroundLibraries(),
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
