//! The one way to a model. The [`ModelGateway`] counts each call against the request's limits, traces it, records or
//! replays it, prices it, and passes its reply through the filters on the way to a listener.

mod accounts;
mod attempt;
mod budget;
mod call;
mod fallbacks;
mod filters;
mod gateway;
mod meter;
mod prices;
mod reasoning;
mod recorded_call;
mod rescue;
mod rules;
mod signed;
mod taped;

pub use accounts::Ledger;
pub use budget::Spent;
pub use call::{Filters, Model, ModelCall, Reply};
pub use filters::Holds;
pub use gateway::{ModelGateway, Providers};
pub use rules::{BeforeModel, Changes, OnText, Rules};
