//! Finds the connectors that a connector's `fallbacks` name.

use std::collections::BTreeMap;
use std::sync::Arc;

use yao_types::{Connector, Diagnostic, Place, unknown_name};

use crate::reader::Reader;

/// Each connector's `fallbacks`, by its id, with the place of each name.
pub type Names = BTreeMap<String, Vec<(String, Place)>>;

/// A connector that is no file, if its name is of that form.
pub type Shorthand<'a> = &'a dyn Fn(&str) -> Option<yao_types::Result<Connector>>;

type Loaded = (String, Result<Connector, Diagnostic>);

/// A fallback that cannot be used here, for want of a key perhaps, is left out with a warning.
pub fn resolve(reader: &mut Reader, connectors: &mut [Loaded], names: &Names, shorthand: Shorthand<'_>) {
    let files = connectors.to_vec();
    for (id, connector) in connectors {
        let Some((id, _)) = names.get_key_value(id) else { continue };
        let mut search = Search { files: &files, names, shorthand, found: Vec::new(), seen: Vec::new(), reader };
        match (search.add_those_of(&mut vec![id]), connector) {
            (Ok(()), Ok(connector)) => connector.fallbacks = search.found,
            (Ok(()), Err(_)) => {}
            (Err(problem), connector) => {
                reader.problems.push(problem.clone());
                *connector = Err(problem);
            }
        }
    }
}

struct Search<'a, 'r, 's> {
    files: &'a [Loaded],
    names: &'a Names,
    shorthand: Shorthand<'a>,
    found: Vec<Arc<Connector>>,
    seen: Vec<&'a str>,
    reader: &'s mut Reader<'r>,
}

impl<'a> Search<'a, '_, '_> {
    /// Adds the fallbacks of the last connector in `chain`, each followed by its own.
    fn add_those_of(&mut self, chain: &mut Vec<&'a str>) -> Result<(), Diagnostic> {
        for (name, place) in chain.last().and_then(|id| self.names.get(*id)).into_iter().flatten() {
            let error = |cause: String| Diagnostic::error(place.clone(), format!("`fallbacks`: {cause}"));
            if let Some(start) = chain.iter().position(|earlier| earlier == name) {
                return Err(error(format!("these go round in a circle: {} -> {name}", chain[start..].join(" -> "))));
            }
            if self.seen.contains(&name.as_str()) {
                continue;
            }
            self.seen.push(name);
            let known = || self.files.iter().map(|(id, _)| id.as_str());
            match self.find(name).ok_or_else(|| error(unknown_name("connector", name, known())))? {
                Ok(connector) => self.found.push(Arc::new(connector)),
                Err(cause) => self.reader.warn(place.clone(), format!("`fallbacks`: {cause}, so it is left out")),
            }
            chain.push(name);
            self.add_those_of(chain)?;
            chain.pop();
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<Result<Connector, String>> {
        match self.files.iter().find(|(id, _)| id == name) {
            Some((_, file)) => Some(file.clone().map_err(|_| format!("the connector {name:?} cannot be used"))),
            None => Some((self.shorthand)(name)?.map_err(|error| error.message)),
        }
    }
}
