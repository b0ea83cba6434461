//! Counts a stored list's items by ranges of positions, so that an index is found without reading those before it.

use std::collections::BTreeMap;

use yao_types::Result;

use crate::sql::{Connection, params};

/// Of the ranges, the widest first. They are stored, so they can never change.
const WIDTHS: [i64; 2] = [1 << 16, 1 << 8];

/// Notes that each of `positions` has gained an item (`by` is 1) or lost one (-1).
pub async fn change(sql: &mut Connection, list: i64, positions: impl Iterator<Item = i64>, by: i64) -> Result<()> {
    let mut changes = BTreeMap::<_, i64>::new();
    for range in positions.flat_map(|position| WIDTHS.map(|width| (width, position - position % width))) {
        *changes.entry(range).or_default() += by;
    }
    let upsert = "INSERT INTO list_counts VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (list, width, start) DO UPDATE SET items = list_counts.items + ?4";
    let rows = Vec::from_iter(changes.iter().map(|(&(width, start), &change)| params![list, width, start, change]));
    sql.execute_each(upsert, &rows).await?;
    if by < 0 {
        let delete = "DELETE FROM list_counts WHERE list = ?1 AND width = ?2 AND start = ?3 AND items = 0";
        let ranges = Vec::from_iter(changes.keys().map(|&(width, start)| params![list, width, start]));
        sql.execute_each(delete, &ranges).await?;
    }
    Ok(())
}

/// A position shortly before the item at `index`, and how many items there are from that position to before it.
pub async fn locate(sql: &mut Connection, list: i64, index: i64) -> Result<(i64, i64)> {
    let select = "SELECT start, items FROM list_counts
        WHERE list = ?1 AND width = ?2 AND start >= ?3 AND start < ?4 ORDER BY start";
    let (mut start, mut end, mut skip) = (0, i64::MAX, index);
    for width in WIDTHS {
        for mut range in sql.query(select, &params![list, width, start, end]).await? {
            start = range.take()?;
            let items: i64 = range.take()?;
            if skip < items {
                break;
            }
            skip -= items;
        }
        end = start + width;
    }
    Ok((start, skip))
}
