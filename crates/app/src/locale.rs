//! Translations of an assistant's name, description and placeholder.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use crate::document::Syntax;
use crate::reader::Reader;

/// A text may refer to another, and that one back to it.
const MAX_NESTING: usize = 4;

type Texts = HashMap<String, String>;

#[derive(Debug, Clone, Default)]
pub struct Locales {
    by_locale: BTreeMap<String, Texts>,
    /// The app-wide translations, for what an assistant's own lack.
    fallback: Option<Arc<Locales>>,
}

impl Locales {
    pub(crate) fn read(reader: &mut Reader, owner: &Path, fallback: Option<Arc<Self>>) -> Arc<Self> {
        let mut by_locale = BTreeMap::new();
        for found in reader.files(&owner.join("locales"), &[".yml", ".yaml"]) {
            let Some(file) = reader.document(&found.path, Syntax::Yaml) else { continue };
            if !(file.value.is_object() || file.value.is_null()) {
                reader.error(file.place(""), "expected keys with their translations, as in `name: Helper`");
            }
            flatten("", &file.value, by_locale.entry(normalise(&found.dotted())).or_default());
        }
        Arc::new(Self { by_locale, fallback })
    }

    /// `text` with each `{{ key }}` filled in. What `locale` lacks comes from English, or else from any locale.
    pub fn translate(&self, text: &str, locale: &str) -> String {
        if self.layers().all(|layer| layer.by_locale.is_empty()) {
            return text.to_owned();
        }
        let mut tables = self.tables(&normalise(locale));
        let text = lookup(&tables, text).unwrap_or(text);
        tables.extend(self.tables("en-us"));
        tables.extend(self.layers().flat_map(|layer| layer.by_locale.values()));
        fill(text, &tables, MAX_NESTING)
    }

    /// The owner's own texts, by locale and dotted key.
    pub fn own(&self) -> &BTreeMap<String, HashMap<String, String>> {
        &self.by_locale
    }

    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.fallback.as_deref())
    }

    /// For `ll-rr`: `ll-rr`, `rr`, then `ll`, of each layer. A file `zh-cn` answers to `zh` and to `cn`.
    fn tables(&self, locale: &str) -> Vec<&Texts> {
        let names = || std::iter::once(locale).chain(locale.rsplit('-'));
        let tables = self.layers().flat_map(|layer| {
            names().filter_map(|name| {
                let by_part = || layer.by_locale.iter().find(|(file, _)| file.split('-').any(|part| part == name));
                layer.by_locale.get(name).or_else(|| by_part().map(|(_, texts)| texts))
            })
        });
        tables.collect()
    }
}

fn normalise(locale: &str) -> String {
    locale.trim().to_lowercase().replace('_', "-")
}

fn flatten(key: &str, value: &Value, texts: &mut Texts) {
    match value {
        Value::Object(nested) => {
            for (name, value) in nested {
                flatten(&if key.is_empty() { name.clone() } else { format!("{key}.{name}") }, value, texts);
            }
        }
        Value::String(text) => drop(texts.insert(key.to_owned(), text.clone())),
        Value::Number(number) => drop(texts.insert(key.to_owned(), number.to_string())),
        Value::Null | Value::Bool(_) | Value::Array(_) => {}
    }
}

fn lookup<'a>(tables: &[&'a Texts], key: &str) -> Option<&'a str> {
    tables.iter().find_map(|texts| texts.get(key)).map(String::as_str)
}

fn fill(mut text: &str, tables: &[&Texts], nesting: usize) -> String {
    let mut filled = String::new();
    while let Some((before, rest)) = text.split_once("{{")
        && let Some((key, after)) = rest.split_once("}}")
    {
        filled += before;
        filled += &match lookup(tables, key.trim()).filter(|_| nesting > 0) {
            Some(found) => fill(found, tables, nesting - 1),
            None => ["{{", key, "}}"].concat(),
        };
        text = after;
    }
    filled + text
}
