//! A date pattern: literal text, and fields with the letters and lengths of Unicode's LDML.

use super::options::{Digits, HourCycle, Month, Options, ZoneName};
use crate::service::Width;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Literal(char),
    Field(char, usize),
}

#[derive(Clone, Default)]
pub struct Pattern(pub Vec<Item>);

pub const YEAR: &str = "yY";
pub const MONTH: &str = "ML";
pub const WEEKDAY: &str = "Ece";
pub const HOUR: &str = "hHK";
pub const PERIOD: &str = "abB";
pub const ZONE: &str = "zOv";

impl Pattern {
    /// Reads text such as `{MMM} {d}`. `{0}` and `{1}` are places for other patterns.
    pub fn compose(text: &str, places: &[&Pattern]) -> Self {
        let mut items = Vec::new();
        for (at, piece) in text.split(['{', '}']).enumerate() {
            match (piece.chars().next(), piece.parse().ok().and_then(|at: usize| places.get(at))) {
                _ if at % 2 == 0 => items.extend(piece.chars().map(Item::Literal)),
                (_, Some(place)) => items.extend(&place.0),
                (letter, None) => items.extend(letter.map(|letter| Item::Field(letter, piece.len()))),
            }
        }
        Self(items)
    }

    pub fn parse(text: &str) -> Self {
        Self::compose(text, &[])
    }

    pub fn fields(&self) -> impl Iterator<Item = (char, usize)> {
        self.0
            .iter()
            .filter_map(|item| if let Item::Field(letter, length) = *item { Some((letter, length)) } else { None })
    }

    /// That of the first field with one of these letters.
    pub fn length(&self, letters: &str) -> Option<usize> {
        self.fields().find(|(letter, _)| letters.contains(*letter)).map(|(_, length)| length)
    }

    pub fn names_month(&self) -> bool {
        self.length(MONTH).is_some_and(|length| length >= 3)
    }

    /// From the first field with one of these letters to the last.
    pub fn span(&self, letters: &str) -> std::ops::Range<usize> {
        let is_wanted = |item: &Item| matches!(item, Item::Field(letter, _) if letters.contains(*letter));
        self.0.iter().position(is_wanted).unwrap_or(0)..self.0.iter().rposition(is_wanted).map_or(0, |last| last + 1)
    }

    /// Beside a field that is asked to be "2-digit", "numeric" means one digit whatever the locale's habit.
    pub fn unpad(&mut self, letters: &str) {
        for item in &mut self.0 {
            if let Item::Field(letter, length @ 2) = item
                && letters.contains(*letter)
            {
                *length = 1;
            }
        }
    }

    /// Gives each field the length that was asked for. A numeric one keeps the zero that the locale puts before it.
    pub fn fitted(mut self, options: &Options) -> Self {
        let digits = |asked: Option<Digits>, own| if asked == Some(Digits::Two) { 2 } else { own };
        let name = |asked: Option<Width>, own| match asked {
            Some(Width::Short) => 3,
            Some(Width::Long) => 4,
            Some(Width::Narrow) => 5,
            None => own,
        };
        for item in &mut self.0 {
            let Item::Field(letter, length) = item else { continue };
            *length = match *letter {
                'G' => name(options.era, *length),
                'E' | 'c' | 'e' => name(options.weekday, *length),
                'y' | 'Y' => digits(options.year, *length),
                'd' => digits(options.day, *length),
                'm' => digits(options.minute, *length),
                's' => digits(options.second, *length),
                // Some locales write a month's name as its number and a sign, as in 3月.
                'M' | 'L' => match (options.month, *length) {
                    (Some(Month::Two), _) => 2,
                    (Some(Month::Short), 3..=5) => 3,
                    (Some(Month::Long), 3..=5) => 4,
                    (Some(Month::Narrow), 3..=5) => 5,
                    _ => *length,
                },
                'h' | 'H' | 'K' => {
                    *letter = match options.hour_cycle {
                        Some(HourCycle::H11) => 'K',
                        Some(HourCycle::H12) => 'h',
                        _ => *letter,
                    };
                    digits(options.hour, *length)
                }
                _ => *length,
            };
        }
        self
    }

    /// The options as this pattern honours them.
    pub fn describe(&self, asked: &Options) -> Options {
        let hour_cycle = self.fields().find_map(|(letter, _)| match letter {
            'K' => Some(HourCycle::H11),
            'h' => Some(HourCycle::H12),
            'H' => asked.hour_cycle.or(Some(HourCycle::H23)),
            _ => None,
        });
        let common = Options { hour_cycle, hour12: hour_cycle.map(HourCycle::has_twelve), ..asked.clone() };
        if asked.has_style() {
            return common;
        }
        let digits =
            |letters| self.length(letters).map(|length| if length == 2 { Digits::Two } else { Digits::Numeric });
        let month = match self.length(MONTH) {
            Some(1) => Some(Month::Numeric),
            Some(2) => Some(Month::Two),
            _ => asked.month,
        };
        Options {
            era: asked.era.or(self.length("G").map(|_| Width::Short)),
            year: digits(YEAR),
            month,
            day: digits("d"),
            hour: digits(HOUR),
            minute: digits("m"),
            second: digits("s"),
            ..common
        }
    }
}

impl From<ZoneName> for Pattern {
    fn from(name: ZoneName) -> Self {
        let (letter, length) = match name {
            ZoneName::Short => ('z', 1),
            ZoneName::Long => ('z', 4),
            ZoneName::ShortOffset => ('O', 1),
            ZoneName::LongOffset => ('O', 4),
            ZoneName::ShortGeneric => ('v', 1),
            ZoneName::LongGeneric => ('v', 4),
        };
        Self(vec![Item::Field(letter, length)])
    }
}
