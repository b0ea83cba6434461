//! The work behind `node:zlib` and `CompressionStream`. `runtime-js/src/web/zlib.ts` is the script side.
//!
//! The size of a result is not known beforehand. So it waits here until the script has made an array for it, which
//! counts towards the script's memory limit.

use std::cell::RefCell;
use std::io::Read;

use deno_core::op2;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder, GzEncoder, MultiGzDecoder, ZlibDecoder, ZlibEncoder};
use serde_json::json;

/// An op cannot be interrupted, and this much takes under a second.
const MAX_MB: usize = 16;

thread_local! {
    static RESULT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

deno_core::extension!(compression, ops = [op_zlib, op_zlib_take]);

/// Compresses at `level`, or with a negative one decompresses. The JSON is the result's `length`, or an `error`.
#[op2]
#[string]
fn op_zlib(#[string] format: &str, level: i32, #[buffer] input: &[u8]) -> String {
    let level = u32::try_from(level).ok().map(|level| Compression::new(level.min(9)));
    match convert(format, level, input) {
        Ok(output) => {
            let reply = json!({ "length": output.len() });
            RESULT.set(output);
            reply.to_string()
        }
        Err(error) => json!({ "error": error }).to_string(),
    }
}

#[op2(fast)]
fn op_zlib_take(#[buffer] into: &mut [u8]) {
    let result = RESULT.take();
    if into.len() == result.len() {
        into.copy_from_slice(&result);
    }
}

fn convert(format: &str, level: Option<Compression>, input: &[u8]) -> Result<Vec<u8>, String> {
    let converter: Box<dyn Read> = match (format, level) {
        ("gzip", Some(level)) => Box::new(GzEncoder::new(input, level)),
        ("deflate", Some(level)) => Box::new(ZlibEncoder::new(input, level)),
        (_, Some(level)) => Box::new(DeflateEncoder::new(input, level)),
        ("gzip", None) => Box::new(MultiGzDecoder::new(input)),
        ("deflate", None) => Box::new(ZlibDecoder::new(input)),
        (_, None) => Box::new(DeflateDecoder::new(input)),
    };
    let (most, mut output) = (MAX_MB << 20, Vec::new());
    if input.len() <= most {
        let read = converter.take(most as u64 + 1).read_to_end(&mut output);
        read.map_err(|error| format!("the data is not valid {format}: {error}"))?;
    }
    if input.len().max(output.len()) > most {
        return Err(format!("compression takes and gives at most {MAX_MB} MB"));
    }
    Ok(output)
}
