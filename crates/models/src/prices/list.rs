//! The list of genai-prices, decoded one provider at a time. All of it would take 20 MB, and delay the first answer by 30 ms.

use std::collections::HashMap;

use genai_prices::{Calculator, PriceRequest, Usage};
use serde::Deserialize;
use serde_json::value::RawValue;

const LIST: &str = include_str!("../../vendor/prices.json");

#[derive(Deserialize)]
pub struct List<'a> {
    /// Every provider, with one model that matches any name.
    #[serde(borrow)]
    providers: Vec<&'a RawValue>,
    priced: HashMap<&'a str, Priced<'a>>,
}

#[derive(Deserialize)]
struct Priced<'a> {
    /// The providers whose models it serves too.
    #[serde(borrow)]
    fallbacks: Vec<&'a str>,
    provider: &'a RawValue,
}

impl List<'_> {
    pub fn read() -> Option<Self> {
        serde_json::from_str(LIST).ok()
    }

    /// An address that the list does not know may be a gateway, so there the model's name decides.
    pub fn provider_of(&self, base_url: &str, model: &str) -> Option<String> {
        let (nothing, mut by_name) = (Usage::default(), None);
        for provider in &self.providers {
            let (provider, request) = (calculator_of([*provider])?, || PriceRequest::new(model, &nothing));
            if let Ok(found) = provider.calculate(&request().with_provider_api_url(base_url)) {
                return Some(found.provider_id);
            }
            by_name = by_name.or_else(|| Some(provider.calculate(&request()).ok()?.provider_id));
        }
        by_name
    }

    pub fn calculator(&self, provider: &str) -> Option<Calculator> {
        let own = self.priced.get(provider)?;
        let all = own.fallbacks.iter().filter_map(|id| self.priced.get(id)).chain([own]);
        calculator_of(all.map(|priced| priced.provider))
    }
}

fn calculator_of<'a>(providers: impl IntoIterator<Item = &'a RawValue>) -> Option<Calculator> {
    Calculator::from_json(serde_json::to_vec(&Vec::from_iter(providers)).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_provider_of_the_list_can_be_decoded() {
        let list = List::read().unwrap();
        assert!(list.priced.len() > 40);
        for id in list.priced.keys() {
            assert!(list.calculator(id).is_some(), "{id}");
        }
    }
}
