//! Most servers send every token in the same envelope. Once one such chunk has been parsed, a later one that differs
//! from it only inside the `content` string must mean the same but for its text, and needs no parsing of its own.

use std::borrow::Cow;

/// The bytes before and after the `content` string of a chunk that carried nothing but text.
#[derive(Default)]
pub struct Stencil {
    before: String,
    after: String,
}

impl Stencil {
    /// Cuts the stencil from `chunk`, if `content` borrows from it.
    pub fn cut(&mut self, chunk: &str, content: &str) {
        let Some(start) = content.as_ptr().addr().checked_sub(chunk.as_ptr().addr() + 1) else { return };
        if let (Some(before), Some(after)) = (chunk.get(..start), chunk.get(start + content.len() + 2..)) {
            before.clone_into(&mut self.before);
            after.clone_into(&mut self.after);
        }
    }

    /// The text of a chunk that fits.
    pub fn text<'a>(&self, chunk: &'a str) -> Option<Cow<'a, str>> {
        let quoted = chunk.strip_prefix(&self.before)?.strip_suffix(&self.after)?;
        let inner = quoted.strip_prefix('"')?.strip_suffix('"')?;
        if inner.bytes().any(crate::wire::is_escaped) {
            // Fails unless all of it is one string.
            return serde_json::from_str(quoted).ok().map(Cow::Owned);
        }
        Some(inner.into())
    }
}

#[cfg(test)]
mod tests {
    use super::Stencil;

    #[test]
    fn only_a_chunk_that_differs_in_its_text_alone_fits() {
        let (first, mut stencil) = (r#"{"delta":{"content":"a"},"n":"1"}"#, Stencil::default());
        assert_eq!(stencil.text(first), None);
        stencil.cut(first, &first[21..22]);
        assert_eq!(stencil.text(r#"{"delta":{"content":"é\n"},"n":"1"}"#).as_deref(), Some("é\n"));
        assert_eq!(stencil.text(r#"{"delta":{"content":"b"},"n":"2"}"#), None);
        assert_eq!(stencil.text(r#"{"delta":{"content":"b","refusal":"no"},"n":"1"}"#), None);
        assert_eq!(stencil.text(r#"{"delta":{"content":null},"n":"1"}"#), None);
    }
}
