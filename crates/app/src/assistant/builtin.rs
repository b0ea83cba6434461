//! The `__yao.*` assistants: ordinary ones, whose files in `builtin/` are part of the binary.

use std::path::Path;

use yao_compile::Compiler;

use super::Draft;
use crate::document::Syntax;
use crate::reader::Reader;
use crate::{Settings, prompt};

struct Builtin {
    name: &'static str,
    /// The role whose connector it uses, unless agent.yml gives it one by name.
    role: &'static str,
    package: &'static str,
    prompts: &'static str,
    hooks: Option<&'static str>,
}

macro_rules! builtin {
    ($name:literal, $role:literal, $hooks:expr) => {
        Builtin {
            name: $name,
            role: $role,
            package: include_str!(concat!("../../builtin/", $name, "/package.yao")),
            prompts: include_str!(concat!("../../builtin/", $name, "/prompts.yml")),
            hooks: $hooks,
        }
    };
}

const BUILTINS: [Builtin; 5] = [
    builtin!("keyword", "light", Some(include_str!("../../builtin/keyword/src/index.ts"))),
    builtin!("needsearch", "light", Some(include_str!("../../builtin/needsearch/src/index.ts"))),
    builtin!("prompt", "light", None),
    builtin!("title", "light", None),
    builtin!("vision", "vision", None),
];

pub fn drafts(reader: &mut Reader, compiler: &mut Compiler, settings: &Settings) -> Vec<Draft> {
    let draft = |builtin: &Builtin| {
        let folder = Path::new("__yao").join(builtin.name);
        let path = folder.join("package.yao");
        let file = reader.parse(&path, builtin.package.to_owned(), Syntax::Jsonc);
        let mut draft = Draft::new(reader, format!("__yao.{}", builtin.name), &path, file);
        draft.built_in = true;
        draft.package.connector = settings.role(builtin.name).or_else(|| settings.role(builtin.role)).map(String::from);
        draft.prompts = prompt::parse(reader, &folder, &folder.join("prompts.yml"), builtin.prompts);
        let entry = format!("__yao/{}/src/index.ts", builtin.name);
        draft.entry = builtin.hooks.map(|source| compiler.add_source(entry, source.to_owned()));
        draft
    };
    BUILTINS.iter().map(draft).collect()
}
