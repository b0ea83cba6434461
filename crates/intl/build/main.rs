//! Packs the part of ICU4X's data that is plain text into the tables that `src/table.rs` reads.
//!
//! Linked as it comes, that data is five times the size, and the loader would write to its pointers in every process.

extern crate alloc;

mod dates;
mod words;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use icu_provider::prelude::yoke::Yokeable;
use icu_provider::{DataMarker, DataRequest, IterableDataProvider};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// The paths by which the data crates' macros name their types.
mod icu {
    pub use {
        icu_datetime as datetime, icu_experimental as experimental, icu_locale as locale, icu_plurals as plurals,
    };
}

/// ICU4X's own providers cannot list what they hold. This one can.
struct Source;
icu_experimental_data::make_provider!(Source);

/// The rows of each table in each locale.
#[derive(Default)]
struct Tables(BTreeMap<(&'static str, String), BTreeMap<String, Vec<String>>>);

impl Tables {
    /// Adds the rows that `rows` makes of each item of one kind of data, given the item's name.
    fn add<M: DataMarker, R: IntoIterator<Item = (String, Vec<String>)>>(
        &mut self,
        table: &'static str,
        rows: impl Fn(&str, &<M::DataStruct as Yokeable<'static>>::Output) -> R,
    ) -> Result
    where
        Source: IterableDataProvider<M>,
    {
        for id in IterableDataProvider::<M>::iter_ids(&Source)? {
            let request = DataRequest { id: id.as_borrowed(), ..Default::default() };
            let payload = icu_provider::DataProvider::<M>::load(&Source, request)?.payload;
            // The rows may borrow from it, and this program is soon over.
            let item = Box::leak(Box::new(payload)).get();
            self.0.entry((table, id.locale.to_string())).or_default().extend(rows(id.marker_attributes.as_str(), item));
        }
        Ok(())
    }
}

fn main() -> Result {
    println!("cargo::rerun-if-changed=build");
    let mut tables = Tables::default();
    dates::add(&mut tables)?;
    words::add(&mut tables)?;

    let (mut index, mut blocks) = (String::new(), Vec::new());
    for ((table, locale), rows) in tables.0 {
        let start = blocks.len();
        let mut block = DeflateEncoder::new(&mut blocks, Compression::best());
        let text: String = rows.iter().map(|(key, columns)| format!("\n{key}\t{}", columns.join("\t"))).collect();
        block.write_all(text.as_bytes())?;
        block.finish()?;
        index += &format!("\n{table}/{locale}\t{start}");
    }
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("index.txt"), index)?;
    Ok(std::fs::write(out.join("blocks.bin"), blocks)?)
}
