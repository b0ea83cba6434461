//! What JavaScript's `Intl` does, over ICU4X and jiff. `runtime-js/src/intl` is the script side.
//!
//! A formatter is named by its *spec*, the JSON of `[constructor, locales, options]`. So a script holds nothing that
//! must be freed, and one that makes the same formatter again and again finds it in its thread's cache.

mod collator;
mod date;
mod display_names;
mod error;
mod list;
mod locale;
mod negotiate;
mod number;
mod parts;
mod plural;
mod relative;
mod segmenter;
mod service;
mod table;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

pub use error::{Error, Result};
use serde_json::Value;
use unicode_normalization::char::is_combining_mark;

use crate::service::{Output, Request, Service};

/// For each thread. A program that needs more at once makes some of them again.
const FORMATTERS_KEPT: usize = 32;
const LONGEST_SPEC: usize = 16 << 10;
/// A call cannot be interrupted, so its input is bounded.
const LONGEST_INPUT: usize = 4 << 20;
/// Comparing takes time by the square of a run of combining marks. Unicode's "stream-safe" text has the same limit.
const LONGEST_RUN_OF_MARKS: usize = 30;
/// Input of this many bytes is quick whatever it holds.
const SHORT_INPUT: usize = 1 << 10;

/// The formatter's `resolvedOptions()`, with null for an option that does not apply.
pub fn resolve(spec: &str) -> Result<Value> {
    Ok(formatter(spec)?.resolved())
}

/// What the formatter makes of some JSON. Text comes as one string, or `in_parts`.
pub fn apply(spec: &str, input: &str, in_parts: bool) -> Result<Value> {
    Ok(match formatter(spec)?.apply(bounded(input)?)? {
        Output::Text(parts) if in_parts => serde_json::json!(parts),
        Output::Text(parts) => parts.joined().into(),
        Output::Value(value) => value,
    })
}

/// The order of two strings, by a collator.
pub fn compare(spec: &str, left: &str, right: &str) -> Result<Ordering> {
    formatter(spec)?.compare(bounded(left)?, bounded(right)?)
}

/// Answers a question that needs no formatter: the JSON of a `locale::Question`.
pub fn ask(question: &str) -> Result<Value> {
    locale::answer(serde_json::from_str(bounded(question)?)?)
}

fn bounded(input: &str) -> Result<&str> {
    if input.len() > LONGEST_INPUT {
        return Err(Error::range(format!("Intl takes at most {} MB of text in one call", LONGEST_INPUT >> 20)));
    }
    if input.len() > SHORT_INPUT
        && !input.is_ascii()
        && input.split(|c| !is_combining_mark(c)).any(|marks| marks.chars().count() > LONGEST_RUN_OF_MARKS)
    {
        return Err(Error::range(format!("Intl takes at most {LONGEST_RUN_OF_MARKS} combining marks in a row")));
    }
    Ok(input)
}

fn formatter(spec: &str) -> Result<Rc<dyn Service>> {
    // The latest comes first.
    thread_local!(static KEPT: RefCell<Vec<(String, Rc<dyn Service>)>> = RefCell::default());
    KEPT.with_borrow_mut(|kept| {
        match kept.iter().position(|(known, _)| known == spec) {
            Some(0) => {}
            Some(at) => kept[..=at].rotate_right(1),
            None => {
                kept.insert(0, (spec.to_owned(), make(spec)?));
                kept.truncate(FORMATTERS_KEPT);
            }
        }
        Ok(kept[0].1.clone())
    })
}

fn make(spec: &str) -> Result<Rc<dyn Service>> {
    if spec.len() > LONGEST_SPEC {
        return Err(Error::range(format!("Intl takes at most {} KB of locales and options", LONGEST_SPEC >> 10)));
    }
    let (constructor, locales, options): (String, _, _) = serde_json::from_str(spec)?;
    let request = Request { locales, options };
    Ok(match constructor.as_str() {
        "Collator" => Rc::new(collator::Collator::new(&request)?),
        "DateTimeFormat" => Rc::new(date::DateTimeFormat::new(&request)?),
        "DisplayNames" => Rc::new(display_names::DisplayNames::new(&request)?),
        "ListFormat" => Rc::new(list::ListFormat::new(&request)?),
        "NumberFormat" => Rc::new(number::NumberFormat::new(&request)?),
        "PluralRules" => Rc::new(plural::PluralRules::new(&request)?),
        "RelativeTimeFormat" => Rc::new(relative::RelativeTimeFormat::new(&request)?),
        "Segmenter" => Rc::new(segmenter::Segmenter::new(&request)?),
        _ => return Err(Error::unsupported(format!("Intl.{constructor}"))),
    })
}
