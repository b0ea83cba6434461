//! The names under which scripts import their API.

/// The built-in module behind every name of the script API.
pub const RUNTIME: &str = "@yao/runtime";

/// Whether `specifier` is one of the names that Yao and ThenaJS give their script API.
pub fn is_runtime(specifier: &str) -> bool {
    let path = specifier.strip_suffix(".ts").unwrap_or(specifier);
    ["@yao", "@gou", "@thenajs/"].iter().any(|scope| specifier.starts_with(scope))
        || ["/yao", "/gou"].iter().any(|file| path.ends_with(file))
}
