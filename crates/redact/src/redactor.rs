//! The rules in force for a run.

use std::borrow::Cow;
use std::sync::Arc;

use crate::matcher::Matcher;
use crate::pattern::Pattern;
use crate::stream::Stream;

pub struct Rule {
    pub pattern: Pattern,
    pub with: String,
    /// Whether it is for the input, the output and tools.
    pub places: [bool; 3],
}

/// The default has no rules, and costs nothing.
#[derive(Debug, Clone, Default)]
pub struct Redaction {
    /// What clients send.
    pub input: Redactor,
    /// What models and hooks say.
    pub output: Redactor,
    /// The arguments that a model gives a tool, and whatever a tool answers.
    pub tools: Redactor,
}

impl Redaction {
    pub fn new(rules: &[Rule]) -> Result<Self, String> {
        let mut redactors: [Redactor; 3] = Default::default();
        for place in 0..3 {
            let is_like = |other: &usize| rules.iter().all(|rule| rule.places[*other] == rule.places[place]);
            let own = rules.iter().filter(|rule| rule.places[place]).map(|rule| (&rule.pattern, rule.with.as_str()));
            redactors[place] = match ((0..place).find(is_like), &Vec::from_iter(own)[..]) {
                (_, []) => continue,
                (Some(other), _) => redactors[other].clone(),
                (None, own) => Redactor(Some(Arc::new([Arc::new(Matcher::new(own)?)]))),
            };
        }
        let [input, output, tools] = redactors;
        Ok(Self { input, output, tools })
    }

    /// These rules, and then those of `more`, which so cannot break up what these would have matched.
    #[must_use]
    pub fn and(&self, more: &Self) -> Self {
        Self {
            input: self.input.and(&more.input),
            output: self.output.and(&more.output),
            tools: self.tools.and(&more.tools),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Redactor(Option<Arc<[Arc<Matcher>]>>);

impl Redactor {
    pub fn has_rules(&self) -> bool {
        self.0.is_some()
    }

    /// Borrowed if nothing matches.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.matchers().iter().fold(text.into(), |text, matcher| match matcher.replace(&text) {
            Cow::Owned(replaced) => Cow::Owned(replaced),
            Cow::Borrowed(_) => text,
        })
    }

    /// Gives whether anything matched.
    pub fn string(&self, text: &mut String) -> bool {
        let Cow::Owned(redacted) = self.text(text) else { return false };
        *text = redacted;
        true
    }

    pub fn stream(&self) -> Stream {
        Stream::new(self.matchers())
    }

    /// That of a match which has text on both sides of the place `at`.
    pub(crate) fn replacement_across(&self, text: &str, at: usize) -> Option<&str> {
        let mut matches =
            self.matchers().iter().flat_map(|matcher| matcher.all(text).take_while(|(found, _)| found.start < at));
        matches.find(|(found, _)| found.end > at + 1).map(|(_, with)| with)
    }

    pub(crate) fn matchers(&self) -> &[Arc<Matcher>] {
        self.0.as_deref().unwrap_or_default()
    }

    #[must_use]
    pub fn and(&self, more: &Self) -> Self {
        let is_new = |matcher: &&Arc<Matcher>| !self.matchers().iter().any(|own| Arc::ptr_eq(own, matcher));
        match (&self.0, &more.0) {
            (None, _) => more.clone(),
            (_, None) => self.clone(),
            (Some(own), Some(more)) => Self(Some(own.iter().chain(more.iter().filter(is_new)).cloned().collect())),
        }
    }
}
