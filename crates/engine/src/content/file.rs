//! An attached file as a part that a model takes.

use data_url::forgiving_base64;
use yao_types::{DataUrl, Error, FileInput, ImageUrl, Part, Result};

/// Text is inlined. Any other data goes to the provider as OpenAI's `file_data`.
pub fn file_to_part(file: &FileInput, as_raw_text: bool) -> Result<Part> {
    let name = file.filename.as_deref().unwrap_or("file");
    let refuse = |why: &str| Error::bad_request(format!("the file {name:?} {why}"));
    let (source, url) = match (&file.file_data, &file.url) {
        (Some(data), _) => (data, DataUrl::parse(data).unwrap_or(DataUrl { media_type: "", is_base64: true, data })),
        (None, Some(url)) => (
            url,
            DataUrl::parse(url)
                .ok_or_else(|| refuse("must be given as a data: URL; links and uploads are not read"))?,
        ),
        (None, None) if file.file_id.is_some() => return Ok(Part::File { file: file.clone() }),
        (None, None) => return Err(refuse("has no url, file_data or file_id")),
    };
    let bytes = bytes_of(&url).ok_or_else(|| refuse("is not valid base64"))?;
    let is_pdf = url.media_type == "application/pdf" || bytes.starts_with(b"%PDF-");
    match as_text(&bytes).filter(|_| !is_pdf) {
        _ if url.media_type.starts_with("image/") && url.media_type != "image/svg+xml" && !as_raw_text => {
            Ok(Part::ImageUrl { image_url: ImageUrl { url: source.clone(), detail: None } })
        }
        Some(text) => Ok(Part::Text { text: format!("[File: {name}]\n{text}") }),
        None if as_raw_text => Ok(Part::Text { text: format!("[File: {name}]\n{}", String::from_utf8_lossy(&bytes)) }),
        None => Ok(Part::File { file: FileInput { file_data: Some(source.clone()), url: None, ..file.clone() } }),
    }
}

fn bytes_of(url: &DataUrl) -> Option<Vec<u8>> {
    let decoded: Vec<u8> = percent_encoding::percent_decode_str(url.data).collect();
    if url.is_base64 { forgiving_base64::decode_to_vec(&decoded).ok() } else { Some(decoded) }
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn as_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed && !text.contains('\0')).then(|| text.into_owned())
}
