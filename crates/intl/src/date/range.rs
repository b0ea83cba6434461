//! `formatRange`, which says only once what two dates have in common.

use super::options::{Digits, Month, Options, Style};
use super::pattern::{HOUR, Item, MONTH, PERIOD, Pattern, WEEKDAY, YEAR};
use super::render::{Calendar, Moment, Renderer};
use super::select::{Layout, Piece};
use crate::error::Result;
use crate::parts::{LITERAL, Parts};
use crate::table::Table;

const SHARED: Option<&str> = Some("shared");
const ENDS: [Option<&str>; 2] = [Some("startRange"), Some("endRange")];

pub fn format(layout: &Layout, renderer: &Renderer, start: &Moment, end: &Moment) -> Result<Parts> {
    if let Some(options) = widened(&layout.options, start, end) {
        let layout = Layout::new(options, &renderer.locale)?;
        return format(&layout, &renderer.with_pattern(&layout.whole)?, start, end);
    }
    let first = renderer.render(start)?;
    let has_same_date = start.date == end.date;
    let mut parts = Parts::default();
    if first.joined() == renderer.render(end)?.joined() && (has_same_date || layout.time.is_none()) {
        first.0.iter().for_each(|part| parts.push_from(SHARED, part.kind, &part.value));
        return Ok(parts);
    }
    let table = Table::load("ranges", &renderer.locale);
    let glue = table.row("glue")?;
    let twice = |pattern: &Pattern| Pattern::compose(glue.column(0), &[pattern, pattern]);
    let of_piece = |piece: &Piece, column| match own_pattern(&table, piece, column) {
        Some(own) if second_half(&own).is_some() => like(own, &piece.pattern),
        _ => twice(&piece.pattern),
    };
    let pattern = match (&layout.date, &layout.time, renderer.calendar) {
        (_, Some(time), _) if has_same_date => layout.join(Some(&of_piece(time, time_column(start, end)))),
        (Some(date), None, Calendar::Gregorian) if layout.options.time_zone_name.is_none() => {
            of_piece(date, date_column(start, end))
        }
        _ => twice(&layout.whole),
    };

    // Each field is of the start, until one comes for the second time.
    let (before, after) = pattern.0.split_at(second_half(&pattern).unwrap_or(pattern.0.len()));
    let half = |items: &[Item], moment| renderer.with_pattern(&Pattern(items.to_vec()))?.render(moment);
    let halves = [half(before, start)?, half(after, end)?];
    for (at, (own, other)) in [(&halves[0], &halves[1]), (&halves[1], &halves[0])].into_iter().enumerate() {
        let is_repeated = |kind| kind != LITERAL && other.0.iter().any(|part| part.kind == kind);
        let from = own.0.iter().position(|part| is_repeated(part.kind)).unwrap_or(usize::MAX);
        let to = own.0.iter().rposition(|part| is_repeated(part.kind)).unwrap_or(0);
        for (place, part) in own.0.iter().enumerate() {
            parts.push_from(if (from..=to).contains(&place) { ENDS[at] } else { SHARED }, part.kind, &part.value);
        }
    }
    Ok(parts)
}

/// With the fields that the range needs to make sense: a date for times on different days, or a year for dates in
/// different years.
fn widened(options: &Options, start: &Moment, end: &Moment) -> Option<Options> {
    let (year, day) = (Some(Digits::Numeric), Some(Digits::Numeric));
    let mut wider = options.clone();
    match (options.date_style, options.time_style) {
        (None, Some(_)) if start.date != end.date => wider.date_style = Some(Style::Short),
        (None, None) if start.date != end.date && !options.has_date() => {
            (wider.year, wider.month, wider.day) = (year, Some(Month::Numeric), day);
        }
        (None, None) if date_column(start, end) <= 1 && options.month.is_some() && options.year.is_none() => {
            wider.year = year;
        }
        _ => return None,
    }
    Some(wider)
}

/// The largest field that differs, as `build/dates.rs` orders them.
fn date_column(start: &Moment, end: &Moment) -> usize {
    let fields = |moment: &Moment| {
        let year = moment.date.year().extended_year();
        [year.signum().max(0), year, moment.date.month().ordinal.into()]
    };
    fields(start).iter().zip(fields(end)).position(|(start, end)| *start != end).unwrap_or(3)
}

fn time_column(start: &Moment, end: &Moment) -> usize {
    match (start.time.hour.number(), end.time.hour.number()) {
        (start, end) if start / 12 != end / 12 => 0,
        (start, end) if start != end => 2,
        _ => 3,
    }
}

/// The locale's pattern with the same fields as the piece. On a clock of 24 hours, noon is like any other hour.
fn own_pattern(table: &Table, piece: &Piece, column: usize) -> Option<Pattern> {
    let column = if column == 0 && piece.pattern.length("H").is_some() { 2 } else { column };
    let row = table.get(&piece.key)?;
    let shape = |pattern: &Pattern| {
        (["G", "H", "m", "s"].map(|letter| pattern.length(letter).is_some()), pattern.names_month())
    };
    let fitting = row.columns().skip(column).step_by(4).filter(|text| !text.is_empty()).map(Pattern::parse);
    let fitting = fitting.filter(|pattern| shape(pattern) == shape(&piece.pattern));
    fitting.min_by_key(|pattern| pattern.length(MONTH) != piece.pattern.length(MONTH))
}

/// With the lengths that the fields have in `model`.
fn like(mut pattern: Pattern, model: &Pattern) -> Pattern {
    for item in &mut pattern.0 {
        if let Item::Field(letter, length) = item
            && let Some((own_letter, own_length)) = model.fields().find(|(other, _)| are_alike(*letter, *other))
        {
            *length = own_length;
            *letter = if HOUR.contains(*letter) { own_letter } else { *letter };
        }
    }
    pattern
}

fn second_half(pattern: &Pattern) -> Option<usize> {
    let mut seen = Vec::new();
    pattern.0.iter().position(|item| {
        let Item::Field(letter, _) = *item else { return false };
        let is_repeated = seen.iter().any(|other| are_alike(letter, *other));
        seen.push(letter);
        is_repeated
    })
}

fn are_alike(left: char, right: char) -> bool {
    left == right || [YEAR, MONTH, WEEKDAY, HOUR, PERIOD].iter().any(|all| all.contains(left) && all.contains(right))
}
