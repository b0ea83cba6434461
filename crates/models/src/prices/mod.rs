//! What a call costs: by its connector's own price or, for a known model, by the list that genai-prices keeps.

mod list;

use std::collections::HashMap;
use std::sync::Arc;

use genai_prices::{Calculator, PriceRequest, UsageKey};
use parking_lot::RwLock;
use yao_types::{Connector, Usage, rounded};

use list::List;

/// A script can name any model, so what is known is forgotten when there are this many.
const MOST_KNOWN: usize = 1024;

/// Which provider of the list each address has for each model, since finding that takes far longer than a price does.
#[derive(Default)]
pub struct Prices(RwLock<Known>);

#[derive(Default)]
struct Known {
    count: usize,
    by_address: HashMap<String, HashMap<String, Option<Arc<Provider>>>>,
    providers: HashMap<String, Arc<Provider>>,
}

struct Provider {
    id: String,
    calculator: Calculator,
}

impl Prices {
    pub fn has(&self, connector: &Connector) -> bool {
        connector.price.is_some() || self.provider(connector).is_some()
    }

    pub fn cost(&self, connector: &Connector, usage: &Usage) -> Option<f64> {
        if let Some(price) = connector.price {
            return Some(price.of(usage));
        }
        self.provider(connector)?.cost(&connector.model, usage)
    }

    fn provider(&self, connector: &Connector) -> Option<Arc<Provider>> {
        // The shorthand names a model on one's own machine, which no vendor's price fits.
        if connector.id.starts_with("ollama/") || connector.id == "OllamaProvider" {
            return None;
        }
        let Connector { base_url, model, .. } = connector;
        if let Some(known) = self.0.read().by_address.get(base_url).and_then(|models| models.get(model)) {
            return known.clone();
        }
        let mut known = self.0.write();
        if known.count >= MOST_KNOWN {
            *known = Known::default();
        }
        let provider = known.look_up(base_url, model);
        known.count += 1;
        known.by_address.entry(base_url.clone()).or_default().insert(model.clone(), provider.clone());
        provider
    }
}

impl Known {
    fn look_up(&mut self, base_url: &str, model: &str) -> Option<Arc<Provider>> {
        let list = List::read()?;
        let id = list.provider_of(base_url, model)?;
        if !self.providers.contains_key(&id) {
            self.providers.insert(id.clone(), Arc::new(Provider { calculator: list.calculator(&id)?, id: id.clone() }));
        }
        // The list has models with no price for tokens, and gives 0 for those.
        let has_price =
            |provider: &&Arc<Provider>| provider.cost(model, &Usage::new(1000, 1000)).is_some_and(|cost| cost > 0.0);
        self.providers.get(&id).filter(has_price).cloned()
    }
}

impl Provider {
    fn cost(&self, model: &str, usage: &Usage) -> Option<f64> {
        let counts = [
            (UsageKey::INPUT_TOKENS, usage.prompt_tokens),
            (UsageKey::CACHE_READ_TOKENS, usage.cached_tokens()),
            (UsageKey::CACHE_WRITE_TOKENS, usage.cache_write_tokens()),
            (UsageKey::OUTPUT_TOKENS, usage.output_tokens()),
        ];
        let counts = genai_prices::Usage::from(counts.map(|(key, count)| (key, count as f64)));
        let price = self.calculator.calculate(&PriceRequest::new(model, &counts).with_provider_id(&self.id));
        Some(rounded(price.ok()?.total_price))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use yao_types::{Price, Protocol};

    use super::*;

    #[test]
    fn a_price_comes_from_the_connector_then_the_list_and_is_never_guessed() {
        let usage = Usage {
            prompt_tokens_details: json!({ "cached_tokens": 400_000 }).as_object().cloned(),
            ..Usage::new(1_000_000, 100_000)
        };
        let (prices, known) = (Prices::default(), Connector::new("main", Protocol::Openai, "gpt-4o-mini"));
        let cost = |connector: Connector| prices.cost(&connector, &usage);

        assert_eq!(cost(known.clone()), Some(0.18));
        assert_eq!(cost(Connector { base_url: "http://gateway.internal".into(), ..known.clone() }), Some(0.18));
        assert_eq!(cost(Connector { base_url: "https://shop.openai.azure.com".into(), ..known.clone() }), Some(0.18));
        let price = Some(Price { input: 1.0, output: 10.0, cached_input: Some(0.5), cache_write: None });
        assert_eq!(cost(Connector { price, ..known.clone() }), Some(1.8));
        assert_eq!(cost(Connector { model: "house-model".into(), ..known.clone() }), None);
        assert_eq!(cost(Connector { id: "ollama/gpt-4o-mini".into(), ..known }), None);
    }
}
