//! agent/search.yml, and an assistant's `search` block over it.

use std::path::Path;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Source;
use crate::document::{Document, Shape, Syntax, strict};
use crate::reader::Reader;

#[derive(Debug, Clone, PartialEq)]
pub struct SearchSettings {
    /// Whether package.yao has a `search` block.
    pub declared: bool,
    pub max_results: usize,
    /// `tavily` or `serper`.
    pub provider: Option<String>,
    /// The name of the variable that holds the provider's key.
    pub api_key_env: Option<String>,
    pub base_url: Option<String>,
    pub max_keywords: usize,
    pub language: String,
    pub top_n: usize,
    pub weights: Weights,
    pub custom_prompt: Option<String>,
}

/// How much a result counts, by who asked for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Weights {
    pub user: f64,
    pub hook: f64,
    pub auto: f64,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            declared: false,
            max_results: 10,
            provider: None,
            api_key_env: None,
            base_url: None,
            max_keywords: 10,
            language: "auto".into(),
            top_n: 10,
            weights: Weights { user: 1.0, hook: 0.8, auto: 0.6 },
            custom_prompt: None,
        }
    }
}

/// Settings for web search.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SearchBlock {
    web: Web,
    keyword: Keyword,
    rerank: Rerank,
    weights: WeightsBlock,
    citation: Citation,
    /// Accepted, with no effect.
    options: Option<Value>,
    /// Not supported.
    kb: Option<Value>,
    /// Not supported.
    db: Option<Value>,
    /// Not supported.
    querydsl: Option<Value>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Web {
    /// `tavily` or `serper`. By default, whichever has its key set.
    provider: Option<String>,
    /// The variable that holds the provider's key.
    api_key_env: Option<String>,
    /// The provider's address.
    #[serde(skip_serializing)]
    base_url: Option<String>,
    /// The default is 10.
    max_results: Option<usize>,
    /// Accepted, with no effect.
    engine: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Keyword {
    /// The default is 10.
    max_keywords: Option<usize>,
    /// The default is `auto`.
    language: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Rerank {
    /// How many results a search with `rerank` keeps. The default is 10.
    top_n: Option<usize>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct WeightsBlock {
    user: Option<f64>,
    hook: Option<f64>,
    auto: Option<f64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Citation {
    /// Replaces the instructions on how to cite.
    custom_prompt: Option<String>,
    /// Accepted, with no effect.
    format: Option<Value>,
    /// Accepted, with no effect.
    auto_inject_prompt: Option<Value>,
}

pub fn read(reader: &mut Reader) -> SearchSettings {
    static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<SearchBlock>);
    let defaults = SearchSettings::default();
    let path = reader.find(Path::new("agent"), &["search.yml", "search.yaml"]);
    let Some(mut file) = path.and_then(|path| reader.document(&path, Syntax::Yaml)) else { return defaults };
    let block = reader.decode_file::<Option<SearchBlock>>(&mut file, &SHAPE, strict).flatten();
    reader.warn_of_ignored(Source::Search, &file);
    match block {
        Some(block) => block.over(&defaults, reader, &file, ""),
        None => defaults,
    }
}

impl SearchBlock {
    /// This block, which is at `pointer` in `file`, with what it leaves out taken from `base`.
    pub(crate) fn over(
        &self,
        base: &SearchSettings,
        reader: &mut Reader,
        file: &Document,
        pointer: &str,
    ) -> SearchSettings {
        let at = |path: &str| format!("{pointer}/{path}");
        for key in ["kb", "db", "querydsl"].into_iter().filter(|key| file.has(&at(key))) {
            reader.not_built(file.place(&at(key)), "knowledge-base and database search");
        }
        let provider =
            reader.setting(self.web.provider.as_deref(), file, &at("web/provider")).map(|name| name.to_lowercase());
        if let Some(name) = provider.as_deref().filter(|name| !matches!(*name, "tavily" | "serper")) {
            reader
                .warn(file.place(&at("web/provider")), yao_types::unknown_name("provider", name, ["tavily", "serper"]));
        }
        // Yao's apps write the variable's name both with and without the prefix.
        let api_key_env =
            self.web.api_key_env.as_deref().map(|name| crate::env::reference(name).unwrap_or(name.trim()));
        let text = |own: Option<&str>| own.filter(|text| !text.is_empty()).map(String::from);
        let count = |own: Option<usize>, weaker| own.filter(|count| *count > 0).unwrap_or(weaker);
        SearchSettings {
            declared: base.declared,
            max_results: count(self.web.max_results, base.max_results),
            provider: provider.or_else(|| base.provider.clone()),
            api_key_env: text(api_key_env).or_else(|| base.api_key_env.clone()),
            base_url: reader
                .setting(self.web.base_url.as_deref(), file, &at("web/base_url"))
                .or_else(|| base.base_url.clone()),
            max_keywords: count(self.keyword.max_keywords, base.max_keywords),
            language: text(self.keyword.language.as_deref()).unwrap_or_else(|| base.language.clone()),
            top_n: count(self.rerank.top_n, base.top_n),
            weights: Weights {
                user: self.weights.user.unwrap_or(base.weights.user),
                hook: self.weights.hook.unwrap_or(base.weights.hook),
                auto: self.weights.auto.unwrap_or(base.weights.auto),
            },
            custom_prompt: text(self.citation.custom_prompt.as_deref()).or_else(|| base.custom_prompt.clone()),
        }
    }
}
