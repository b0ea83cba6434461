//! Joins an emoji whose two UTF-16 halves come in two events. A half that stays alone becomes U+FFFD.

use std::borrow::Cow;

use yao_types::json::well_formed;

const ESCAPE: usize = r"\ud83d".len();

#[derive(Default)]
pub struct Surrogates {
    /// An event with a string that ends in a first half. It waits for the next one.
    held: Option<String>,
}

impl Surrogates {
    /// Takes an event's JSON, and gives those that can be read now.
    pub fn pass<'a>(&mut self, json: &'a str) -> [Option<Cow<'a, str>>; 2] {
        let (mut earlier, mut json) = (self.held.take(), Cow::Borrowed(json));
        if let Some(earlier) = &mut earlier {
            move_half(earlier, json.to_mut());
        }
        let earlier = earlier.map(|earlier| Cow::Owned(well_formed(&earlier).into_owned()));
        let Cow::Owned(fixed) = well_formed(&json) else { return [earlier, Some(json)] };
        if json.contains("\"delta\"") && !closing_halves(&json).is_empty() {
            self.held = Some(json.into_owned());
            return [earlier, None];
        }
        [earlier, Some(Cow::Owned(fixed))]
    }

    /// The event that still waits when the stream ends.
    pub fn release(&mut self) -> Option<String> {
        self.held.take().map(|held| well_formed(&held).into_owned())
    }
}

/// Some servers have the same text in two fields, so there may be several places on each side.
fn move_half(from: &mut String, to: &mut String) {
    let (closing, opening) = (closing_halves(from), opening_halves(to));
    let (Some(&at), false) = (closing.last(), opening.is_empty()) else { return };
    let half = from[at..at + ESCAPE].to_owned();
    closing.into_iter().rev().for_each(|at| from.replace_range(at..at + ESCAPE, ""));
    opening.into_iter().rev().for_each(|at| to.insert_str(at, &half));
}

/// Where a first half ends a string.
fn closing_halves(json: &str) -> Vec<usize> {
    lone_halves(json, |at| is_first_half(json, at) && json[at + ESCAPE..].starts_with('"'))
}

/// Where a second half begins a string.
fn opening_halves(json: &str) -> Vec<usize> {
    lone_halves(json, |at| !is_first_half(json, at) && json[..at].ends_with('"') && !json[..at].ends_with("\\\""))
}

/// They are where `well_formed`, which moves nothing, has made a change.
fn lone_halves(json: &str, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let fixed = well_formed(json);
    let changes = fixed.match_indices(r"\ufffd").filter(|(at, written)| !json[*at..].starts_with(written));
    changes.map(|(at, _)| at).filter(|at| wanted(*at)).collect()
}

fn is_first_half(json: &str, at: usize) -> bool {
    json[at + r"\ud".len()..].starts_with(['8', '9', 'a', 'b', 'A', 'B'])
}
