//! Generates the TypeScript of all that crosses between the host and the runtime, and tests that it is current.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};
use yao_agent_loop::ToolVerdict;

use super::batches::ChunkEvent;
use super::calls::HostCall;
use super::net::FetchEvent;
use crate::classes::model::Piece;
use crate::classes::script::{ClassEvent, Parsed, Spent};
use crate::classes::serve::Served;
use crate::classes::step::Prepared;
use crate::hooks::task::Task;
use crate::inspect::FoundTool;
use crate::script_tools::Executed;

const FILE: &str = "../../runtime-js/generated/host.d.ts";

const HEADING: &str =
    "// Generated from the Rust types by `./dev generate`. The list of calls is crates/engine/src/host/calls.rs.\n";

pub struct Declarations {
    config: Config,
    calls: String,
    /// By name.
    types: BTreeMap<String, String>,
    visited: HashSet<TypeId>,
}

impl Declarations {
    pub fn add_call<Params: TS + 'static, Reply: TS + 'static>(&mut self, method: &str) {
        let (params, reply) = (Params::name(&self.config), Reply::name(&self.config));
        self.calls += &format!("  {method:?}: {{ params: {params}; reply: {reply} }};\n");
        self.visit::<Params>();
        self.visit::<Reply>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
            // A script passes any value, and `JSON.stringify` makes JSON of it.
            let declaration = if name == "JsonValue" { "type JsonValue = unknown;".into() } else { declaration };
            let earlier = self.types.insert(name.clone(), declaration.clone());
            assert!(earlier.is_none_or(|earlier| earlier == declaration), "two types are named {name}");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, calls: String::new(), types: BTreeMap::new(), visited: HashSet::new() };
    HostCall::declare(&mut all);
    // What the host asks of a script, and then what a script answers.
    all.visit::<(Task, ChunkEvent, ClassEvent, Spent, FetchEvent)>();
    all.visit::<(Served, Prepared, Piece, Parsed, ToolVerdict, FoundTool, Executed)>();
    let types: String = all.types.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
    let text = format!("{HEADING}\nexport interface HostCalls {{\n{}}}\n{types}", all.calls);
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_generated_typescript_is_current() {
    let (file, generated) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE), generate());
    if std::env::var_os("WRITE_GENERATED").is_some() {
        std::fs::write(&file, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(&file).unwrap() == generated, "it is out of date: run ./dev generate");
}
