//! Prompt files, presets and their `@assets` includes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use compact_str::CompactString;
use regex::{Captures, Regex};
use schemars::JsonSchema;
use serde::Deserialize;
use yao_types::{Message, Role, did_you_mean};

use crate::document::{Document, Shape, Syntax, child, strict};
use crate::env::pattern;
use crate::reader::Reader;
use crate::template::{Template, Variables};

const ROLES: [&str; 5] = ["system", "developer", "user", "assistant", "tool"];
const INCLUDE: &str = "@assets/";
/// YAML lets no bare value start with `@`, so a private-use character stands in for it during parsing.
const DISGUISED_INCLUDE: &str = "\u{e000}assets/";

#[derive(Debug, Clone)]
pub struct Prompt {
    role: Role,
    name: Option<String>,
    content: Template,
}

impl Prompt {
    pub fn render(&self, variables: &dyn Variables) -> Message {
        Message { name: self.name.clone(), ..Message::new(self.role.clone(), self.content.render(variables)) }
    }
}

/// One message for the model.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(expecting = "a prompt with a role and content")]
pub struct Entry {
    /// Usually `system`.
    role: String,
    /// May hold `$SYS.…`, `$ENV.…`, `$CTX.…` and `@assets/…`.
    #[serde(default)]
    content: String,
    name: Option<String>,
}

/// The `prompts.yml` in `owner`'s folder, if it has one.
pub fn read_default(reader: &mut Reader, owner: &Path) -> Option<Vec<Prompt>> {
    let path = reader.find(owner, &["prompts.yml"])?;
    let text = reader.text(&path)?;
    parse(reader, owner, &path, &text)
}

/// The files below `owner`'s `prompts/`, by name. `prompts/a/prompts.yml` also answers to `a`.
pub fn read_presets(reader: &mut Reader, owner: &Path) -> BTreeMap<String, Vec<Prompt>> {
    let mut presets = BTreeMap::new();
    for file in reader.files(&owner.join("prompts"), &[".yml", ".yaml"]) {
        let prompts =
            reader.text(&file.path).and_then(|text| parse(reader, owner, &file.path, &text)).unwrap_or_default();
        let name = file.dotted();
        if let Some(folder) = name.strip_suffix(".prompts") {
            presets.entry(folder.to_owned()).or_insert_with(|| prompts.clone());
        }
        presets.insert(name, prompts);
    }
    presets
}

/// None for a file with nothing in it.
pub fn parse(reader: &mut Reader, owner: &Path, path: &Path, text: &str) -> Option<Vec<Prompt>> {
    static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<Vec<Entry>>);
    let mut file = reader.parse(path, text.replace(INCLUDE, DISGUISED_INCLUDE), Syntax::Yaml)?;
    let entries = reader.decode_file::<Option<Vec<Entry>>>(&mut file, &SHAPE, strict)??;
    Some(build(reader, owner, entries, &file, ""))
}

/// `entries` are the list at `pointer` in `file`.
pub fn build(reader: &mut Reader, owner: &Path, entries: Vec<Entry>, file: &Document, pointer: &str) -> Vec<Prompt> {
    let build_one = |(index, Entry { role, content, name }): (usize, Entry)| {
        let at = |key| child(&child(pointer, index), key);
        let role = role.trim();
        if !ROLES.contains(&role) {
            let message = format!("the role {role:?} is unknown, and is sent as written{}", did_you_mean(role, ROLES));
            reader.warn(file.place(&at("role")), message);
        }
        let content = include_assets(reader, owner, &content.replace(DISGUISED_INCLUDE, INCLUDE), file, &at("content"));
        let env = reader.env;
        let mut warn = |written: &str, message| reader.warn(file.place_of_text(&at("content"), written), message);
        let content = Template::parse(&content, env, &mut warn);
        Prompt { role: Role::from(CompactString::from(role)), name, content }
    };
    entries.into_iter().enumerate().map(build_one).collect()
}

fn include_assets(reader: &mut Reader, owner: &Path, content: &str, file: &Document, pointer: &str) -> String {
    static ASSET: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"@(assets/[^ \t\n@]+\.(?i-u:md|ya?ml|json|txt))(?-u:\b)"));
    if !content.contains(INCLUDE) {
        return content.to_owned();
    }
    if content.trim().starts_with(INCLUDE) && !ASSET.is_match(content) {
        let message = "an included file's path must have no spaces, and end in .md, .txt, .json, .yml or .yaml";
        reader.error(file.place(pointer), message);
    }
    let include = |found: &Captures| {
        let path = owner.join(&found[1]);
        let text = match reader.root.join(&path).canonicalize() {
            Ok(real) if real.starts_with(reader.root) => Ok(reader.text(&path).unwrap_or_default()),
            Ok(_) => Err("it is outside the app's folder"),
            Err(_) => Err("there is no such file"),
        };
        let text = text.unwrap_or_else(|cause| {
            reader.error(file.place_of_text(pointer, &found[1]), format!("cannot include {}: {cause}", path.display()));
            String::new()
        });
        // A whole value ends as YAML's `|` block does.
        text.trim_end_matches('\n').to_owned() + if &found[0] == content { "\n" } else { "" }
    };
    ASSET.replace_all(content, include).into_owned()
}
