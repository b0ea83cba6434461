//! Colour, and text that cannot drive a terminal.

use std::fmt::{self, Write};
use std::io::{IsTerminal, stdout};

/// Each is its ANSI code.
#[derive(Clone, Copy)]
pub enum Colour {
    Plain = 0,
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
}

pub fn in_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// For stdout.
pub fn paint(colour: Colour, text: &str) -> String {
    let text = Printable(text);
    if in_colour(&stdout()) { format!("\x1b[{}m{text}\x1b[0m", colour as u8) } else { text.to_string() }
}

/// Escapes every control character but line feeds and tabs.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\n' | '\t' => formatter.write_char(character),
            _ if character.is_control() => write!(formatter, "{}", character.escape_default()),
            _ => formatter.write_char(character),
        })
    }
}

/// Escapes whatever could start a new line, or drive a terminal.
pub struct OneLine<'a>(pub &'a str);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
                write!(formatter, "{}", character.escape_default())
            } else {
                formatter.write_char(character)
            }
        })
    }
}

/// A line of a unified diff, in its colour.
pub fn diff_line(line: &str) -> String {
    let colour = match line.chars().next() {
        Some('-') => Colour::Red,
        Some('+') => Colour::Green,
        Some('@') => Colour::Dim,
        _ => Colour::Plain,
    };
    paint(colour, line)
}
