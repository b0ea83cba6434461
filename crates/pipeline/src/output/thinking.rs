//! Tells `<think>` blocks from the answer in a stream of text, and trims the answer.

use yao_types::TokenKind;

const TAGS: [(&str, &str); 5] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
    ("<reasoning_scratchpad>", "</reasoning_scratchpad>"),
];

type Emit<'a> = &'a mut dyn FnMut(TokenKind, &str);

#[derive(Default)]
pub struct ThinkTags {
    /// Text that may yet turn out to be the start of a tag.
    undecided: String,
    /// The tag that ends the block that we are in.
    closing: Option<&'static str>,
    /// White space that is sent only if more of the answer follows.
    space: String,
    answer: String,
}

impl ThinkTags {
    pub fn push(&mut self, text: &str, emit: Emit) {
        let joined = std::mem::take(&mut self.undecided) + text;
        let mut rest = joined.as_str();
        while let Some(at) = rest.find('<') {
            self.pass(&rest[..at], emit);
            rest = &rest[at..];
            let closing = self.closing.map(|tag| (tag, None));
            let openings = TAGS.iter().filter(|_| closing.is_none()).map(|(open, close)| (*open, Some(*close)));
            let mut awaited = openings.chain(closing);
            if let Some((tag, then)) = awaited.clone().find(|(tag, _)| rest.starts_with(tag)) {
                (self.closing, rest) = (then, &rest[tag.len()..]);
            } else if awaited.any(|(tag, _)| tag.starts_with(rest)) {
                return rest.clone_into(&mut self.undecided);
            } else {
                self.pass("<", emit);
                rest = &rest[1..];
            }
        }
        self.pass(rest, emit);
    }

    /// Gives the whole answer.
    pub fn finish(mut self, emit: Emit) -> String {
        let undecided = std::mem::take(&mut self.undecided);
        self.pass(&undecided, emit);
        self.answer
    }

    fn pass(&mut self, text: &str, emit: Emit) {
        if self.closing.is_some() {
            return emit(TokenKind::Thinking, text);
        }
        let text = if self.answer.is_empty() { text.trim_start() } else { text };
        let (words, space) = text.split_at(text.trim_end().len());
        if !words.is_empty() {
            let sent = self.answer.len();
            self.answer.extend([self.space.as_str(), words]);
            self.space.clear();
            emit(TokenKind::Text, &self.answer[sent..]);
        }
        self.space.push_str(space);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_split_gives_the_same_answer_and_reasoning() {
        let reply = " <think>a < b</think>\n Yes, <b>é</b> <thought>hm</thought>is <thin \n";
        for size in 1..reply.len() {
            let (mut text, mut thinking, mut tags) = (String::new(), String::new(), ThinkTags::default());
            let mut emit =
                |kind, piece: &str| if kind == TokenKind::Text { &mut text } else { &mut thinking }.push_str(piece);
            for piece in reply.chars().collect::<Vec<_>>().chunks(size) {
                tags.push(&piece.iter().collect::<String>(), &mut emit);
            }
            let answer = tags.finish(&mut emit);
            assert_eq!((text.as_str(), thinking.as_str()), ("Yes, <b>é</b> is <thin", "a < bhm"));
            assert_eq!(answer, text);
        }
    }
}
