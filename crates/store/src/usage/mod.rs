//! What requests have used. `counts` adds to it, `quotas` admits requests by it, and `report` sums it up.

mod amounts;
mod counts;
mod quotas;
mod report;

pub use amounts::{Amounts, Payer};
pub use counts::UsageKey;
pub use report::{Dimension, UsageQuery, UsageRow, parse_time};
