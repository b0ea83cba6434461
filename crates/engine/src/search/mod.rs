//! Web search: the search itself, the one that comes before a model call, and how hits are ordered and cited.

pub mod automatic;
pub mod citations;
pub mod found;
pub mod ranking;
pub mod web;
