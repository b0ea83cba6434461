// Which files of a Rust crate import which. It reads the source as text, so a path that a macro builds is not seen.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

interface Module {
  file: string;
  parent?: Module;
  children: Map<string, Module>;
  /** The path that each name of a `use` stands for. */
  names: Map<string, string[]>;
  /** Every path in the file, in a `use` or inline. */
  paths: string[][];
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const MOD = /((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))? )?\bmod (\w+);/g;
const USE = /(pub(?:\([^)]*\))? )?\buse ([\w\s:,{}*]+);/g;

/** For each file under `src`, the other files whose items it names. Test-only code is left out. */
export function importsOf(src: string): Map<string, Set<string>> {
  const imports = new Map<string, Set<string>>();
  const visit = (module: Module) => {
    const targets = module.paths.flatMap((path) => definer(module, path) ?? []).filter((other) => other !== module);
    imports.set(relative(src, module.file), new Set(targets.map(({ file }) => relative(src, file))));
    module.children.forEach(visit);
  };
  for (const root of ["lib.rs", "main.rs"].map((name) => join(src, name)).filter(existsSync)) visit(read(root));
  return imports;
}

function read(file: string, parent?: Module): Module {
  const keepFileName = (text: string) => (/^"[\w/]+\.rs"$/.test(text) ? text : "");
  const code = withoutTests(readFileSync(file, "utf8").replace(COMMENT_OR_LITERAL, keepFileName));
  const uses = [...code.matchAll(USE)].flatMap(([, pub, tree]) =>
    flatten(tree).map((use) => ({ ...use, isPublic: !!pub })),
  );
  const body = code.replace(USE, "").replace(MOD, "");
  const [words, inline] = [new Set(body.match(/\w+/g)), body.match(/\w+(::\w+)+/g) ?? []];
  // A name that is only passed on is an import of the files that take it from here.
  const used = uses.filter(({ name, isPublic }) => !isPublic || words.has(name));
  const module: Module = {
    file,
    parent,
    children: new Map(),
    names: new Map(uses.map(({ name, path }) => [name, path])),
    paths: [...used.map(({ path }) => path), ...inline.map((path) => path.split("::"))],
  };
  const folder = /^(lib|main|mod)\.rs$/.test(basename(file)) ? dirname(file) : file.replace(/\.rs$/, "");
  for (const [, attributes, name] of code.matchAll(MOD)) {
    const named = /path = "(.+?)"/.exec(attributes)?.[1];
    const places = named ? [join(dirname(file), named)] : [join(folder, `${name}.rs`), join(folder, name, "mod.rs")];
    module.children.set(name, read(places.find(existsSync) ?? places[0], module));
  }
  return module;
}

/** Drops each item under `#[cfg(test)]`, which ends at a `;` or at the brace that closes its first. */
function withoutTests(code: string): string {
  const start = code.indexOf("#[cfg(test)]");
  if (start === -1) return code;
  let [end, depth] = [start, 0];
  for (; end < code.length; end++) {
    depth += Number(code[end] === "{") - Number(code[end] === "}");
    if (depth <= 0 && ";}".includes(code[end])) break;
  }
  return code.slice(0, start) + withoutTests(code.slice(end + 1));
}

/** `a::{self, b::{c as d}}` gives the name `a` for `a`, and `d` for `a::b::c`. */
function flatten(tree: string): { name: string; path: string[] }[] {
  const group = /([\w:]*)\{([^{}]*)\}/.exec(tree);
  const items = (list: string) => list.split(",").flatMap((item) => item.trim() || []);
  if (group) return flatten(tree.replace(group[0], `${items(group[2]).map((item) => group[1] + item)}`));
  return items(tree).map((item) => {
    const [written, alias] = item.split(" as ");
    const path = written.replace(/::self$/, "").split("::");
    return { name: alias ?? path[path.length - 1], path };
  });
}

/**
 * The module that defines what `path` names, through any re-exports. A path to another crate stays in `module`.
 * One that ends at a module gives nothing: the paths that go through that module are what counts.
 */
function definer(module: Module, [first, ...rest]: string[]): Module | undefined {
  if (first === undefined) return undefined;
  if (first === "crate") return module.parent ? definer(module.parent, [first, ...rest]) : definer(module, rest);
  if (first === "self") return definer(module, rest);
  if (first === "super") return module.parent && definer(module.parent, rest);
  const [child, imported] = [module.children.get(first), first !== "*" && module.names.get(first)];
  // A function may share its module's name, as in `pub use shell::shell`.
  if (child && (rest.length > 0 || !imported)) return definer(child, rest);
  return imported && (child || imported[0] !== first) ? definer(module, [...imported, ...rest]) : module;
}
