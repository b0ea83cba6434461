//! Tells `<think>` blocks from the answer in a stream of text, and trims the answer.

use yao_types::{Delta, Listener, Pause};

const TAGS: [(&str, &str); 5] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
    ("<reasoning_scratchpad>", "</reasoning_scratchpad>"),
];

pub struct ThinkTags<Next> {
    /// `None` if the filter is off.
    scanner: Option<Box<Scanner>>,
    next: Next,
}

impl<Next: Listener> ThinkTags<Next> {
    pub fn new(is_on: bool, next: Next) -> Self {
        Self { scanner: is_on.then(Box::default), next }
    }

    /// Passes on what was still undecided, and takes the reasoning out of the reply's `content`.
    pub fn finish(mut self, content: &mut String) -> Next {
        if let Some(scanner) = self.scanner {
            *content = scanner.finish(&mut self.next);
        }
        self.next
    }
}

impl<Next: Listener> Listener for ThinkTags<Next> {
    fn delta(&mut self, delta: Delta<'_>) {
        match (delta, &mut self.scanner) {
            (Delta::Text(text), Some(scanner)) => return scanner.push(text, &mut self.next),
            (Delta::Restart, Some(scanner)) => **scanner = Scanner::default(),
            _ => {}
        }
        self.next.delta(delta);
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        self.next.pause()
    }
}

#[derive(Default)]
struct Scanner {
    /// Text that may yet turn out to be the start of a tag.
    undecided: String,
    /// The tag that ends the block that we are in.
    closing: Option<&'static str>,
    /// White space that is sent only if more of the answer follows.
    space: String,
    answer: String,
}

impl Scanner {
    fn push(&mut self, text: &str, next: &mut impl Listener) {
        let joined = std::mem::take(&mut self.undecided) + text;
        let mut rest = joined.as_str();
        while let Some(at) = rest.find('<') {
            self.pass(&rest[..at], next);
            rest = &rest[at..];
            let closing = self.closing.map(|tag| (tag, None));
            let openings = TAGS.iter().filter(|_| closing.is_none()).map(|(open, close)| (*open, Some(*close)));
            let mut awaited = openings.chain(closing);
            if let Some((tag, then)) = awaited.clone().find(|(tag, _)| rest.starts_with(tag)) {
                (self.closing, rest) = (then, &rest[tag.len()..]);
            } else if awaited.any(|(tag, _)| tag.starts_with(rest)) {
                return rest.clone_into(&mut self.undecided);
            } else {
                self.pass("<", next);
                rest = &rest[1..];
            }
        }
        self.pass(rest, next);
    }

    /// Gives the whole answer.
    fn finish(mut self, next: &mut impl Listener) -> String {
        let undecided = std::mem::take(&mut self.undecided);
        self.pass(&undecided, next);
        self.answer
    }

    fn pass(&mut self, text: &str, next: &mut impl Listener) {
        if text.is_empty() {
            return;
        }
        if self.closing.is_some() {
            return next.delta(Delta::Thinking(text));
        }
        let text = if self.answer.is_empty() { text.trim_start() } else { text };
        let (words, space) = text.split_at(text.trim_end().len());
        if !words.is_empty() {
            let sent = self.answer.len();
            self.answer.extend([self.space.as_str(), words]);
            self.space.clear();
            next.delta(Delta::Text(&self.answer[sent..]));
        }
        self.space.push_str(space);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[derive(Debug, Default, PartialEq)]
    struct Heard {
        text: String,
        thinking: String,
    }

    impl Listener for Heard {
        fn delta(&mut self, delta: Delta<'_>) {
            match delta {
                Delta::Text(text) => self.text += text,
                Delta::Thinking(text) => self.thinking += text,
                other => panic!("{other:?}"),
            }
        }
    }

    fn filtered(reply: &str, piece_size: usize) -> Heard {
        let (mut tags, mut content) = (ThinkTags::new(true, Heard::default()), String::new());
        for piece in reply.chars().collect::<Vec<_>>().chunks(piece_size) {
            tags.delta(Delta::Text(&String::from_iter(piece)));
        }
        let heard = tags.finish(&mut content);
        assert_eq!(heard.text, content);
        heard
    }

    #[test]
    fn blocks_are_reasoning_and_the_rest_is_trimmed() {
        let heard = filtered(" <think>a < b</think>\n Yes, <b>é</b> <thought>hm</thought>is <thin \n", 1);
        assert_eq!((heard.text.as_str(), heard.thinking.as_str()), ("Yes, <b>é</b> is <thin", "a < bhm"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_split_gives_the_same_answer_and_reasoning(
            reply in "(</?think(ing)?>|</?thi|[<é \n]|word){0,12}",
            piece_size in 1..12_usize,
        ) {
            prop_assert_eq!(filtered(&reply, piece_size), filtered(&reply, usize::MAX));
        }
    }
}
