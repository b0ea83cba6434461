//! From a position in generated code back to the author's text.

use swc_core::common::{BytePos, LineCol};

/// The lines of generated code that come before the module's own: the head of its wrapper.
const WRAPPER_LINES: u32 = 1;

/// Tokens in the order in which they were written.
#[derive(Debug, Default)]
pub struct SourceMap(Box<[Token]>);

#[derive(Debug)]
struct Token {
    /// Counts from 0.
    line: u32,
    /// Counts UTF-16 units from 0, as the code generator does.
    column: u32,
    source_offset: u32,
}

impl SourceMap {
    pub fn new(written: Vec<(BytePos, LineCol)>, source_length: usize) -> Self {
        let tokens = written.into_iter().filter_map(|(position, LineCol { line, col })| {
            // Positions count from 1. Generated nodes have 0, or a marker far past the end.
            let source_offset = position.0.checked_sub(1).filter(|offset| *offset as usize <= source_length)?;
            Some(Token { line: line + WRAPPER_LINES, column: col, source_offset })
        });
        Self(tokens.collect())
    }

    /// `line` and `byte_column` count from 1, as in the engine's stacks.
    pub fn source_offset(&self, code: &str, line: u32, byte_column: u32) -> Option<usize> {
        let line = line.checked_sub(1)?;
        let text = code.lines().nth(line as usize)?;
        let before = &text[..text.floor_char_boundary(byte_column.saturating_sub(1) as usize)];
        let column = before.encode_utf16().count() as u32;

        let (earlier, later) = self.0.split_at(self.0.partition_point(|at| (at.line, at.column) <= (line, column)));
        let on_this_line = earlier.last().into_iter().chain(later.first()).find(|token| token.line == line);
        // A generated line, such as the one that applies decorators, stands for what follows it. Before the first
        // token there are only swc's helpers, which stand for nothing.
        let token = on_this_line.or(earlier.last().and(later.first()))?;
        Some(token.source_offset as usize)
    }
}
