//! From a path of keys and indexes to a line and a column.

use std::fmt;
use std::path::Path;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use yao_types::Place;

use super::parsed::{JSONC, same_key};

pub fn in_jsonc(path: &Path, text: &str, steps: &[String]) -> Option<Place> {
    let root = jsonc_parser::parse_to_ast(text, &Default::default(), &JSONC).ok()?.value?;
    let (mut node, mut offset) = (&root, root.start());
    for step in steps {
        (node, offset) = match node {
            Value::Object(object) => {
                let property = object.properties.iter().rfind(|property| same_key(property.name.as_str(), step))?;
                (&property.value, property.start())
            }
            Value::Array(array) => array.elements.get(step.parse::<usize>().ok()?).map(|item| (item, item.start()))?,
            _ => return None,
        };
    }
    Some(Place::at_offset(path, text, offset))
}

/// serde_yaml tells places only in errors, so this walks to the node and fails there.
pub fn in_yaml(path: &Path, text: &str, steps: &[String]) -> Option<Place> {
    yaml_error(path, &FailAt(steps).deserialize(serde_yaml::Deserializer::from_str(text)).err()?)
}

pub fn yaml_error(path: &Path, error: &serde_yaml::Error) -> Option<Place> {
    error.location().map(|at| Place::new(path, at.line() as u32, at.column() as u32))
}

/// The steps that are left. A scalar where a collection should be fails too, and is the nearest place.
struct FailAt<'a>(&'a [String]);

impl<'de> DeserializeSeed<'de> for FailAt<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FailAt<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a collection")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (step, rest) = self.0.split_first().ok_or_else(|| Error::custom("here"))?;
        while let Some(matches) = map.next_key_seed(Key { wanted: step, last: rest.is_empty() })? {
            if matches { map.next_value_seed(FailAt(rest))? } else { map.next_value::<IgnoredAny>().map(drop)? }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (step, rest) = self.0.split_first().ok_or_else(|| Error::custom("here"))?;
        for _ in 0..step.parse::<usize>().map_err(Error::custom)? {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(FailAt(rest))?;
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}

/// Says whether a key is the one wanted, or fails on it if it is the last step.
struct Key<'a> {
    wanted: &'a str,
    last: bool,
}

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = bool;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        let matches = same_key(key, self.wanted);
        if matches && self.last { Err(E::custom("here")) } else { Ok(matches) }
    }
}
