//! A query string, read as Yao reads it: a value that is empty or makes no sense counts as absent.

use std::convert::Infallible;
use std::str::FromStr;

use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::request::Parts;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use yao_types::{Error, Result};

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn of(uri: &Uri) -> Self {
        let pairs = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        Self(pairs.filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name.into(), value.into())).collect())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The values of a name that may be given several times.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    /// A number from 1 to `most`.
    pub fn count(&self, name: &str, most: usize) -> Option<usize> {
        self.parse(name).filter(|count| (1..=most).contains(count))
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.text(name)?.to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" | "on" => Some(true),
            "0" | "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// Items between commas.
    pub fn list(&self, name: &str) -> Vec<&str> {
        self.text(name).unwrap_or_default().split(',').map(str::trim).filter(|item| !item.is_empty()).collect()
    }

    /// A variant of `T` by its name. Here a wrong value is an error, which lists the right ones.
    pub fn choice<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let Some(chosen) = self.text(name) else { return Ok(T::default()) };
        T::deserialize(chosen.to_ascii_lowercase().into_deserializer())
            .map_err(|error: value::Error| Error::bad_request(format!("query `{name}`: {error}")))
    }

    pub fn page(&self) -> Page {
        Page { number: self.count("page", usize::MAX).unwrap_or(1), size: self.count("pagesize", 100).unwrap_or(20) }
    }
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.uri))
    }
}

#[derive(Clone, Copy)]
pub struct Page {
    /// From 1.
    pub number: usize,
    pub size: usize,
}

impl Page {
    pub fn offset(self) -> usize {
        (self.number - 1).saturating_mul(self.size)
    }
}
