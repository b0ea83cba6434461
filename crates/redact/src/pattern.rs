//! A rule's expression, and the expression for all that could still grow into a match of it.

use regex_syntax::hir::{Hir, HirKind, Look, Repetition};

const LONGEST_PATTERN: usize = 10_000;

#[derive(Debug, Clone)]
pub struct Pattern(pub(crate) Hir);

impl Pattern {
    /// The error is one line, for the author.
    pub fn parse(written: &str) -> Result<Self, String> {
        if written.len() > LONGEST_PATTERN {
            return Err(format!("it is longer than {LONGEST_PATTERN} bytes"));
        }
        if written.contains('\u{8}') {
            let advice = r#"in double quotes write "\\b", or in YAML use single quotes"#;
            return Err(format!("it has a backspace where \\b was meant: {advice}"));
        }
        let parsed = regex_syntax::parse(written).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => {
                format!("{}, at character {}", error.kind(), error.span().start.column)
            }
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        })?;
        if parsed.properties().minimum_len() == Some(0) {
            return Err("it matches empty text, and so would match everywhere".into());
        }
        // Chinese puts no space before a number, and Unicode sees no boundary there.
        let is_for_ascii = written.is_ascii() && !written.to_ascii_lowercase().contains("\\p");
        Ok(Self(if is_for_ascii { with_ascii_boundaries(parsed) } else { parsed }))
    }

    pub(crate) fn literal(text: &str) -> Self {
        Self(Hir::literal(text.as_bytes()))
    }

    /// Text often holds JSON, where the letter of a `\n` would hide the word boundary after it. So a pattern that starts
    /// with a boundary also matches as this one, which starts with such an escape instead.
    pub(crate) fn after_escape(&self) -> Option<Self> {
        let rest = without_first_boundary(&self.0)?;
        Some(Self(Hir::concat(vec![regex_syntax::parse(r"\\([nrt]|u[0-9a-fA-F]{4})").ok()?, rest])))
    }

    /// Matches the start of any match, from nothing up to all of it. It takes every assertion to hold.
    pub(crate) fn beginnings(&self) -> Hir {
        beginnings(&rewrite(self.0.clone(), &|_| Hir::empty()))
    }
}

fn with_ascii_boundaries(hir: Hir) -> Hir {
    rewrite(hir, &|look| {
        Hir::look(match look {
            Look::WordUnicode => Look::WordAscii,
            Look::WordUnicodeNegate => Look::WordAsciiNegate,
            other => other,
        })
    })
}

fn without_first_boundary(hir: &Hir) -> Option<Hir> {
    match hir.kind() {
        HirKind::Look(Look::WordAscii | Look::WordUnicode) => Some(Hir::empty()),
        HirKind::Capture(group) => without_first_boundary(&group.sub),
        HirKind::Concat(parts) => Some(Hir::concat([&[without_first_boundary(parts.first()?)?], &parts[1..]].concat())),
        HirKind::Alternation(parts) => {
            let bounded: Vec<_> = parts.iter().filter_map(without_first_boundary).collect();
            (!bounded.is_empty()).then(|| Hir::alternation(bounded))
        }
        _ => None,
    }
}

/// Replaces each assertion, and drops the groups' captures.
fn rewrite(hir: Hir, assertion: &impl Fn(Look) -> Hir) -> Hir {
    let all = |parts: Vec<Hir>| parts.into_iter().map(|part| rewrite(part, assertion)).collect();
    match hir.into_kind() {
        HirKind::Empty => Hir::empty(),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(class) => Hir::class(class),
        HirKind::Look(look) => assertion(look),
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: Box::new(rewrite(*repetition.sub, assertion)), ..repetition })
        }
        HirKind::Capture(group) => rewrite(*group.sub, assertion),
        HirKind::Concat(parts) => Hir::concat(all(parts)),
        HirKind::Alternation(parts) => Hir::alternation(all(parts)),
    }
}

fn beginnings(hir: &Hir) -> Hir {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Class(_) => up_to(Some(1), hir),
        HirKind::Literal(literal) => {
            let text = String::from_utf8_lossy(&literal.0);
            match text.floor_char_boundary(text.len() / 2).max(text.ceil_char_boundary(1)) {
                middle if middle == text.len() => up_to(Some(1), hir),
                middle => of_sequence(&[Hir::literal(&literal.0[..middle]), Hir::literal(&literal.0[middle..])]),
            }
        }
        HirKind::Repetition(Repetition { max, sub, .. }) => {
            Hir::concat(vec![up_to(max.map(|max| max.saturating_sub(1)), sub), beginnings(sub)])
        }
        HirKind::Capture(group) => beginnings(&group.sub),
        HirKind::Concat(parts) => of_sequence(parts),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(beginnings).collect()),
    }
}

/// By halves, so that a long sequence does not nest deeply.
fn of_sequence(parts: &[Hir]) -> Hir {
    if let [only] = parts {
        return beginnings(only);
    }
    let (first, second) = parts.split_at(parts.len() / 2);
    Hir::alternation(vec![of_sequence(first), Hir::concat([first, &[of_sequence(second)]].concat())])
}

fn up_to(max: Option<u32>, hir: &Hir) -> Hir {
    Hir::repetition(Repetition { min: 0, max, greedy: true, sub: Box::new(hir.clone()) })
}
