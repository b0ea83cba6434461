use std::path::Path;

use crate::{Compiler, Script, Subject, Target, text, transpile};

/// Compiles the first of `files` as the entry.
fn compile(files: &[(&str, &str)]) -> Script {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for (name, content) in files {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), content).unwrap();
    }
    let mut compiler = Compiler::new(&root, &mut Vec::new());
    let entry = compiler.add_file(Path::new(files[0].0));
    Script { graph: compiler.finish(), entry }
}

fn single(source: &str) -> Script {
    compile(&[("a.ts", source)])
}

fn errors(script: &Script) -> Vec<String> {
    script.errors().iter().map(ToString::to_string).collect()
}

#[test]
fn imports_used_only_as_types_are_not_resolved() {
    let script = single("import { T } from './gone';\nimport type U from 'nowhere';\nexport const a: T | U = 1;");
    assert_eq!(errors(&script), [""; 0]);
    assert!(script.module().imports.is_empty());
}

#[test]
fn aliases_of_built_in_modules_are_normalised() {
    let cases = [
        ("@yaoapps/types", "@yao/runtime"),
        ("../../types/yao.ts", "@yao/runtime"),
        ("@thenajs/tools", "@yao/runtime"),
        ("fs/promises", "node:fs/promises"),
        ("zod", "zod"),
        ("reflect-metadata", "empty"),
    ];
    for (specifier, name) in cases {
        let script = single(&format!("import {specifier:?};"));
        assert_eq!(script.module().imports[specifier], Target::Builtin(name.into()));
    }
}

#[test]
fn errors_name_their_place() {
    let cases = [
        ("\n\nexport function Create( {\n", "a.ts:3:26: syntax error"),
        ("const é = 1;\nconst ü = await é;", "a.ts:2:11: top-level await"),
        ("function a() {}\nexport const a = 1;", "a.ts:2:14: syntax error: \"a\" is declared twice"),
        ("\nimport './nothing';", "a.ts:2:8: cannot find \"./nothing\""),
        ("\n\nimport('./nothing');", "a.ts:3:8: cannot find \"./nothing\""),
        ("import 'node:net';", "a.ts:1:8: this file needs Node's built-in module \"node:net\""),
    ];
    for (source, start) in cases {
        let found = errors(&single(source));
        assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
    }
}

#[test]
fn declarations_that_typescript_merges_are_not_duplicates() {
    let script = single(
        "export class A {} export namespace A { export const a = 1; } export enum E { X } export enum E { Y = 1 }
         export namespace N { export const a = 1; } export namespace N { export const b = 2; }
         function f(a: string): void; function f(a: any) {} type T = 1; const T = 1;",
    );
    assert_eq!(errors(&script), [""; 0]);
}

#[test]
fn names_include_what_is_passed_on() {
    let script = compile(&[
        ("a.ts", "export * from './b'; const { Next } = { Next: 1 }; declare const onError: any;"),
        ("b.ts", "function create() {}\nexport { create as Create }; export * from './a';"),
    ]);
    assert_eq!(script.names(), ["Create", "Next"].into());
}

#[test]
fn generated_positions_lead_back_past_text_that_is_not_ascii() {
    let module = transpile("a.ts", "type T = 1;\n\n  const s: string = f('日本語😀', boom());").unwrap();
    let (line, column) =
        module.code.lines().zip(1..).find_map(|(text, line)| Some((line, text.find("boom")?))).unwrap();
    assert_eq!(module.original(line, column as u32 + 1), Some((3, 31)));
}

#[test]
fn a_binding_may_share_a_name_with_the_wrappers_parameters() {
    let code = single("const exports = 1; let require = 2; const module = 3;").module().code.clone();
    assert!(!["const exports ", "let require ", "const module "].iter().any(|clash| code.contains(clash)), "{code}");
}

