// Files that import one another in a circle can only be understood together, so such groups stay small.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importsOf } from "./support/rust-imports";

const CRATES = join(import.meta.dirname, "../crates");
const LARGEST_CIRCLE = 3;

/** Each group of files that all reach one another. */
function circles(imports: Map<string, Set<string>>): string[][] {
  const reachedFrom = (file: string) => {
    const reached = new Set([file]);
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached;
  };
  const files = [...imports.keys()].sort();
  const reach = new Map(files.map((file) => [file, reachedFrom(file)]));
  const groupOf = (file: string) => files.filter((other) => reach.get(file)?.has(other) && reach.get(other)?.has(file));
  return files.map(groupOf).filter((group, at) => group.length > 1 && group[0] === files[at]);
}

test.each(readdirSync(CRATES))(`no circle of imports in %s has more than ${LARGEST_CIRCLE} files`, (crate) => {
  const tooLarge = circles(importsOf(join(CRATES, crate, "src"))).filter((files) => files.length > LARGEST_CIRCLE);
  expect(tooLarge).toEqual([]);
});

test("every form of path counts as an import, and declarations, comments and tests do not", () => {
  const src = mkdtempSync(join(tmpdir(), "yao-agent-imports-"));
  onTestFinished(() => rmSync(src, { recursive: true }));
  const sources = {
    "lib.rs": "mod a; pub mod b; mod e; #[cfg(test)] mod tests; pub use b::{D as Renamed}; struct Root;",
    "a.rs": "use crate::{b::{self, c::C}, Renamed}; use serde::Serialize;",
    "b/mod.rs": "pub mod c; mod d; pub use self::d::D; fn f() -> D { c::run() }",
    "b/c.rs": "use super::*; fn run() { crate::e::run() }",
    "b/d.rs": 'const A: &str = "crate::Root"; // crate::Root\n #[cfg(test)] mod tests { fn f() {} use crate::Root; }',
    "e.rs": "use super::a::A;",
  };
  for (const [file, code] of Object.entries(sources)) {
    mkdirSync(dirname(join(src, file)), { recursive: true });
    writeFileSync(join(src, file), code);
  }

  const imports = importsOf(src);
  expect(Object.fromEntries([...imports].map(([file, others]) => [file, [...others].sort()]))).toEqual({
    "lib.rs": [],
    "a.rs": ["b/c.rs", "b/d.rs"],
    "b/mod.rs": ["b/c.rs", "b/d.rs"],
    "b/c.rs": ["b/mod.rs", "e.rs"],
    "b/d.rs": [],
    "e.rs": ["a.rs"],
  });
  expect(circles(imports)).toEqual([["a.rs", "b/c.rs", "b/mod.rs", "e.rs"]]);
});
