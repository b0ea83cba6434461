//! Splits a document at its headings, and a long section between its paragraphs.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, MetadataBlockKind, Options, Parser, Tag, TagEnd};
use serde::Deserialize;

/// About 400 tokens of English, which even the small embedding models take whole.
const LONGEST_SECTION: usize = 1600;
/// Anything longer is a paragraph that happens to have a rule under it.
const LONGEST_HEADING: usize = 300;
/// Where a long section is cut, from the best place to the worst.
const BREAKS: [&[&str]; 4] = [&["\n\n"], &[". ", "? ", "! ", ".\n", "。", "？", "！", "|\n"], &["\n"], &[" "]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Text,
}

#[derive(Debug, PartialEq)]
pub struct Section<'a> {
    /// Those that it is under, outermost first.
    pub headings: Vec<String>,
    pub text: &'a str,
}

struct Heading {
    level: HeadingLevel,
    title: String,
    written: Range<usize>,
}

impl Format {
    /// The first `most` sections of a document whose lines end in `\n`.
    pub fn sections(self, document: &str, most: usize) -> Vec<Section<'_>> {
        let ((title, body), mut sections) = (self.front_matter(document), Vec::new());
        let mut add = |above: &[Heading], text| {
            let own = above.iter().map(|heading| &heading.title);
            let title = title.as_ref().filter(|title| own.clone().next() != Some(title));
            let headings: Vec<String> = title.into_iter().chain(own).cloned().collect();
            let room = most - sections.len();
            sections.extend(pieces(text).take(room).map(|text| Section { headings: headings.clone(), text }));
        };

        let (mut above, mut from) = (Vec::<Heading>::new(), 0);
        let headings = if self == Self::Markdown { headings(body) } else { Vec::new() };
        for next in headings.into_iter().map(Some).chain([None]) {
            let text = &body[from..next.as_ref().map_or(body.len(), |next| next.written.start)];
            let childless = above.last().filter(|last| next.as_ref().is_none_or(|next| next.level <= last.level));
            match childless {
                // It would otherwise be in no section at all.
                Some(heading) if text.trim().is_empty() => add(&above, &body[heading.written.clone()]),
                _ => add(&above, text),
            }
            let Some(next) = next else { break };
            above.retain(|outer| outer.level < next.level);
            from = next.written.end;
            above.push(next);
        }
        sections
    }

    /// The title in a document's front matter, and all that follows it.
    fn front_matter(self, document: &str) -> (Option<String>, &str) {
        #[derive(Deserialize)]
        struct Fields {
            title: Option<serde_yaml::Value>,
        }

        let start = document.trim_start();
        if self == Self::Text || !(start.starts_with("---") || start.starts_with("+++")) {
            return (None, document);
        }
        let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
        let mut events = Parser::new_ext(start, options).into_offset_iter();
        match (events.next(), events.next()) {
            (Some((Event::Start(Tag::MetadataBlock(kind)), block)), Some((Event::Text(fields), _))) => {
                match serde_yaml::from_str(&fields) {
                    Ok(Fields { title }) => {
                        let title = title.as_ref().and_then(serde_yaml::Value::as_str);
                        (title.filter(|title| is_title(title)).map(str::to_owned), &start[block.end..])
                    }
                    Err(_) if kind == MetadataBlockKind::PlusesStyle => (None, &start[block.end..]),
                    // It is text between two rules.
                    Err(_) => (None, document),
                }
            }
            _ => (None, document),
        }
    }
}

/// Without those inside a quotation or a list.
fn headings(markdown: &str) -> Vec<Heading> {
    let (mut headings, mut open, mut depth) = (Vec::new(), None, 0_usize);
    let options = Options::ENABLE_TABLES | Options::ENABLE_HEADING_ATTRIBUTES;
    for (event, written) in Parser::new_ext(markdown, options).into_offset_iter() {
        match (&event, &mut open) {
            (&Event::Start(Tag::Heading { level, .. }), _) if depth == 0 => {
                open = Some(Heading { level, title: String::new(), written });
            }
            (Event::End(TagEnd::Heading(_)), _) => headings.extend(open.take().filter(|open| is_title(&open.title))),
            (Event::Text(text) | Event::Code(text), Some(heading)) => heading.title.push_str(text),
            (Event::SoftBreak | Event::HardBreak, Some(heading)) => heading.title.push(' '),
            _ => {}
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    headings
}

fn is_title(text: &str) -> bool {
    !text.trim().is_empty() && text.len() <= LONGEST_HEADING
}

/// Of about equal length, so that the last is no scrap.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let (piece, after) = rest.split_at(if rest.len() <= LONGEST_SECTION { rest.len() } else { cut(rest) });
        rest = after.trim_start();
        Some(piece.trim_end()).filter(|piece| !piece.is_empty())
    })
}

fn cut(text: &str) -> usize {
    let window = &text[..text.floor_char_boundary(LONGEST_SECTION.min(text.len() * 2 / 3))];
    let last_of = |marks: &&[&str]| {
        let ends = marks.iter().filter_map(|mark| Some(window.rfind(mark)? + mark.len()));
        ends.max().filter(|end| *end >= window.len() / 3)
    };
    BREAKS.iter().find_map(last_of).unwrap_or(window.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn check(markdown: &str, expected: &[(&str, &str)]) {
        let sections = Format::Markdown.sections(markdown, usize::MAX);
        let found: Vec<_> = sections.iter().map(|section| (section.headings.join("/"), section.text)).collect();
        assert_eq!(found, Vec::from_iter(expected.iter().map(|(headings, text)| (headings.to_string(), *text))));
    }

    #[test]
    fn a_section_has_the_headings_above_it() {
        check(
            "0\n# A\n## `B` *b* {#id}\n1\n### C\n2\n\nD\n-\n3\n## E",
            &[("", "0"), ("A/B b", "1"), ("A/B b/C", "2"), ("A/D", "3"), ("A/E", "## E")],
        );
    }

    #[test]
    fn code_and_quotations_have_no_headings() {
        check("# A\n```sh\n# no\n```\n> # nor this", &[("A", "```sh\n# no\n```\n> # nor this")]);
    }

    #[test]
    fn front_matter_gives_only_its_title() {
        check("---\ntitle: T\ndraft: true\n---\n0\n# A\n1", &[("T", "0"), ("T/A", "1")]);
        check("---\ntitle: A\n---\n# A\n1", &[("A", "1")]);
        check("+++\ndraft = true\n+++\n0", &[("", "0")]);
        check("---\nPlain words\n\n---\n0", &[("", "---\nPlain words\n\n---\n0")]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn cutting_bounds_each_piece_and_loses_only_white_space(text in "([a茶é]{1,900}(\\. |。|\n|\n\n| |)){0,12}") {
            let pieces: Vec<_> = pieces(&text).collect();
            prop_assert!(pieces.iter().all(|piece| piece.len() <= LONGEST_SECTION));
            prop_assert_eq!(pieces.concat().replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
        }

        #[test]
        fn every_word_is_in_a_section_or_a_heading(marks in prop::collection::vec("(#{1,3} |> |- |```\n|\n|===\n|    )?", 0..30)) {
            let markdown: String = marks.iter().enumerate().map(|(at, mark)| format!("{mark}w{at}w\n")).collect();
            let found = format!("{:?}", Format::Markdown.sections(&markdown, usize::MAX));
            let lost: Vec<_> = (0..marks.len()).filter(|at| !found.contains(&format!("w{at}w"))).collect();
            prop_assert!(lost.is_empty(), "{lost:?}");
        }
    }
}
