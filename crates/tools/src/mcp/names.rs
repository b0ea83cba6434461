//! The names under which a model sees MCP tools.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

/// OpenAI's limit, the tightest among providers.
const MAX_LENGTH: usize = 64;
const HASH_BYTES: usize = 4;
const SERVER_LENGTH_WHEN_CUT: usize = 20;

/// One name for each `(server, tool)`: `crm.leads` and `find` give `crm_leads__find`.
///
/// A name that is unsafe, too long or shared ends in a hash of the pair. It does not depend on the order of the list,
/// so the calls in a chat's history keep their meaning.
pub fn offered_names(tools: &[(&str, &str)]) -> Vec<String> {
    let plain: Vec<_> = tools.iter().map(|(server, tool)| format!("{}__{tool}", server.replace('.', "_"))).collect();
    let mut uses = HashMap::<&str, usize>::new();
    for name in &plain {
        *uses.entry(name).or_default() += 1;
    }
    let is_usable = |name: &str| name.len() <= MAX_LENGTH && name.chars().all(is_safe) && uses.get(name) == Some(&1);

    let mut hashed = HashSet::new();
    let mut unused_name = |server, tool| {
        let mut candidates = (0..).map(|attempt| with_hash(server, tool, attempt));
        candidates.find(|name| !uses.contains_key(name.as_str()) && hashed.insert(name.clone())).unwrap_or_default()
    };
    let pairs = tools.iter().zip(&plain);
    pairs.map(|((server, tool), name)| if is_usable(name) { name.clone() } else { unused_name(server, tool) }).collect()
}

fn is_safe(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

fn with_hash(server: &str, tool: &str, attempt: u32) -> String {
    let clean = |name: &str| name.replace(|character| !is_safe(character), "_");
    let digest = Sha256::digest(format!("{server}\0{tool}\0{attempt}"));
    let hash: String = digest.iter().take(HASH_BYTES).map(|byte| format!("{byte:02x}")).collect();
    let room = MAX_LENGTH - hash.len() - 1;
    let (mut server, tool) = (clean(server), clean(tool));
    // The tool's own name tells the model more, so the server's gives way first.
    server.truncate(room.saturating_sub(tool.len() + 2).max(SERVER_LENGTH_WHEN_CUT));
    format!("{:.room$}_{hash}", format!("{server}__{tool}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ordinary_names_are_left_readable() {
        let names = offered_names(&[("crm.leads", "find"), ("my_files", "read__all-2")]);
        assert_eq!(names, ["crm_leads__find", "my_files__read__all-2"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn names_are_safe_distinct_and_independent_of_order(
            pairs in prop::collection::btree_set(("[a._]{1,3}(s{60})?", "(t{80})?[a._ é]{0,3}"), 0..30),
        ) {
            let mut tools: Vec<_> = pairs.iter().map(|(server, tool)| (server.as_str(), tool.as_str())).collect();
            let mut names = offered_names(&tools);
            prop_assert!(names.iter().all(|name| name.len() <= MAX_LENGTH && name.chars().all(is_safe)));
            prop_assert_eq!(names.iter().collect::<HashSet<_>>().len(), tools.len());
            tools.reverse();
            names.reverse();
            prop_assert_eq!(offered_names(&tools), names);
        }
    }
}
