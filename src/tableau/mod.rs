//! Candidates and their violations, as data.
//!
//! A [`Table`] is what any user's file becomes, whatever its layout.

mod align;
mod exact;
mod grammar;
mod names;
mod table;
mod violations;

pub use exact::Scale;
pub use grammar::{Grammar, RankingValue, Strategy};
pub use table::{LabelledErc, Observation, Observed, Table, Tableau};
pub use violations::Violations;

pub(crate) use exact::decimal;
pub(crate) use names::{find_constraint, is_usual_faithfulness};
