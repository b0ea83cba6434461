//! A `data:` URL, which is how clients attach images and files.

pub struct DataUrl<'a> {
    pub media_type: &'a str,
    pub is_base64: bool,
    /// As it is written.
    pub data: &'a str,
}

impl<'a> DataUrl<'a> {
    pub fn parse(url: &'a str) -> Option<Self> {
        let (header, data) = url.strip_prefix("data:")?.split_once(',')?;
        Some(Self { media_type: header.split(';').next()?, is_base64: header.ends_with(";base64"), data })
    }
}
