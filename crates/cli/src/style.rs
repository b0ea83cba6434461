//! Colour on stdout, and text that cannot drive a terminal.

use std::fmt::{self, Write};
use std::io::stdout;

use crate::logging::in_colour;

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
