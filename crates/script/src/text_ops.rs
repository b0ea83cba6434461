//! The per-byte work behind `URL` and the text codecs. `runtime-js/src/web/ops.ts` is the script side.
//!
//! Bytes are written into arrays that the script allocated, so that they count towards its memory limit.

use std::panic::{UnwindSafe, catch_unwind};

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use deno_core::op2;
use encoding_rs::Encoding;
use serde::Serialize;
use url::{Url, form_urlencoded, quirks};

deno_core::extension!(
    text,
    ops = [
        op_url_parse,
        op_url_set,
        op_form_parse,
        op_form_encode,
        op_charset_name,
        op_charset_decode,
        op_bytes_from_text,
        op_bytes_to_text,
    ]
);

/// What an op that fills an array returns for input that it cannot use.
const INVALID: i32 = -1;

/// `atob` takes text with or without padding.
const FORGIVING_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Serialize)]
struct UrlParts<'a> {
    href: &'a str,
    origin: String,
    protocol: &'a str,
    username: &'a str,
    password: &'a str,
    host: &'a str,
    hostname: &'a str,
    port: &'a str,
    pathname: &'a str,
    search: &'a str,
    hash: &'a str,
}

/// `url` fails an assertion on a few odd inputs, and a panic that left an op would end the process.
fn url_parts(make: impl FnOnce() -> Option<Url> + UnwindSafe) -> Option<String> {
    catch_unwind(|| describe(&make()?)).ok()?
}

fn describe(url: &Url) -> Option<String> {
    let parts = UrlParts {
        href: quirks::href(url),
        origin: quirks::origin(url),
        protocol: quirks::protocol(url),
        username: quirks::username(url),
        password: quirks::password(url),
        host: quirks::host(url),
        hostname: quirks::hostname(url),
        port: quirks::port(url),
        pathname: quirks::pathname(url),
        search: quirks::search(url),
        hash: quirks::hash(url),
    };
    serde_json::to_string(&parts).ok()
}

/// The URL's parts as JSON, or null if it is invalid.
#[op2]
#[string]
fn op_url_parse(#[string] href: &str, #[string] base: Option<String>) -> Option<String> {
    url_parts(|| {
        let base = base.map(|base| Url::parse(&base)).transpose().ok()?;
        Url::options().base_url(base.as_ref()).parse(href).ok()
    })
}

/// The parts after one has been set, or null if the standard says to ignore the value.
#[op2]
#[string]
fn op_url_set(#[string] href: &str, #[string] part: &str, #[string] value: &str) -> Option<String> {
    url_parts(|| {
        let mut url = Url::parse(href).ok()?;
        match part {
            "protocol" => quirks::set_protocol(&mut url, value).ok()?,
            "username" => quirks::set_username(&mut url, value).ok()?,
            "password" => quirks::set_password(&mut url, value).ok()?,
            "host" => quirks::set_host(&mut url, value).ok()?,
            "hostname" => quirks::set_hostname(&mut url, value).ok()?,
            "port" => quirks::set_port(&mut url, value).ok()?,
            "pathname" => quirks::set_pathname(&mut url, value),
            "search" => quirks::set_search(&mut url, value),
            "hash" => quirks::set_hash(&mut url, value),
            _ => return None,
        }
        Some(url)
    })
}

/// The pairs of a query string, as JSON.
#[op2]
#[string]
fn op_form_parse(#[string] query: &str) -> String {
    serde_json::json!(form_urlencoded::parse(query.as_bytes()).collect::<Vec<_>>()).to_string()
}

#[op2]
#[string]
fn op_form_encode(#[string] text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

#[op2]
#[string]
fn op_charset_name(#[string] label: &str) -> Option<String> {
    Encoding::for_label_no_replacement(label.as_bytes()).map(|charset| charset.name().to_ascii_lowercase())
}

/// Null if `fatal` is set and the bytes are malformed.
#[op2]
#[string]
fn op_charset_decode(#[string] label: &str, #[buffer] bytes: &[u8], fatal: bool) -> Option<String> {
    let (text, malformed) = Encoding::for_label(label.as_bytes())?.decode_without_bom_handling(bytes);
    (!(fatal && malformed)).then(|| text.into_owned())
}

/// Fills `into` with the bytes that `text` stands for, and returns how many there are. UTF-8 stops where it is full.
#[op2(fast)]
fn op_bytes_from_text(#[string] notation: &str, #[string] text: &str, #[buffer] into: &mut [u8]) -> i32 {
    match notation {
        "utf8" => fill(into, text.as_bytes().get(..text.floor_char_boundary(into.len()))),
        "latin1" => fill(into, text.chars().map(|c| u8::try_from(c).ok()).collect::<Option<Vec<_>>>()),
        "base64" => fill(into, from_base64(text)),
        "base64url" => fill(into, from_base64(&text.replace('-', "+").replace('_', "/"))),
        "hex" => fill(into, hex::decode(text).ok()),
        _ => INVALID,
    }
}

fn from_base64(text: &str) -> Option<Vec<u8>> {
    FORGIVING_BASE64.decode(text.replace(|c: char| c.is_ascii_whitespace(), "")).ok()
}

#[op2]
#[string]
fn op_bytes_to_text(#[string] notation: &str, #[buffer] bytes: &[u8]) -> Option<String> {
    Some(match notation {
        "utf8" => String::from_utf8_lossy(bytes).into_owned(),
        "latin1" => bytes.iter().copied().map(char::from).collect(),
        "base64" => BASE64_STANDARD.encode(bytes),
        "base64url" => BASE64_URL_SAFE_NO_PAD.encode(bytes),
        "hex" => hex::encode(bytes),
        _ => return None,
    })
}

pub fn fill(into: &mut [u8], bytes: Option<impl AsRef<[u8]>>) -> i32 {
    let written = bytes.and_then(|bytes| {
        let bytes = bytes.as_ref();
        into.get_mut(..bytes.len())?.copy_from_slice(bytes);
        i32::try_from(bytes.len()).ok()
    });
    written.unwrap_or(INVALID)
}
