//! The rows of one result, within `total_memory_mb`.

use yao_types::Result;

use super::value::{Cell, Record};
use crate::fault::fault;

/// A refusal is a fault of the store, so that whoever reads tries again later.
pub fn collect_records(rows: impl Iterator<Item = Result<Vec<Cell>>>) -> Result<Vec<Record>> {
    let mut bytes = 0;
    let record = |cells: Result<Vec<Cell>>| {
        let cells = cells?;
        bytes += cells.iter().map(size).sum::<usize>();
        yao_budget::check_reading(bytes).map_err(|error| fault(format!("too much to read now: {error}")))?;
        Ok(Record::new(cells))
    };
    rows.map(record).collect()
}

fn size(cell: &Cell) -> usize {
    size_of::<Cell>()
        + match cell {
            Cell::Text(text) => text.len(),
            Cell::Bytes(bytes) => bytes.len(),
            Cell::Null | Cell::Integer(_) | Cell::Real(_) => 0,
        }
}
