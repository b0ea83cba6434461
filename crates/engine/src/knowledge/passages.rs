//! From a file to its passages, each with the terms that find it.

use yao_app::KnowledgeFile;
use yao_store::Passage;
use yao_text::{Language, Section};
use yao_types::Diagnostic;

use super::digest::digest;
use super::job::Job;

const MOST_PASSAGES: usize = 50_000;
/// How many times the words of a passage's own heading count. Those further up, and the file's name, count once.
const HEADING_WEIGHT: usize = 6;

pub struct SplitFile {
    pub digest: String,
    /// Each with its terms.
    pub passages: Vec<(Passage, String)>,
}

/// A file is redacted whole, since a match may span two passages. It blocks.
pub fn read(job: &Job, file: &KnowledgeFile) -> Result<String, Diagnostic> {
    let mut text = job.knowledge.read(file)?;
    job.redactor.string(&mut text);
    Ok(text)
}

/// It blocks.
pub fn split(job: &Job, file: &KnowledgeFile) -> Result<SplitFile, Diagnostic> {
    let (text, knowledge) = (read(job, file)?, &job.knowledge);
    let sections = file.format.sections(&text, MOST_PASSAGES + 1);
    if sections.len() > MOST_PASSAGES {
        return Err(knowledge.skipped(&file.name, &format!("it has more than {MOST_PASSAGES} sections; split it")));
    }
    let passage = |section: &Section| {
        let (heading, text) = (section.headings.join(" › "), section.text.to_owned());
        let passage = Passage { id: digest([&file.name, &heading, &text]), file: file.name.clone(), heading, text };
        (passage, terms(knowledge.language, &file.name, section))
    };
    Ok(SplitFile { digest: digest([&text]), passages: sections.iter().map(passage).collect() })
}

fn terms(language: Language, file: &str, Section { headings, text }: &Section) -> String {
    let name = file.rsplit_once('.').map_or(file, |(name, _)| name);
    let again = headings.last().into_iter().flat_map(|own| std::iter::repeat_n(own, HEADING_WEIGHT - 1));
    let texts = headings.iter().chain(again).map(String::as_str).chain([name, text]);
    texts.flat_map(|text| language.terms(text)).collect::<Vec<_>>().join(" ")
}

/// As in `shop/returns.md: Returns › Tea`.
pub fn title(Passage { file, heading, .. }: &Passage) -> String {
    if heading.is_empty() { file.clone() } else { format!("{file}: {heading}") }
}
