//! The automata of one list of rules. The match that starts first wins, and then the rule that is listed first.

use std::borrow::Cow;
use std::ops::Range;

use regex_automata::Input;
use regex_automata::meta::{Builder, Regex};
use regex_syntax::hir::{Hir, Look};

use crate::pattern::Pattern;

#[derive(Debug)]
pub struct Matcher {
    patterns: Regex,
    replacements: Vec<String>,
    /// Matches the longest end of a text that more text could make into a match, or into another one.
    undecided: Regex,
}

impl Matcher {
    /// A replacement that the rules would change gets a rule that keeps it, so that text can be redacted twice.
    pub fn new(rules: &[(&Pattern, &str)]) -> Result<Self, String> {
        let plain = Self::build(rules)?;
        let unstable = rules.iter().map(|(_, with)| *with).filter(|with| plain.replace(with, |_| true) != *with);
        let kept: Vec<_> = unstable.map(|with| (Pattern::literal(with), with)).collect();
        if kept.is_empty() {
            return Ok(plain);
        }
        Self::build(&Vec::from_iter(kept.iter().map(|(pattern, with)| (pattern, *with)).chain(rules.iter().copied())))
    }

    fn build(rules: &[(&Pattern, &str)]) -> Result<Self, String> {
        let too_large = |_| "the patterns are too large; a long count of \\w or \\p{…} is the usual cause".to_owned();
        let patterns: Vec<_> = rules.iter().map(|(pattern, _)| &pattern.0).collect();
        let beginnings = Hir::alternation(rules.iter().map(|(pattern, _)| pattern.beginnings()).collect());
        Ok(Self {
            patterns: Builder::new().build_many_from_hir(&patterns).map_err(too_large)?,
            replacements: rules.iter().map(|(_, with)| (*with).to_owned()).collect(),
            undecided: Builder::new()
                .build_from_hir(&Hir::concat(vec![beginnings, Hir::look(Look::End)]))
                .map_err(too_large)?,
        })
    }

    /// Replaces the matches that `counts` accepts.
    pub fn replace<'a>(&self, text: &'a str, counts: impl Fn(&str) -> bool) -> Cow<'a, str> {
        let (mut replaced, mut done) = (String::new(), 0);
        for found in self.patterns.find_iter(text).filter(|found| counts(&text[found.range()])) {
            replaced.extend([&text[done..found.start()], &self.replacements[found.pattern()]]);
            done = found.end();
        }
        if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[done..]) }
    }

    /// The first match from `from` on, with its replacement. What stands before `from` counts for assertions.
    pub fn find(&self, text: &str, from: usize) -> Option<(Range<usize>, &str)> {
        let found = self.patterns.search(&Input::new(text).range(from..))?;
        Some((found.range(), &self.replacements[found.pattern()]))
    }

    /// No text that follows can change which matches start between `from` and this.
    pub fn decided_until(&self, text: &str, from: usize) -> usize {
        self.undecided.search(&Input::new(text).range(from..)).map_or(text.len(), |found| found.start())
    }
}
