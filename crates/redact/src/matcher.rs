//! The automata of one list of rules. The match that starts first wins, and then the rule that is listed first.

use std::borrow::Cow;
use std::ops::Range;

use regex_automata::meta::{Builder, Regex};
use regex_automata::{Input, Match};
use regex_syntax::hir::{Hir, Look};

use crate::pattern::Pattern;

#[derive(Debug)]
pub struct Matcher {
    patterns: Regex,
    /// Each with whether its pattern begins with an escape, which stays.
    replacements: Vec<(String, bool)>,
    /// Matches the longest end of a text that more text could make into a match, or into another one.
    undecided: Regex,
}

impl Matcher {
    /// A replacement that the rules would change gets a rule that keeps it, so that text can be redacted twice.
    pub fn new(rules: &[(&Pattern, &str)]) -> Result<Self, String> {
        let plain = Self::build(rules)?;
        let unstable = rules.iter().map(|(_, with)| *with).filter(|with| plain.replace(with) != *with);
        let kept: Vec<_> = unstable.map(|with| (Pattern::literal(with), with)).collect();
        if kept.is_empty() {
            return Ok(plain);
        }
        Self::build(&Vec::from_iter(kept.iter().map(|(pattern, with)| (pattern, *with)).chain(rules.iter().copied())))
    }

    fn build(rules: &[(&Pattern, &str)]) -> Result<Self, String> {
        let too_large = |_| "the patterns are too large; a long count of \\w or \\p{…} is the usual cause".to_owned();
        let written = rules.iter().map(|(pattern, with)| ((*pattern).clone(), ((*with).to_owned(), false)));
        let escaped =
            rules.iter().filter_map(|(pattern, with)| Some((pattern.after_escape()?, ((*with).into(), true))));
        let (patterns, replacements): (Vec<_>, _) = written.chain(escaped).unzip();
        let beginnings = Hir::alternation(patterns.iter().map(Pattern::beginnings).collect());
        let patterns: Vec<_> = patterns.into_iter().map(|pattern| pattern.0).collect();
        Ok(Self {
            patterns: Builder::new().build_many_from_hir(&patterns).map_err(too_large)?,
            replacements,
            undecided: Builder::new()
                .build_from_hir(&Hir::concat(vec![beginnings, Hir::look(Look::End)]))
                .map_err(too_large)?,
        })
    }

    pub fn has_replacement_in(&self, text: &str) -> bool {
        self.replacements.iter().any(|(with, _)| text.contains(with))
    }

    pub fn replace<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let (mut replaced, mut done) = (String::new(), 0);
        for (found, with) in self.all(text) {
            replaced.extend([&text[done..found.start], with]);
            done = found.end;
        }
        if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[done..]) }
    }

    pub fn all<'m>(&'m self, text: &str) -> impl Iterator<Item = (Range<usize>, &'m str)> {
        self.patterns.find_iter(text).map(|found| self.replacing(text, found))
    }

    /// The first match that starts from `from` and before `until`, with its replacement. What stands before `from`
    /// counts for assertions.
    pub fn find(&self, text: &str, from: usize, until: usize) -> Option<(Range<usize>, &str)> {
        let found = self.patterns.search(&Input::new(text).range(from..))?;
        (found.start() < until).then(|| self.replacing(text, found))
    }

    fn replacing(&self, text: &str, found: Match) -> (Range<usize>, &str) {
        let (with, follows_escape) = &self.replacements[found.pattern()];
        let escape = match follows_escape {
            true if text[found.start()..].starts_with("\\u") => 6,
            true => 2,
            false => 0,
        };
        (found.start() + escape..found.end(), with)
    }

    /// No text that follows can change which matches start between `from` and this.
    pub fn decided_until(&self, text: &str, from: usize) -> usize {
        self.undecided.search(&Input::new(text).range(from..)).map_or(text.len(), |found| found.start())
    }
}
