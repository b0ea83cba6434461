//! `yao-agent usage`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use yao_store::{Amounts, Dimension, Store, UsageQuery, UsageRow, parse_time};
use yao_types::Object;

use crate::places::{AppFolder, StoreLocation};
use crate::style::OneLine;

#[derive(clap::Args)]
pub struct Args {
    /// Any of user, team, assistant, connector, model, hour, day and month
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "user,assistant")]
    group_by: Vec<Dimension>,

    /// From this time on: Unix seconds, 2026-01-31 or 2026-01-31T09:00:00Z
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    start_time: Option<i64>,

    /// Up to this time, and without it
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    end_time: Option<i64>,

    /// Only this user's
    #[arg(long, value_name = "ID")]
    user: Option<String>,

    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    store: StoreLocation,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let Args { group_by, start_time: start, end_time: end, user: user_id, csv, json, store } = args;
    let empty = UsageRow { group: group_by.iter().map(|by| (*by, None)).collect(), amounts: Amounts::default() };
    let location = store.resolve(&folder.root()?);
    let store = Store::lazy(&location);
    let rows = if store.exists() {
        store.usage(UsageQuery { user_id, tenant_id: None, start, end, group_by }).await?
    } else {
        eprintln!("there is no store at {location}");
        Vec::new()
    };

    let (columns, rows) = (empty.fields(), Vec::from_iter(rows.iter().map(UsageRow::fields)));
    if json {
        writeln!(stdout(), "{}", json!({ "data": rows }))?;
    } else if csv {
        print_csv(&columns, &rows)?;
    } else {
        print_table(&columns, &rows)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_csv(columns: &Object, rows: &[Object]) -> Result<()> {
    let cell = |value: &Value| match value {
        // A spreadsheet would run this as a formula.
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) =>
        {
            format!("'{}", OneLine(text))
        }
        other => text_of(other).unwrap_or_default(),
    };
    let mut writer = csv::Writer::from_writer(stdout());
    writer.write_record(columns.keys())?;
    rows.iter().try_for_each(|row| writer.write_record(row.values().map(cell)))?;
    Ok(writer.flush()?)
}

fn print_table(columns: &Object, rows: &[Object]) -> Result<()> {
    let cell = |(name, value): (&String, &Value)| {
        text_of(value).unwrap_or_else(|| if name == "cost" { "unknown" } else { "-" }.into())
    };
    let cells = rows.iter().map(|row| row.iter().map(cell).collect());
    let lines: Vec<Vec<String>> = std::iter::once(columns.keys().cloned().collect()).chain(cells).collect();
    let widest = |at: usize| lines.iter().map(|line| line[at].width()).max().unwrap_or(0);
    let layout: Vec<_> = columns.values().enumerate().map(|(at, empty)| (widest(at), empty.is_number())).collect();
    for line in &lines {
        let padded = line.iter().zip(&layout).map(|(cell, (width, is_number))| {
            let gap = " ".repeat(width - cell.width());
            if *is_number { gap + cell } else { format!("{cell}{gap}") }
        });
        writeln!(stdout(), "{}", Vec::from_iter(padded).join("  "))?;
    }
    Ok(())
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(OneLine(text).to_string()),
        // JSON would write a small cost with an exponent.
        other => other.as_f64().map(|number| number.to_string()),
    }
}
