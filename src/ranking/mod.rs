//! The fast path: RCD and its biases, contenders, optima, entailment, bases and the join.
//!
//! Every function takes the number of constraints as `width`. Evidence names rows by position.
//!
//! ```
//! use cbl::{erc::Erc, ranking};
//! let rows = ["WLe", "eWL"].map(|marks| Erc::parse(marks).unwrap());
//! assert_eq!(ranking::rcd(3, &rows).unwrap().ranking(), [0, 1, 2]);
//! assert!(ranking::entails(3, &rows, &Erc::parse("WeL").unwrap()));
//! ```

mod basis;
mod biases;
mod closure;
mod contenders;
mod data;
mod demotion;
mod entailment;
mod evaluation;
mod exhibit;
mod hasse;
mod idle;
mod join;
mod optima;
mod oracle;
mod winners;

pub use basis::{most_informative_basis, skeletal_basis};
pub use biases::Bias;
pub use closure::{fusional_closure, merchant_join};
pub use contenders::contenders;
pub use data::{Clash, Data, Support};
pub use demotion::{bcd, is_consistent, rcd};
pub use entailment::{Entailment, conflict, entailment, entails, minimal_proof};
pub use evaluation::{Evaluation, Loss};
pub use hasse::Hasse;
pub use idle::Idle;
pub use join::join;
pub use optima::{conditions, optima};
pub use oracle::{Answer, Joined, Oracle};
pub use winners::{Pair, Source, Winners};

pub(crate) use contenders::Columns;
pub(crate) use demotion::Demotion;
pub(crate) use entailment::checked_conflict;
pub(crate) use exhibit::{Exhibit, Losers};