#[test]
fn only_code_that_may_change_a_global_is_marked() {
    let patching = [
        "leak = 1",
        "[leak] = [1]",
        "Math.random = () => 4",
        "(JSON as any).n++",
        "delete Date.now",
        "[].constructor.x = 1",
        "const m = Math",
        "Object.assign(console, {})",
        "function f() { this.x = 1 }",
        "const keep = (o) => {}; keep(JSON)",
        "[JSON].forEach(() => {})",
        "const all = { JSON }",
        "const f = (o = Math) => o",
        "const f = () => Math",
        "let m; m = null ?? Math",
        "(0, Math).x = 1",
        "export default JSON",
        "class A { m = Math }",
        "const [m] = [Math]",
        "({ a: Math.x } = { a: 1 })",
        "for (Math.x of [1]);",
        "delete Math?.max",
        "declare const JSON: any; JSON.x = 1",
        "declare namespace http { let x: number } http.x = 1",
        "const { prototype } = Array",
        "const { constructor: made } = []",
        "const f = ({ __proto__: p }) => p",
        "const f = (key) => { const { [key]: p } = Array }",
        "const f = (key) => Array[key]",
        "const key = 'constructor'",
        "const p = Array.prototype",
        "Array.prototype.push(1)",
        "const p = Object.getPrototypeOf([])",
        "const p = []?.__proto__",
        "const j = JSON.valueOf()",
        "JSON.__defineGetter__('x', () => 1)",
        "const j = globalThis.JSON",
        "const { JSON: j } = self",
        "new Function('')",
        "const all = [http]",
        "import { log as l } from '@yao/runtime'; l.x = 1",
        "import * as yao from '@yao/runtime'; const all = [yao.http]",
        "export const f = (list) => list.map(JSON)",
    ];
    let harmless = [
        "let n = 0; n++; export const f: Function = (a: any) => { a.b = JSON.stringify(Object.keys(a)) }",
        "const d = (): any => {}; class A { @d() m(@d() p) { this.x = p } }",
        "const has = (o: object) => Object.prototype.hasOwnProperty.call(o, 'a')",
        "exports.a = 1; enum E { A }",
        "const s = JSON.stringify([new Date().toISOString(), Math.max(1, Math.PI), String(1), new Map])",
        "const f = (x) => x instanceof Error || typeof window === 'object' || x === Symbol.iterator",
        "class E extends Error { constructor() { super(); this.name = 'E' } }",
        "declare function Process(): void; declare const log: any; log.Info(Process())",
        "const { max, min: least } = Math",
        "const f = (list) => list?.map(Number).filter(Boolean)",
        "const f = (name) => process.env[name] ?? console?.log?.(undefined, NaN, String.raw`a`)",
        "function f() { a: for (;;) break a; return [...arguments] } export { f as Create }",
        "export { z as y } from 'zod'; export * as all from 'zod'",
        "import { log, http as h, OpenAIProvider } from '@yao/runtime'; log.Info(h.Get(''), [OpenAIProvider])",
        "import * as yao from '@yao/runtime'; yao.log.Info('')",
        "const f = (JSON) => [JSON]; const o = Object.defineProperty({}, 'a', {})",
    ];
    let is_misjudged = |source: &&&str| single(source).module().patches_globals != patching.contains(source);
    assert_eq!(patching.iter().chain(&harmless).filter(is_misjudged).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_near_miss_of_a_hook_is_reported_unless_something_calls_it() {
    let agent =
        |body: &str| single(&format!("import {{ Agent as A }} from '@thenajs/core';\n@A({{}}) class B {{ {body} }}"));
    assert_eq!(
        errors(&agent("beforeTools() {}")),
        ["a.ts:2:18: \"beforeTools\" is not a hook, and nothing calls it; did you mean \"beforeTool\"?"]
    );
    assert_eq!(errors(&agent("logError() {} afterTools() {} afterTool() { this.afterTools() }")), [""; 0]);
    assert_eq!(single("export function create() {}").misspelt_hooks().len(), 1);
    assert_eq!(single("function next() {}\nexport const Create = () => next();").misspelt_hooks(), []);
}

#[test]
fn literal_names_and_calls_that_need_a_grant_are_noted() {
    let script = single(
        "import { readFile as read } from 'node:fs/promises';
         const cable = { connector: 'usb' };
         function Create(ctx) {
           fetch(`https://a.test/${process.env.KEY.trim()}`); read('x'); ctx.agent.Call('b');
           return { connector: 'c', delegate: { agent_id: 'd' } };
         }",
    );
    let subjects: Vec<_> = script.module().mentions().iter().map(|mention| mention.subject.clone()).collect();
    let expected = [
        Subject::Net(Some("https://a.test/".into())),
        Subject::Env("KEY".into()),
        Subject::Read,
        Subject::Assistant("b".into()),
        Subject::Connector("c".into()),
        Subject::Assistant("d".into()),
    ];
    assert_eq!(subjects, expected);
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let saved = [
        "\u{feff}a\r\né".as_bytes().to_vec(),
        "a\ré".as_bytes().to_vec(),
        utf16("\u{feff}a\r\né", u16::to_le_bytes),
        utf16("a\né", u16::to_le_bytes),
        utf16("a\né", u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(text::decode(Path::new("f"), &bytes).unwrap(), "a\né");
    }
    assert_eq!(text::decode(Path::new("f"), b"a\ncaf\xe9").unwrap_err().place.to_string(), "f:2:4");
}
