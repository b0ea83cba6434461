//! Web search: the search itself, the one that comes before a model call, and the order of the hits.

pub mod automatic;
pub mod ranking;
pub mod web;
